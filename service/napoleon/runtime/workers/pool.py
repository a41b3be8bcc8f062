"""Runs functions in other processes. Loky starts, feeds and kills them."""

import asyncio
import logging
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from dataclasses import dataclass
from typing import Any, TypeVar, TypeVarTuple, cast

from loky import ProcessPoolExecutor

from napoleon.runtime.errors import Refusal

from .child import prepare
from .scheduler import RETRY_AFTER_SECONDS, Asker, Job, Scheduler, solver_busy

Result = TypeVar("Result")
Args = TypeVarTuple("Args")

_ATTEMPTS = 2
_log = logging.getLogger(__name__)


class Overrun(Refusal):
    """A job ran for most of its time without ending. Otherwise a timeout only means that the pool is busy."""


@dataclass
class _Run:
    job: Job
    task: asyncio.Task[Future[Any]]
    askers: int = 0


class Workers:
    """Up to `size` processes, started when first needed.

    Each has an executor to itself: an executor can end a running job only by killing all of its processes.
    """

    def __init__(self, size: int) -> None:
        if size < 1:
            raise ValueError("a pool needs at least one worker")
        self._scheduler = Scheduler(size)
        self._runs: dict[object, _Run] = {}
        self._executors: set[ProcessPoolExecutor] = set()
        self._idle: list[ProcessPoolExecutor] = []
        self._stopping: set[asyncio.Future[None]] = set()
        self._closed = False

    @property
    def queued(self) -> int:
        """How many jobs wait for a worker."""
        return self._scheduler.queued

    async def run(
        self,
        asker: Asker,
        function: Callable[[*Args], Result],
        *args: *Args,
        timeout: float,
        share: bool = False,
    ) -> Result:
        """Returns or raises what `function(*args)` does. The worker imports the function's module.

        With `share`, all who ask for the same call meanwhile are given one run of it, so the arguments must
        be hashable and the result no secret. A run ends when nobody waits for it any more.

        Raises `Refusal`: `rate_limited` after `timeout` seconds, waiting included, or when the queue or the
        asker's share of it is full; `unavailable` when the pool closes or the job kills two workers.
        """
        key = (function, args) if share else object()
        run = self._runs.get(key)
        if run is None or run.task.done():
            job = Job(asker)
            work = self._scheduler.run(job, lambda: self._attempts(function, *args))
            run = self._runs[key] = _Run(job, asyncio.create_task(work))
        self._scheduler.promote(run.job, asker.priority)
        run.askers += 1
        try:
            await asyncio.wait([run.task], timeout=timeout)
            if not run.task.done():
                raise solver_busy(Overrun if run.job.seconds_running > timeout / 2 else Refusal)
            return cast(Result, run.task.result().result())
        finally:
            run.askers -= 1
            if not run.askers:
                if self._runs.get(key) is run:
                    del self._runs[key]
                if run.task.cancel():
                    await asyncio.wait([run.task])

    async def close(self) -> None:
        """Ends every process, without waiting for its job."""
        self._closed = True
        for executor in list(self._executors):
            self._stop(executor)
        if self._stopping:
            await asyncio.wait(self._stopping)

    async def _attempts(self, function: Callable[[*Args], Result], *args: *Args) -> Future[Result]:
        for _ in range(_ATTEMPTS):
            if not self._closed and (job := await self._attempt(function, *args)):
                return job
        raise Refusal("unavailable", "the solver is not available just now", retry_after=RETRY_AFTER_SECONDS)

    async def _attempt(self, function: Callable[[*Args], Result], *args: *Args) -> Future[Result] | None:
        """The finished job, or None if its process ended first."""
        executor = None
        try:
            executor = self._idle.pop() if self._idle else self._new_executor()
            job: Future[Result] = executor.submit(function, *args)
            await _finished(job)
            if self._closed:
                return None
            if isinstance(error := job.exception(), BrokenExecutor):
                raise error
            self._idle.append(executor)
            executor = None
            return job
        except (BrokenExecutor, OSError) as error:
            _log.warning("a solver process died or did not start", extra={"cause": type(error).__name__})
            return None
        finally:
            # Also when the caller gives up: a search cannot be interrupted, and nobody wants its answer.
            self._stop(executor)

    def _new_executor(self) -> ProcessPoolExecutor:
        self._executors.add(executor := ProcessPoolExecutor(1, initializer=prepare, initargs=(os.getpid(),)))
        return executor

    def _stop(self, executor: ProcessPoolExecutor | None) -> None:
        if executor and executor in self._executors:
            self._executors.remove(executor)
            stopping = asyncio.ensure_future(asyncio.to_thread(executor.shutdown, kill_workers=True))
            self._stopping.add(stopping)
            stopping.add_done_callback(self._stopping.discard)


async def _finished(job: Future[Result]) -> None:
    """`asyncio.wrap_future` would cancel the job, and loky raises if it then has to fail that job."""
    loop, done = asyncio.get_running_loop(), asyncio.Event()
    job.add_done_callback(lambda _: loop.call_soon_threadsafe(done.set))
    await done.wait()
