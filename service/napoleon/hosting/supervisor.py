"""`--workers N`: the parent, which starts the node processes and replaces those that die."""

import asyncio
import contextlib
import logging
import multiprocessing
import signal
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from ctypes import c_int
from dataclasses import replace
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

from napoleon.runtime.errors import StartupError
from napoleon.runtime.tasks import Tasks
from napoleon.server.settings import Settings

from .listen import SharedPort
from .worker import Assignment, readable, run_worker
from .worker_metrics import WorkerMetrics

log = logging.getLogger(__name__)

# With the 1.5 seconds that the embedded Redis may take, a stop stays within five.
_STOP_SECONDS = 3
_RETRY_SECONDS = 1
# Arguments reach a spawned process through a pipe, so no secret shows on its command line.
_SPAWN = multiprocessing.get_context("spawn")


class Supervisor:
    def __init__(self, settings: Settings, redis_url: str, port: SharedPort) -> None:
        self._settings = replace(settings, redis_url=redis_url)
        self._port = port
        self._processes: set[BaseProcess] = set()

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Enters once every worker serves. Raises `StartupError` if one cannot."""
        tasks = Tasks()
        outcomes: asyncio.Queue[str | None] = asyncio.Queue()
        # Not in TMPDIR, which may be too long for a socket's path.
        with tempfile.TemporaryDirectory(prefix="napoleon-", dir="/tmp") as folder:
            metrics = WorkerMetrics(Path(folder), self._settings.workers, _SPAWN.RawValue(c_int))
            try:
                for number in range(1, self._settings.workers + 1):
                    tasks.spawn(self._keep_running(number, metrics, outcomes))
                for _ in range(self._settings.workers):
                    if problem := await outcomes.get():
                        raise StartupError(problem)
                yield
            finally:
                self._port.close()
                await tasks.close()
                await self._end(*self._processes)

    async def _keep_running(
        self, number: int, metrics: WorkerMetrics, outcomes: asyncio.Queue[str | None]
    ) -> None:
        started_once = False
        while True:
            try:
                process = await self._start(number, metrics)
            except StartupError as error:
                if not started_once:
                    return outcomes.put_nowait(str(error))
                log.error("a worker did not start", extra={"worker": number, "cause": str(error)})
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            log.info("worker started", extra={"worker": number, "pid": process.pid})
            if not started_once:
                outcomes.put_nowait(None)
            started_once = True
            await readable(process.sentinel)
            await self._end(process)
            log.error("a worker died; starting another", extra={"worker": number, "exit": process.exitcode})
            metrics.restarts.value += 1

    async def _start(self, number: int, metrics: WorkerMetrics) -> BaseProcess:
        try:
            process, report = self._spawn(number, metrics)
        except OSError as error:
            raise StartupError(f"worker {number} did not start: {error}") from None
        problem: str | None = f"worker {number} ended while it was starting"
        with report, contextlib.suppress(EOFError):
            await readable(report.fileno())
            problem = report.recv()
        if problem:
            await self._end(process)
            raise StartupError(problem)
        return process

    async def _end(self, *processes: BaseProcess) -> None:
        for process in processes:
            process.terminate()
        give_up = time.monotonic() + _STOP_SECONDS
        while running := [process for process in processes if process.is_alive()]:
            if time.monotonic() > give_up:
                for process in running:
                    process.kill()
            await asyncio.sleep(0.02)
        self._processes.difference_update(processes)

    def _spawn(
        self, number: int, metrics: WorkerMetrics
    ) -> "tuple[BaseProcess, Connection[None, str | None]]":
        # One worker is enough to draw the dailies ahead of time.
        settings = replace(self._settings, prepare_dailies=self._settings.prepare_dailies and number == 1)
        with contextlib.ExitStack() as handed_over, _ignoring_ctrl_c():
            listeners = [handed_over.enter_context(listener) for listener in self._port.take()]
            ours, theirs = _SPAWN.Pipe(duplex=False)
            assignment = Assignment(number, settings, listeners, metrics, handed_over.enter_context(theirs))
            process = _SPAWN.Process(target=run_worker, args=(assignment,))
            process.start()
        self._processes.add(process)
        return process, ours


@contextlib.contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """A child inherits this, so Ctrl-C gives no traceback from one that is still importing."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
