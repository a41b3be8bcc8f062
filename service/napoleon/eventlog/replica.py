"""A node's copy of one stream's state, and the listeners that it keeps up to date."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from napoleon.runtime.histogram import Histogram
from napoleon.runtime.steps import WatchedClock
from napoleon.runtime.tasks import Tasks
from napoleon.runtime.turns import Turns

from .aggregate import Aggregate, C, E, S, Step
from .consumer import Consumer
from .log import PAGE, START, Entry, Log, Revision

_CHECKPOINT_EVENTS = 32
_LOADS_A_TICK = 16
Heard = TypeVar("Heard", contravariant=True)


class Listener(Protocol[Heard]):
    """Is called in the same loop step as each change of state, so it misses none."""

    def advanced(self, steps: Sequence[Heard], origin: object) -> None:
        """`origin` is the sender of the command, if it came through this node."""

    def replaced(self) -> None:
        """The state does not follow from the last one: a failover or a restore has changed history."""

    def signalled(self, signal: bytes) -> None: ...


@dataclass(slots=True)
class Environment:
    """What all the streams of a node share."""

    log: Log
    tasks: Tasks
    clock: WatchedClock
    consumers: dict[str, list[Consumer[Any]]] = field(default_factory=lambda: defaultdict(list))
    """The projections and policies of each kind of stream."""
    on_append: Callable[[str, Any, list[Consumer[Any]], object], None] = lambda *_: None
    """Is given the stream, its new state, the consumers that care, and the note that was left for them."""
    append_seconds: Histogram = field(default_factory=Histogram)
    turns: Turns = field(default_factory=Turns)
    long_reads: asyncio.Lock = field(default_factory=asyncio.Lock)
    load_starts: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(_LOADS_A_TICK))


class Replica(Generic[S, E, C]):
    """`state` is the fold of the stream up to `revision`. The stream itself may have gone further."""

    def __init__(self, aggregate: Aggregate[S, E, C], id_: str, environment: Environment) -> None:
        self.id = id_
        self.state: S | None = None
        self.revision = START
        self._clock_offset = environment.clock.offset
        """The clock's offset when this stream began."""
        self._aggregate = aggregate
        self._environment = environment
        self._stored = environment.log.open(aggregate.stream(id_))
        self._listeners: tuple[Listener[Step[S, E]], ...] = ()
        self._checkpoints: tuple[tuple[Revision, S], ...] = ()
        self._read_lock = asyncio.Lock()
        self._reads_begun = self._last_read = 0
        self._resync_due = self._recently_advanced = False
        self._appending = False
        self._append_answered: asyncio.Event | None = None

    def listen(self, listener: Listener[Step[S, E]]) -> None:
        """While a stream has listeners, other nodes' events reach it unasked."""
        if not self._listeners:
            self._stored.follow(self)
        self._listeners += (listener,)

    def stop_listening(self, listener: Listener[Step[S, E]]) -> None:
        self._listeners = tuple(other for other in self._listeners if other is not listener)
        if not self._listeners:
            self._stored.unfollow()

    async def refresh(self) -> S | None:
        """The state as stored now. Callers that arrive together share a read, and no command waits for it."""
        asked_after = self._reads_begun
        async with self._read_lock:
            if self._last_read <= asked_after:
                self._reads_begun += 1
                await self._catch_up()
                self._last_read = self._reads_begun
        return self.state

    async def history(self, until: Revision, since: int = 0) -> AsyncIterator[list[Step[S, E]]]:
        """Past steps, some at a time, up to `until`. They begin with event `since` or an earlier one."""
        earlier = (point for point in reversed(self._checkpoints) if point[0].seq < since)
        start, state = next(earlier, (START, None))
        async for page in self._pages(start.seq + 1):
            steps = self._aggregate.fold(self.id, state, (entry for entry in page if entry.seq <= until.seq))
            if not steps:
                return
            state = steps[-1][2]
            yield steps

    async def entry(self, seq: int) -> Entry | None:
        return next(iter(await self._stored.read(seq, 1)), None)

    def announced(self, after: Revision, entries: list[Entry]) -> None:
        # During an append this may be that append's own announcement, ahead of its answer.
        if after == self.revision and not self._appending:
            self._apply(entries)
        elif entries[-1].revision != self.revision:
            self.resync(routine=False)

    def signalled(self, signal: bytes) -> None:
        for listener in self._listeners:
            listener.signalled(signal)

    def resync(self, routine: bool) -> None:
        current, self._recently_advanced = self._recently_advanced, False
        if self._listeners and not self._resync_due and not (routine and current):
            self._resync_due = True
            self._environment.tasks.spawn(self._resync())

    async def _pages(self, first: int) -> AsyncIterator[list[Entry]]:
        """Long streams take turns after their first page. Else one loop tick would fold a page of each."""
        page = await self._stored.read(first, PAGE)
        while page:
            yield page
            if len(page) < PAGE:
                return
            async with self._environment.long_reads:
                page = await self._stored.read(page[-1].seq + 1, PAGE)

    async def _resync(self) -> None:
        async with self._read_lock:
            self._resync_due = False
            await self._catch_up()

    async def _catch_up(self) -> None:
        while (known := self.revision) != START:
            page = await self._stored.read(known.seq, PAGE)
            if len(page) == 1 and page[0].revision == known:
                return  # Nothing is new, so an append that is slow to be answered holds up no reader.
            await self._answer_to_append()
            if not page or page[0].revision != known:
                break
            # The revision may have moved on during the read.
            if (skip := self.revision.seq - known.seq) < len(page):
                if page[skip].revision != self.revision:
                    break
                self._apply(page[skip + 1 :])
            if len(page) < PAGE:
                return
        await self._reload()

    async def _reload(self) -> None:
        # A burst of loads is spread over loop ticks, with moves in between. It is not held during the read,
        # where one slow shard would delay the others.
        async with self._environment.load_starts:
            await asyncio.sleep(0)
        known, revision, state, began_at = self.revision, START, None, 0
        checkpoints: tuple[tuple[Revision, S], ...] = ()
        async for page in self._pages(1):
            for entry, (_, _, state) in zip(page, self._aggregate.fold(self.id, state, page), strict=True):  # noqa: B020
                if not entry.seq % _CHECKPOINT_EVENTS:
                    checkpoints = (*checkpoints[-1:], (entry.revision, state))
            revision, began_at = page[-1].revision, began_at or page[0].at
        if revision != known:
            await self._answer_to_append()
        if self.revision != known:
            await self._catch_up()
        elif revision != known:
            self.state, self.revision, self._checkpoints = state, revision, checkpoints
            self._clock_offset = self._environment.clock.offset_at(began_at)
            for listener in self._listeners:
                listener.replaced()

    async def _answer_to_append(self) -> None:
        """A read may hold the events of an unanswered append, which only that answer may apply."""
        if self._appending:
            self._append_answered = asyncio.Event()
            await self._append_answered.wait()

    def _apply(self, entries: list[Entry]) -> None:
        if entries:
            self._advance(self._aggregate.fold(self.id, self.state, entries), entries[-1].revision, None)

    def _advance(self, steps: list[Step[S, E]], revision: Revision, origin: object) -> None:
        if self.state is None:
            self._clock_offset = self._environment.clock.offset_at(revision.at)
        state = self.state = steps[-1][2]
        if revision.seq // _CHECKPOINT_EVENTS != self.revision.seq // _CHECKPOINT_EVENTS:
            self._checkpoints = (*self._checkpoints[-1:], (revision, state))
        self.revision = revision
        self._recently_advanced = True
        for listener in self._listeners:
            listener.advanced(steps, origin)
