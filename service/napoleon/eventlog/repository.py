"""The way to an aggregate's streams. Any node serves any stream; what it holds is only a cache."""

import asyncio
from collections import OrderedDict
from collections.abc import Iterable
from typing import Generic, NamedTuple
from weakref import WeakValueDictionary

from napoleon.runtime.errors import Refusal

from .aggregate import Aggregate, C, E, S, Step
from .errors import ArchiveUnavailable, UnreadableStream
from .replica import Environment
from .stream import Stream, Submission

CACHED_STREAMS = 512
"""Of each kind, besides those in use."""
CACHED_LONG_STREAMS, _LONG = 50, 1000
"""How many of those may have over 1,000 events. A state can grow with its stream, to over a megabyte."""
_LOADS_AT_ONCE = 3
"""For one list. Streams that are read together are folded in one loop tick, which every move waits for."""


class Executed(NamedTuple, Generic[S, E]):
    state: S
    steps: list[Step[S, E]]
    """Empty if the command changed nothing."""


class Repository(Generic[S, E, C]):
    def __init__(self, aggregate: Aggregate[S, E, C], environment: Environment) -> None:
        self.aggregate = aggregate
        self._environment = environment
        # Weak, so that a stream lives as long as anything uses it, and there are never two for one id.
        self._streams: WeakValueDictionary[str, Stream[S, E, C]] = WeakValueDictionary()
        self._recent: OrderedDict[str, Stream[S, E, C]] = OrderedDict()
        self._long: OrderedDict[str, None] = OrderedDict()

    def stream(self, id_: str) -> Stream[S, E, C]:
        if stream := self._recent.get(id_):
            self._recent.move_to_end(id_)
            return stream
        stream = self._streams.get(id_)
        if stream is None:
            if not self.aggregate.is_id(id_):
                raise self.not_found()
            stream = self._streams[id_] = Stream(self.aggregate, id_, self._environment)
        return self.keep(stream)

    def keep(self, stream: Stream[S, E, C]) -> Stream[S, E, C]:
        """Caches a stream if it exists, so that asking for made-up ids evicts nothing."""
        if stream.state is not None:
            self._recent[stream.id] = stream
            if len(self._recent) > CACHED_STREAMS:
                self._recent.popitem(last=False)
            if stream.revision.seq > _LONG:
                self._long[stream.id] = None
                self._long.move_to_end(stream.id)
                if len(self._long) > CACHED_LONG_STREAMS:
                    self._recent.pop(self._long.popitem(last=False)[0], None)
        return stream

    async def find(self, id_: str) -> S | None:
        """The state as it is stored now."""
        if id_ not in self._recent and not self.aggregate.is_id(id_):
            return None
        stream = self.stream(id_)
        await stream.refresh()
        return self.keep(stream).state

    async def get(self, id_: str) -> S:
        state = await self.find(id_)
        if state is None:
            raise self.not_found()
        return state

    async def find_readable(self, id_: str) -> S | None:
        """For lists, which one damaged stream must not spoil."""
        try:
            return await self.find(id_)
        except UnreadableStream:
            return None

    async def find_all(self, ids: Iterable[str], *, within_reach: bool = False) -> list[S]:
        """Those that exist and can be read. `within_reach` leaves out those in an archive that is down."""
        loads = asyncio.Semaphore(_LOADS_AT_ONCE)

        async def find(id_: str) -> S | None:
            try:
                if (stream := self._streams.get(id_)) and stream.state is not None:
                    return await self.find_readable(id_)
                async with loads:
                    return await self.find_readable(id_)
            except ArchiveUnavailable:
                if within_reach:
                    return None
                raise

        return [state for state in await self._environment.turns.map(find, ids) if state is not None]

    async def execute(self, id_: str, command: C, *, at: int | None = None) -> Executed[S, E]:
        """Stores the events that a command causes, or raises its refusal. `at` stands in for the clock."""
        stream, submission = self.stream(id_), _Awaited[S, E, C](command, at)
        stream.submit(submission)
        state, steps = await submission.result
        self.keep(stream)
        if state is None:
            raise self.not_found()
        return Executed(state, steps)

    def not_found(self) -> Refusal:
        return Refusal("not_found", f"there is no such {self.aggregate.kind}")


class _Awaited(Submission[S, E, C]):
    def __init__(self, command: C, at: int | None) -> None:
        self.command, self.at = command, at
        self.result: asyncio.Future[tuple[S | None, list[Step[S, E]]]] = asyncio.Future()

    def succeed(self, state: S | None, steps: list[Step[S, E]]) -> None:
        if not self.result.done():
            self.result.set_result((state, steps))

    def fail(self, error: Exception) -> None:
        if not self.result.done():
            self.result.set_exception(error)
