"""Every kind of stream, and what follows from its events. Backup, restore, check and rebuild work from this.

A *projection* writes views and nothing else, so a rebuild, which runs only projections, stores no fact. A
*reaction* may issue commands. Both are given a stream's whole present state, and may run twice, late, or on
two nodes at once.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Set
from dataclasses import dataclass, field
from typing import Any, Generic

from napoleon.runtime.steps import WatchedClock
from napoleon.runtime.tasks import Tasks

from .aggregate import Aggregate, C, E, S
from .errors import unreadable
from .log import Entry, Log, Outbox
from .replica import Environment
from .repository import Repository

_SETTLE_SECONDS = 1

Subjects = Callable[[S], Iterable[str]]
"""Names what a projection or reaction changes for a state, such as `player:ID`. See `Registry.settled`."""


@dataclass(frozen=True)
class Reservation(Generic[S]):
    """Streams that only reserve something, such as a name. A restore may replace one that is not in use."""

    user: Aggregate[S, Any, Any]
    uses: Callable[[S], Iterable[str]]
    """The reserving streams that a state of `user` relies on."""
    conflict: Callable[[S], tuple[str, str]]
    """The stream and the reason to name to the host, when the backup relies on its own version too."""


@dataclass(frozen=True)
class Erasure:
    """How stored events lose what they say of a subject, such as a deleted player. Copies obey it too."""

    kind: str
    """That of the subjects' own streams."""
    is_ordered: Callable[[list[Entry]], bool]
    """Whether a subject's stream says that it is to be erased."""
    redact: Callable[[str, list[Entry], Set[str]], list[Entry]]
    """What is left of any stream's entries once the subjects with these ids are erased."""
    scrub: Callable[[str], Awaitable[None]]
    """Redacts the store for one subject, and appends nothing."""
    finish: Callable[[str], Awaitable[None]]
    """Does all that follows from the order."""


@dataclass
class Kind(Generic[S]):
    repository: Repository[S, Any, Any]
    projections: list[Callable[[S], Awaitable[None]]] = field(default_factory=list)
    reactions: list[Callable[[S], Awaitable[None]]] = field(default_factory=list)
    subjects: list[Subjects[S]] = field(default_factory=list)
    checks: list[Callable[[S], Awaitable[None]]] = field(default_factory=list)
    reservation: Reservation[Any] | None = None

    @property
    def aggregate(self) -> Aggregate[S, Any, Any]:
        return self.repository.aggregate


class Registry:
    def __init__(self, log: Log, outbox: Outbox, tasks: Tasks, clock: WatchedClock) -> None:
        self.kinds: dict[str, Kind[Any]] = {}
        self.erasures: list[Erasure] = []
        self.environment = Environment(log, tasks, clock, self._deliver)
        self._outbox = outbox
        self._deliveries: dict[asyncio.Task[None], set[str]] = {}

    def add(self, aggregate: Aggregate[S, E, C]) -> Repository[S, E, C]:
        if aggregate.kind in self.kinds:
            raise ValueError(f"two aggregates are called {aggregate.kind}")
        repository = Repository(aggregate, self.environment)
        self.kinds[aggregate.kind] = Kind(repository)
        return repository

    def projection(
        self,
        aggregate: Aggregate[S, E, C],
        project: Callable[[S], Awaitable[None]],
        subjects: Subjects[S] = lambda state: (),
    ) -> None:
        self.kinds[aggregate.kind].projections.append(project)
        self.kinds[aggregate.kind].subjects.append(subjects)

    def reaction(
        self,
        aggregate: Aggregate[S, E, C],
        react: Callable[[S], Awaitable[None]],
        subjects: Subjects[S] = lambda state: (),
    ) -> None:
        self.kinds[aggregate.kind].reactions.append(react)
        self.kinds[aggregate.kind].subjects.append(subjects)

    def check(self, aggregate: Aggregate[S, E, C], check: Callable[[S], Awaitable[None]]) -> None:
        """For `admin check`: `check` raises `ValueError` if a state disagrees with another stream."""
        self.kinds[aggregate.kind].checks.append(check)

    def reservation(self, aggregate: Aggregate[S, E, C], reservation: Reservation[Any]) -> None:
        self.kinds[aggregate.kind].reservation = reservation

    def locate(self, stream: str) -> tuple[Kind[Any], str]:
        """A stream's kind and id."""
        name, _, id_ = stream.partition(":")
        if name not in self.kinds:
            raise unreadable(stream, "this release does not know its kind")
        if not self.kinds[name].aggregate.is_id(id_):
            raise unreadable(stream, "its name is not an id")
        return self.kinds[name], id_

    def may_archive(self, stream: str) -> bool:
        """A kind that this release does not know is left to one that does."""
        kind = self.kinds.get(stream.partition(":")[0])
        return kind is not None and not kind.aggregate.resident

    async def project(self, stream: str) -> None:
        """Brings every view of a stream up to its present state."""
        await self._run(stream, react=False)

    async def sweep(self) -> int:
        """Takes up the notes that other nodes have left behind, and says how many there were."""
        return await self._outbox.sweep(self._project_and_react)

    async def settled(self, *subjects: str) -> None:
        """Waits a moment for this node's work on these subjects, so that a client reads what it caused."""
        if related := [task for task, own in self._deliveries.items() if not own.isdisjoint(subjects)]:
            await asyncio.wait(related, timeout=_SETTLE_SECONDS)

    async def drained(self) -> None:
        """Waits for all the projections and reactions that this node's appends have set off."""
        while self._deliveries:
            await asyncio.wait(self._deliveries)

    def _deliver(self, aggregate: Aggregate[S, Any, Any], id_: str, state: S) -> None:
        stream = aggregate.stream(id_)
        task = self.environment.tasks.spawn(self._outbox.deliver(stream, self._project_and_react))
        named = self.kinds[aggregate.kind].subjects
        self._deliveries[task] = {stream, *(subject for subjects in named for subject in subjects(state))}
        task.add_done_callback(self._deliveries.pop)

    async def _project_and_react(self, stream: str) -> None:
        await self._run(stream, react=True)

    async def _run(self, stream: str, *, react: bool) -> None:
        kind, id_ = self.locate(stream)
        work = kind.projections + kind.reactions if react else kind.projections
        if work and (state := await kind.repository.find(id_)) is not None:
            for run in work:
                await run(state)
