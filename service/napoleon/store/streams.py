"""Append-only streams of events, whose entry ids are 1, 2, 3 …"""

import asyncio
import logging
from collections.abc import AsyncGenerator, Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import msgpack
import msgspec

from .database import Database, WrongType
from .errors import UnreadableStream
from .keys import FORMAT_VERSION, outbox_key, partition, stream_key
from .scripts import Script

log = logging.getLogger(__name__)

_APPEND = Script("append")
_PAGE = 250
"""Entries read at a time. Other players are served between pages, so a long game stalls nobody."""

encode_event = msgspec.msgpack.Encoder().encode
E = TypeVar("E")


class Entry(NamedTuple):
    seq: int
    at: int
    key: bytes
    """The idempotency key of the command that made it, on the first event of a step."""
    event: bytes


class Tail(NamedTuple):
    """The last event of a stream, as a writer knows it."""

    seq: int = 0
    at: int = 0


def unreadable(stream: str, cause: object) -> UnreadableStream:
    log.error("unreadable stream", extra={"stream": stream, "cause": str(cause)})
    return UnreadableStream(stream, str(cause))


def require_known_format(version: int) -> None:
    """For the first event of every stream, which names the format of the rest."""
    if version > FORMAT_VERSION:
        raise ValueError(f"written in format {version}, by a newer release")


class Streams:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.on_note: Callable[[int], None] = lambda partition: None
        """Told of each partition whose outbox this node has written to."""

    def append(
        self,
        stream: str,
        tail: tuple[int, int],
        at: int,
        events: Sequence[object],
        *,
        key: str = "",
        note: bool = True,
        subscribed: bool = False,
    ) -> asyncio.Future[int]:
        """Stores the events as one step and gives 1, or gives 0 if the stream no longer ends at `tail`."""
        seq, last_at = tail
        location, own = stream_key(stream), "1" if subscribed else "0"
        if len(events) == 1 and not note:
            # Nearly every step is of this kind, and spreading the arguments would show in the cost of a move.
            event = encode_event(events[0])
            return self._database.send(
                location, ("EVALSHA", _APPEND.sha, "1", location, seq, last_at, own, at, key, event)
            )
        number = partition(stream)
        keys = (location, outbox_key(number)) if note else (location,)
        stored = self._database.run(_APPEND, keys, seq, last_at, own, at, key, *map(encode_event, events))
        if note:
            # Whatever the answer: a step whose fate is unknown may have left a note too.
            stored.add_done_callback(lambda _: self.on_note(number))
        return stored

    async def read(self, stream: str, first: int, count: int) -> list[Entry]:
        try:
            rows = await self._database.call("XRANGE", stream_key(stream), first, "+", "COUNT", count)
            entries = [Entry(int(id_[:-2]), int(fields[1]), fields[3], fields[5]) for id_, fields in rows]
        except (WrongType, ValueError, IndexError) as error:
            raise unreadable(stream, error) from None
        if entries and entries[-1].seq != first + len(entries) - 1:
            raise unreadable(stream, f"an event is missing between {first} and {entries[-1].seq}")
        return entries

    async def pages(self, stream: str, first: int = 1) -> AsyncGenerator[list[Entry], None]:
        while page := await self.read(stream, first, _PAGE):
            yield page
            if len(page) < _PAGE:
                return
            first += _PAGE


def read_announcement(message: bytes) -> tuple[Tail, list[Entry]] | int:
    """What a stream's channel carries: a step and the tail that it followed, or a count of spectators."""
    fields = msgpack.unpackb(message, raw=True)
    if isinstance(fields, int):
        return fields
    seq, last_at, _, at, key, *events = fields
    tail = Tail(int(seq), int(last_at))
    return tail, [Entry(tail.seq + n + 1, int(at), b"" if n else key, e) for n, e in enumerate(events)]


S = TypeVar("S")


class Journal(Generic[S, E]):
    """Streams of one kind that are short enough to fold on every read."""

    def __init__(
        self, streams: Streams, kind: str, event_type: Any, evolve: Callable[[str, S | None, E, int], S]
    ) -> None:
        """`evolve(id, state, event, at)` gives the next state; `state` is None for the first event."""
        self._streams = streams
        self._kind = kind
        self._decode = msgspec.msgpack.Decoder(event_type).decode
        self._evolve = evolve

    async def load(self, id_: str) -> tuple[S | None, Tail]:
        stream, state, tail = f"{self._kind}:{id_}", None, Tail()
        async for page in self._streams.pages(stream):
            for entry in page:
                try:
                    state = self._evolve(id_, state, self._decode(entry.event), entry.at)
                except (msgspec.DecodeError, ValueError, LookupError) as error:
                    raise unreadable(stream, f"event {entry.seq}: {error}") from None
            tail = Tail(page[-1].seq, page[-1].at)
        return state, tail

    async def append(self, id_: str, tail: Tail, at: int, *events: E, note: bool = True) -> int:
        return await self._streams.append(f"{self._kind}:{id_}", tail, max(at, tail.at), events, note=note)
