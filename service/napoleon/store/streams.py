"""The event log in Redis: a stream for each aggregate, whose entry ids are 1, 2, 3 …"""

from collections.abc import Sequence

import msgpack

from napoleon.eventlog.errors import unreadable
from napoleon.eventlog.log import Entry, Follower, Position, Writer

from .database import Database, WrongType
from .keys import outbox_key, partition, stream_key
from .scripts import Script
from .subscriptions import Subscriptions

_APPEND = Script("append").sha


class RedisLog:
    def __init__(self, database: Database, subscriptions: Subscriptions) -> None:
        self._database = database
        self._subscriptions = subscriptions

    def open(self, stream: str) -> "RedisStream":
        return RedisStream(self._database, self._subscriptions, stream)


class RedisStream:
    __slots__ = ("_database", "_key", "_name", "_subscriptions")

    def __init__(self, database: Database, subscriptions: Subscriptions, name: str) -> None:
        self._database = database
        self._subscriptions = subscriptions
        self._name = name
        self._key = stream_key(name)

    def append(
        self, after: Position, at: int, events: Sequence[bytes], key: str, noted: bool, writer: Writer
    ) -> None:
        own = self._key
        keys = ("2", own, outbox_key(partition(self._name))) if noted else ("1", own)
        subscribed = "1" if own in self._subscriptions.confirmed else "0"
        channel = subscribed + self._database.endpoint.channel_suffix
        command = ("EVALSHA", _APPEND, *keys, after.seq, after.at, channel, at, key, *events)
        self._database.submit(own, command, writer)

    async def read(self, first: int, count: int) -> list[Entry]:
        try:
            rows = await self._database.call("XRANGE", self._key, first, "+", "COUNT", count)
            entries = [Entry(int(id_[:-2]), int(fields[1]), fields[3], fields[5]) for id_, fields in rows]
        except (WrongType, ValueError, IndexError) as error:
            raise unreadable(self._name, error) from None
        if entries and entries[-1].seq != first + len(entries) - 1:
            raise unreadable(self._name, f"an event is missing between {first} and {entries[-1].seq}")
        return entries

    def follow(self, follower: Follower) -> None:
        self._subscriptions.subscribe(self._key, _Announcements(follower))

    def unfollow(self) -> None:
        self._subscriptions.unsubscribe(self._key)


class _Announcements:
    """Reads a stream's channel. An array is the append script's arguments; anything else is a signal."""

    __slots__ = ("_follower",)

    def __init__(self, follower: Follower) -> None:
        self._follower = follower

    def hear(self, message: bytes) -> None:
        fields = msgpack.unpackb(message, raw=True)
        if not isinstance(fields, list):
            self._follower.signalled(fields)
            return
        seq, last_at, _, at, key, *events = fields
        after = Position(int(seq), int(last_at))
        entries = [Entry(after.seq + n + 1, int(at), b"" if n else key, e) for n, e in enumerate(events)]
        self._follower.announced(after, entries)

    def resync(self, routine: bool) -> None:
        self._follower.resync(routine)
