"""Decides whose job runs next: by priority, then in turns between addresses, then between owners."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from time import monotonic
from typing import NamedTuple, TypeVar

from napoleon.runtime.errors import Refusal

MAX_JOBS_PER_OWNER = 4
MAX_WAITING_PER_SLOT = 32
MAX_WAITING_PER_ADDRESS_AND_SLOT = 24
RETRY_AFTER_SECONDS = 2
_PATIENCE_SECONDS = 1
"""How long a job waits before it preempts another. Most searches end sooner than a new process starts."""

Result = TypeVar("Result")


class Priority(IntEnum):
    """Lower goes first."""

    PLAYING = 0
    """A player cannot go on without the answer."""
    REVIEWING = 1
    """A player looks back at a game of their own."""
    ONLOOKING = 2
    BACKGROUND = 3


class Asker(NamedTuple):
    owner: str
    """A player's id, or whatever else tells this asker from others."""
    address: str = ""
    """Empty for the service's own work."""
    priority: Priority = Priority.PLAYING


def solver_busy(kind: type[Refusal] = Refusal) -> Refusal:
    return kind("rate_limited", "the solver is busy; try again shortly", retry_after=RETRY_AFTER_SECONDS)


@dataclass(eq=False)
class Job:
    asker: Asker
    started: asyncio.Event = field(default_factory=asyncio.Event)
    started_at: float = 0
    scope: asyncio.Timeout | None = None
    """Surrounds the work while it runs. Making it expire preempts the job."""

    @property
    def seconds_running(self) -> float:
        return monotonic() - self.started_at if self.started.is_set() else 0


class Scheduler:
    def __init__(self, size: int) -> None:
        self._size = size
        self._waiting: list[Job] = []
        self._running: list[Job] = []
        self._last_start: dict[tuple[str, ...], int] = {}
        """For each address, and each owner at an address, that has a job."""
        self._starts = 0

    @property
    def queued(self) -> int:
        return len(self._waiting)

    async def run(self, job: Job, work: Callable[[], Awaitable[Result]]) -> Result:
        """Does `work` when the job's turn comes. Preempted work is cancelled, and later begun again."""
        self._admit(job)
        try:
            while True:
                await self._turn(job)
                with suppress(TimeoutError):
                    async with asyncio.timeout(None) as job.scope:
                        return await work()
                job.scope = None
                job.started.clear()
                self._running.remove(job)
                self._waiting.append(job)
        finally:
            (self._running if job.started.is_set() else self._waiting).remove(job)
            present = {party for other in self._waiting + self._running for party in _parties(other.asker)}
            self._last_start = {party: at for party, at in self._last_start.items() if party in present}
            self._start_next()

    def promote(self, job: Job, priority: Priority) -> None:
        """A shared job is as urgent as the most urgent of those who have asked for it."""
        if priority < job.asker.priority:
            job.asker = job.asker._replace(priority=priority)
            self._start_next()

    def _admit(self, job: Job) -> None:
        owner, address, priority = job.asker
        waiting = [other.asker for other in self._waiting if other.asker.priority == priority]
        alike = waiting + [other.asker for other in self._running if other.asker.priority == priority]
        if priority != Priority.BACKGROUND and sum(a.owner == owner for a in alike) >= MAX_JOBS_PER_OWNER:
            message = "the solver is still working on your earlier requests; try again in a moment"
            raise Refusal("rate_limited", message, retry_after=RETRY_AFTER_SECONDS)
        neighbours = sum(asker.address == address for asker in waiting) if address else 0
        room = MAX_WAITING_PER_ADDRESS_AND_SLOT * self._size
        if any(asker.owner == owner for asker in alike):
            room //= 2  # The rest is kept for neighbours who have no job yet.
        if len(waiting) >= MAX_WAITING_PER_SLOT * self._size or neighbours >= room:
            raise solver_busy()
        self._waiting.append(job)
        for party in _parties(job.asker):
            # A newcomer goes ahead of the one whose job started last, but behind all who were waiting then.
            self._last_start.setdefault(party, self._starts - 1)

    async def _turn(self, job: Job) -> None:
        self._start_next()
        while not job.started.is_set():
            try:
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    await job.started.wait()
            except TimeoutError:
                self._preempt_for(job)

    def _start_next(self) -> None:
        while candidates := [job for job in self._waiting if self._fits(job.asker, self._running)]:
            job = self._first(candidates)
            self._starts += 1
            self._last_start |= dict.fromkeys(_parties(job.asker), self._starts)
            self._waiting.remove(job)
            self._running.append(job)
            job.started_at = monotonic()
            job.started.set()

    def _first(self, jobs: list[Job]) -> Job:
        held = self._slots_by_address()

        def place(job: Job) -> tuple[int, ...]:
            turns = (self._last_start[party] for party in _parties(job.asker))
            return job.asker.priority, held[job.asker.address], *turns

        return min(jobs, key=place)

    def _fits(self, asker: Asker, running: list[Job]) -> bool:
        """No one owner may fill the pool, and nor may all those together who are not playing."""
        if len(running) >= self._size:
            return False
        if len(running) == self._size - 1 and any(job.asker.owner == asker.owner for job in running):
            return False
        not_playing = sum(job.asker.priority != Priority.PLAYING for job in running)
        return asker.priority == Priority.PLAYING or not_playing < max(1, self._size - 1)

    def _preempt_for(self, job: Job) -> None:
        """Stops a less urgent job, or one as urgent whose address holds more than its share of the slots."""
        asker, held = job.asker, self._slots_by_address()
        if job.started.is_set() or any(not other.scope or other.scope.when() for other in self._running):
            return  # Slots are changing hands already.
        victims = [
            other
            for other in self._running
            if (other.asker.priority, held[other.asker.address]) > (asker.priority, held[asker.address] + 1)
            and self._fits(asker, [kept for kept in self._running if kept is not other])
        ]
        if victims and (scope := max(victims, key=lambda v: (v.asker.priority, v.started_at)).scope):
            scope.reschedule(asyncio.get_running_loop().time())

    def _slots_by_address(self) -> Counter[str]:
        return Counter(job.asker.address for job in self._running)


def _parties(asker: Asker) -> tuple[tuple[str, ...], ...]:
    return (asker.address,), (asker.address, asker.owner)
