"""Decides whose job runs next."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from napoleon.protocol.errors import Refusal

MAX_JOBS_PER_OWNER = 4
MAX_WAITING_PER_SLOT = 32
RETRY_AFTER_SECONDS = 2


@dataclass(eq=False)
class _Job:
    owner: str
    background: bool
    started: asyncio.Event = field(default_factory=asyncio.Event)


class Scheduler:
    """Shares `size` slots round-robin between owners. Background jobs queue apart, and go last."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._waiting: list[_Job] = []
        self._running: list[_Job] = []
        self._last_start: Counter[str] = Counter()
        self._starts = 0

    @property
    def queued(self) -> int:
        return len(self._waiting)

    @asynccontextmanager
    async def slot(self, owner: str, background: bool) -> AsyncIterator[None]:
        job = _Job(owner, background)
        self._admit(job)
        try:
            self._start_next()
            await job.started.wait()
            yield
        finally:
            (self._running if job.started.is_set() else self._waiting).remove(job)
            if all(other.owner != owner for other in self._waiting + self._running):
                del self._last_start[owner]
            self._start_next()

    def _admit(self, job: _Job) -> None:
        own = sum(t.owner == job.owner and not t.background for t in self._waiting + self._running)
        alike = sum(t.background == job.background for t in self._waiting)
        if own >= MAX_JOBS_PER_OWNER and not job.background:
            message = "the solver is still working on your earlier requests; try again in a moment"
        elif alike >= MAX_WAITING_PER_SLOT * self._size:
            message = "the solver is busy; try again in a moment"
        else:
            self._waiting.append(job)
            # A new owner goes ahead of the one whose job started last, but behind all who were waiting then.
            self._last_start.setdefault(job.owner, self._starts - 1)
            return
        raise Refusal("rate_limited", message, retry_after=RETRY_AFTER_SECONDS)

    def _start_next(self) -> None:
        while free := self._size - len(self._running):
            candidates = [job for job in self._waiting if not job.background] or self._waiting
            if free == 1:
                # The last slot is kept for an owner with no running job, so that no owner can fill the pool.
                busy = {job.owner for job in self._running}
                candidates = [job for job in candidates if job.owner not in busy]
            if not candidates:
                return
            job = min(candidates, key=lambda job: self._last_start[job.owner])
            self._starts += 1
            self._last_start[job.owner] = self._starts
            self._waiting.remove(job)
            self._running.append(job)
            job.started.set()
