"""`--workers N`: the parent, which starts the node processes, replaces them and gathers their metrics."""

import asyncio
import contextlib
import logging
import os
import socket
import subprocess
import sys
import time
from collections.abc import AsyncIterator
from dataclasses import replace

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from napoleon.runtime.errors import StartupError
from napoleon.runtime.tasks import Tasks, gather
from napoleon.server.metrics import by_worker
from napoleon.server.settings import Settings

from .channel import Channel
from .listen import SharedPort

log = logging.getLogger(__name__)

# With the 1.5 seconds that the embedded Redis may take, a stop stays within five.
_STOP_SECONDS = 3
_RETRY_SECONDS = 1
_SAMPLE_SECONDS = 2


class Supervisor:
    def __init__(self, settings: Settings, redis_url: str, port: SharedPort) -> None:
        self._settings = replace(settings, redis_url=redis_url)
        self._port = port
        self._serving: dict[int, Channel] = {}
        self._processes: set[subprocess.Popen[bytes]] = set()
        self._restarts = 0

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Enters once every worker serves. Raises `StartupError` if one cannot."""
        tasks = Tasks()
        outcomes: asyncio.Queue[str | None] = asyncio.Queue()
        try:
            for number in range(1, self._settings.workers + 1):
                tasks.spawn(self._keep_running(number, outcomes))
            for _ in range(self._settings.workers):
                if problem := await outcomes.get():
                    raise StartupError(problem)
            yield
        finally:
            self._port.close()
            await tasks.close()
            await _end(self._processes)

    async def _keep_running(self, number: int, outcomes: asyncio.Queue[str | None]) -> None:
        first = True
        while True:
            try:
                async with self._worker(number) as (process, channel):
                    log.info("worker started", extra={"worker": number, "pid": process.pid})
                    if first:
                        outcomes.put_nowait(None)
                    first = False
                    await channel.closed.wait()
                log.error("a worker died; starting another", extra={"worker": number, "exit": process.poll()})
                self._restarts += 1
            except (StartupError, OSError) as error:
                if first:
                    known = isinstance(error, StartupError)
                    outcomes.put_nowait(str(error) if known else f"worker {number} did not start: {error!r}")
                    return
                log.error("a worker did not start", extra={"worker": number, "cause": str(error)})
                await asyncio.sleep(_RETRY_SECONDS)

    @contextlib.asynccontextmanager
    async def _worker(self, number: int) -> AsyncIterator[tuple[subprocess.Popen[bytes], Channel]]:
        ours, process, descriptors = self._spawn()
        self._processes.add(process)
        channel = await Channel.open(ours, {"metrics": self._metrics})
        # One worker is enough to draw the dailies ahead of time.
        settings = replace(self._settings, prepare_dailies=self._settings.prepare_dailies and number == 1)
        try:
            # The settings go this way because they hold secrets, and anyone may read a command line.
            if problem := await channel.ask("start", number, settings, descriptors):
                raise StartupError(problem)
            self._serving[number] = channel
            yield process, channel
        finally:
            self._serving.pop(number, None)
            await channel.close()
            # When all stop, they are ended together.
            if not ((task := asyncio.current_task()) and task.cancelling()):
                await _end({process})
                self._processes.discard(process)

    def _spawn(self) -> tuple[socket.socket, subprocess.Popen[bytes], list[int]]:
        with contextlib.ExitStack() as handed_over:
            descriptors = [handed_over.enter_context(s).fileno() for s in self._port.take()]
            ours, theirs = socket.socketpair()
            handed_over.enter_context(theirs)
            # Its own session keeps Ctrl-C from it: a worker stops when its channel closes.
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "napoleon.hosting.worker", str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                pass_fds=[theirs.fileno(), *descriptors],
                start_new_session=True,
            )
        return ours, process, descriptors

    async def _metrics(self) -> list[Metric]:
        samples: dict[int, list[Metric]] = {}

        async def sample(number: int, channel: Channel) -> None:
            with contextlib.suppress(TimeoutError, ConnectionError):
                samples[number] = await asyncio.wait_for(channel.ask("sample"), _SAMPLE_SECONDS)

        await gather(sample(*worker) for worker in self._serving.items())
        return [
            GaugeMetricFamily("napoleon_workers", "Worker processes that answered", len(samples)),
            CounterMetricFamily("napoleon_worker_restarts", "Worker processes that died", self._restarts),
            *by_worker(samples),
        ]


async def _end(processes: set[subprocess.Popen[bytes]]) -> None:
    for process in processes:
        process.terminate()
    give_up = time.monotonic() + _STOP_SECONDS
    while running := [process for process in processes if process.poll() is None]:
        if time.monotonic() > give_up:
            for process in running:
                process.kill()
        await asyncio.sleep(0.02)
