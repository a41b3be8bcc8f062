"""The event log in Redis: a stream for each aggregate, whose entry ids are 1, 2, 3 …

An archived stream is read from the archive, and comes back to Redis when something is appended to it.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

import msgpack

from napoleon.eventlog.errors import UnreadableStream, unreadable
from napoleon.eventlog.log import START, Entry, Follower, Revision, Writer
from napoleon.runtime.tasks import Tasks
from napoleon.store.archive.archive import Archive
from napoleon.store.redis.database import Database, WrongType
from napoleon.store.redis.endpoint import Command, pack_command, pack_template
from napoleon.store.redis.keys import outbox_key, partition, stream_key
from napoleon.store.redis.scripts import Script

from .batches import Append, Batches
from .subscriptions import Subscriptions
from .unconfirmed import last_confirmed, unmark

_APPEND = Script(__file__, "append").sha
_ONE_EVENT = pack_template(("EVALSHA", _APPEND, "1"), blanks=7)


class RedisLog:
    def __init__(
        self, database: Database, subscriptions: Subscriptions, archive: Archive, tasks: Tasks
    ) -> None:
        self.database = database
        self.subscriptions = subscriptions
        self.archive = archive
        self.tasks = tasks
        self.channels = [f"{subscribed}{database.endpoint.channel_suffix}".encode() for subscribed in (0, 1)]
        self.batches = Batches(database, subscriptions.confirmed, self.append_alone)

    def open(self, stream: str) -> "RedisStream":
        return RedisStream(self, stream)

    def append_alone(self, append: Append) -> None:
        """One event that leaves no note. The template packs it four times as fast as `pack_command`."""
        own, after, at, event, key, writer = append
        channel, name, raw = self.channels[own in self.subscriptions.confirmed], own.encode(), key.encode()
        seq, last, now = b"%d" % after.seq, b"%d" % after.at, b"%d" % at
        parts = (len(name), name, len(seq), seq, len(last), last, len(channel), channel, len(now), now)
        command = ("EVALSHA", _APPEND, "1", own, seq, last, channel, now, raw, event)
        self.database.submit(own, command, _ONE_EVENT % (*parts, len(raw), raw, len(event), event), writer)


class RedisStream:
    __slots__ = ("_archived", "_database", "_key", "_log", "_name", "_subscriptions", "confirmed")

    def __init__(self, log: RedisLog, name: str) -> None:
        self._log = log
        self._database = log.database
        self._subscriptions = log.subscriptions
        self._archived = False
        """Whether the last read found it archived. If that is stale, an append fails and reads again."""
        self.confirmed = START
        """An end of the stream that a replica is known to have."""
        self._name = name
        self._key = stream_key(name)

    def append(
        self, after: Revision, at: int, events: Sequence[bytes], key: str, noted: bool, writer: Writer
    ) -> None:
        if self._archived:
            self._log.tasks.spawn(self._wake_and_append(after, at, events, key, noted, writer))
            return
        own, database = self._key, self._database
        if not (noted or database.replicated) and len(events) == 1:
            send = self._log.append_alone if database.sharded else self._log.batches.add
            send((own, after, at, events[0], key, writer))
            return
        keys = ("2", own, outbox_key(partition(self._name))) if noted else ("1", own)
        channel = self._log.channels[own in self._subscriptions.confirmed]
        if database.replicated and (replicas := database.replicas_for(own)).awaited:
            step: Command = (after.seq, after.at, channel, at, key, *events)
            writer = _Announcer(self, step, Revision(after.seq + len(events), at), writer)
            channel = f"?{replicas.replication_id}".encode()
        command = ("EVALSHA", _APPEND, *keys, after.seq, after.at, channel, at, key, *events)
        database.submit(own, command, pack_command(command), writer)

    def announce(self, step: Command, end: Revision) -> None:
        """Lets every node see a step that a replica has. If this is lost, a reader makes up for it."""
        self.confirmed = end
        unmark(self._database, self._key, *step).add_done_callback(asyncio.Future.exception)

    async def _wake_and_append(
        self, after: Revision, at: int, events: Sequence[bytes], key: str, noted: bool, writer: Writer
    ) -> None:
        try:
            await self._log.archive.wake(self._name)
        except Exception as error:
            writer.set_exception(error)
        else:
            self._archived = False
            self.append(after, at, events, key, noted, writer)

    async def read(self, first: int, count: int) -> list[Entry]:
        while (entries := await self._read_redis(first, count)) is None:
            try:
                archived = await self._log.archive.read(self._name, first, count)
            except UnreadableStream as error:
                raise unreadable(self._name, error.cause) from None
            if archived is not None:
                self._archived = True
                return archived
        self._archived = False
        return entries

    async def _read_redis(self, first: int, count: int) -> list[Entry] | None:
        try:
            rows = await self._database.call("XRANGE", self._key, first, "+", "COUNT", count)
            entries = [Entry(int(id_[:-2]), int(fields[1]), fields[3], fields[5]) for id_, fields in rows]
        except WrongType:
            return None
        except (ValueError, IndexError) as error:
            raise unreadable(self._name, error) from None
        if entries and entries[-1].seq != first + len(entries) - 1:
            raise unreadable(self._name, f"an event is missing between {first} and {entries[-1].seq}")
        if self._database.replicated and entries and entries[-1].revision != self.confirmed:
            if (last := await last_confirmed(self._database, self._log.tasks, self._key)) is not None:
                return [entry for entry in entries if entry.seq <= last]
            if len(entries) < count:
                self.confirmed = entries[-1].revision
        return entries

    def follow(self, follower: Follower) -> None:
        self._subscriptions.subscribe(self._key, _Announcements(self, follower))

    def unfollow(self) -> None:
        self._subscriptions.unsubscribe(self._key)


@dataclass(slots=True)
class _Announcer:
    """Takes the answer to an append that has waited for a replica."""

    stream: RedisStream
    step: Command
    end: Revision
    writer: Writer

    def done(self) -> bool:
        return self.writer.done()

    def set_result(self, stored: object, /) -> None:
        if stored:
            self.stream.announce(self.step, self.end)
        self.writer.set_result(stored)

    def set_exception(self, error: Exception, /) -> None:
        self.writer.set_exception(error)


class _Announcements:
    """Reads a stream's channel. An array is the append script's arguments; anything else is a signal."""

    __slots__ = ("_follower", "_stream")

    def __init__(self, stream: RedisStream, follower: Follower) -> None:
        self._stream = stream
        self._follower = follower

    def hear(self, message: bytes) -> None:
        fields = msgpack.unpackb(message, raw=True)
        if not isinstance(fields, list):
            self._follower.signalled(fields)
            return
        seq, last_at, _, at, key, *events = fields
        after = Revision(int(seq), int(last_at))
        entries = [Entry(after.seq + n + 1, int(at), b"" if n else key, e) for n, e in enumerate(events)]
        self._stream.confirmed = entries[-1].revision
        self._follower.announced(after, entries)

    def resync(self, routine: bool) -> None:
        self._follower.resync(routine)
