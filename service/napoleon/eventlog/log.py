"""What the kernel needs from storage. `napoleon.store` provides it."""

from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from typing import NamedTuple, Protocol

from msgspec import Struct

PAGE = 250
"""Entries read at a time. Other work runs between pages, so a long stream stalls nobody."""


class Revision(Struct, frozen=True, gc=False):
    """The place of an event in its stream. After a failover one `seq` may name two events; `at` tells."""

    seq: int
    at: int


START = Revision(0, 0)
"""The end of a stream that does not exist."""


class Entry(NamedTuple):
    """An event as it is stored."""

    seq: int
    at: int
    key: bytes
    """The idempotency key of the command that caused it, on that command's first event."""
    event: bytes

    @property
    def revision(self) -> Revision:
        return Revision(self.seq, self.at)


class Writer(Protocol):
    """Is told the result of an append. The methods are a future's, so a future is one."""

    def done(self) -> bool: ...

    def set_result(self, stored: object, /) -> None:
        """Something false if the stream ended elsewhere. If a note was left, its id in the outbox."""

    def set_exception(self, error: Exception, /) -> None:
        """The events may or may not have been stored."""


class Follower(Protocol):
    """Hears of other nodes' appends. Any of these calls may be lost, late or repeated."""

    def announced(self, after: Revision, entries: list[Entry]) -> None: ...

    def signalled(self, signal: bytes) -> None:
        """News about the stream that is not stored, such as its number of spectators."""

    def resync(self, routine: bool) -> None:
        """An announcement may have been lost. `routine` if only a timer suspects it."""


class StoredStream(Protocol):
    def append(
        self, after: Revision, at: int, events: Sequence[bytes], key: str, noted: bool, writer: Writer
    ) -> None:
        """Stores and announces the events in one atomic step, if the stream still ends at `after`.

        With `noted`, the same step leaves a note in the outbox.
        """

    async def read(self, first: int, count: int) -> list[Entry]: ...

    def follow(self, follower: Follower) -> None: ...

    def unfollow(self) -> None: ...


class Log(Protocol):
    def open(self, stream: str) -> StoredStream:
        """`stream` is `KIND:ID`. It need not exist."""


Handle = Callable[[str, float], Awaitable[bool]]
"""Is given a stream's name, and its oldest note's age in seconds. Says whether its notes are done with."""


class Outbox(Protocol):
    """Notes that name streams. A note stays until some node has handled its stream."""

    async def delete(self, stream: str, note: object) -> None: ...

    async def sweep(self, handle: Handle) -> int:
        """Handles every note, those of a node that died included, and says how many it deleted."""


async def pages(stored: StoredStream, first: int = 1) -> AsyncGenerator[list[Entry], None]:
    while page := await stored.read(first, PAGE):
        yield page
        if len(page) < PAGE:
            return
        first += PAGE
