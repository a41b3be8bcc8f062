"""Runs functions in worker processes."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple, cast

from napoleon.protocol.errors import Refusal

from .child import frame
from .process import Worker, WorkerDied
from .turns import RETRY_AFTER_SECONDS, Turns

Result = TypeVar("Result")
Args = TypeVarTuple("Args")

_ATTEMPTS = 2
_log = logging.getLogger(__name__)


class Workers:
    """Up to `size` processes, started when first needed."""

    def __init__(self, size: int) -> None:
        if size < 1:
            raise ValueError("a pool needs at least one worker")
        self._turns = Turns(size)
        self._workers: set[Worker] = set()
        self._idle: list[Worker] = []
        self._closed = False

    @property
    def queued(self) -> int:
        """How many jobs wait for a worker."""
        return self._turns.queued

    async def run(
        self,
        owner: str,
        function: Callable[[*Args], Result],
        *args: *Args,
        timeout: float,
        background: bool = False,
    ) -> Result:
        """Returns or raises what `function(*args)` does. The worker imports the function's module.

        Raises `TimeoutError` after `timeout` seconds, waiting included, and `Refusal`: `rate_limited` when
        the queue or the owner's share of it is full, `unavailable` when the pool closes or the job kills
        two workers.
        """
        job = frame((function, args))
        async with asyncio.timeout(timeout), self._turns.take(owner, background):
            result, error = await self._attempt(job)
        if error is not None:
            raise error
        return cast(Result, result)

    async def close(self) -> None:
        """Ends every process, without waiting for its job."""
        self._closed = True
        for worker in self._workers:
            worker.stop()
        if self._workers:
            await asyncio.wait([worker.life for worker in self._workers])

    async def _attempt(self, job: bytes) -> tuple[Any, Exception | None]:
        for _ in range(_ATTEMPTS):
            if self._closed:
                break
            worker = self._hire()
            try:
                outcome = await worker.call(job)
            except WorkerDied:
                worker.stop()
                if not self._closed:
                    _log.warning("a worker died during a job")
            except BaseException:
                # A search cannot be interrupted, and nobody wants its answer.
                worker.stop()
                raise
            else:
                self._idle.append(worker)
                return outcome
        raise Refusal("unavailable", "the solver is not available just now", retry_after=RETRY_AFTER_SECONDS)

    def _hire(self) -> Worker:
        while self._idle:
            worker = self._idle.pop()
            if worker.alive:
                return worker
            worker.stop()
        worker = Worker()
        self._workers.add(worker)
        worker.life.add_done_callback(lambda _: self._workers.discard(worker))
        return worker
