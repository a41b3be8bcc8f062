"""Moves streams between Redis and SQL, and reads those that are in SQL.

Redis alone says where a stream is: its key holds either the stream, or a marker with the revision of its end.
So a stream is never taken for missing, and nothing but an archived stream needs SQL.

A row is written before its marker, and the marker replaces the stream only if the end is unchanged. A row is
never deleted, and is overwritten only by a copy that was read after that row was written. So a slow node
cannot put back an older copy, and a marker that a failover brings back still finds its entries.
"""

import logging
import math
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager

from napoleon.eventlog.errors import ArchiveUnavailable, UnreadableStream
from napoleon.eventlog.log import START, Entry, Revision
from napoleon.runtime.errors import StartupError
from napoleon.runtime.tasks import gather
from napoleon.store.redis.database import Database, WrongType
from napoleon.store.redis.errors import Unavailable
from napoleon.store.redis.keys import stream_key
from napoleon.store.redis.scripts import Script, pack_entries

from .driver import SqlError
from .ownership import NO_URL, Ownership
from .packing import can_pack, marked_end, marker, pack, unpack
from .table import Table, driver_for

log = logging.getLogger(__name__)

_MARK, _WAKE = Script(__file__, "archive_mark"), Script(__file__, "archive_wake")
_LOG_SECONDS = 10

Read = Callable[[str], Awaitable[Sequence[Entry]]]


class Archive:
    def __init__(self, database: Database, url: str | None) -> None:
        self._database = database
        self._table = Table(driver_for(url)) if url else None
        self.ownership = Ownership(database, self._table)
        self._failure_logged_at = -math.inf

    @property
    def exists(self) -> bool:
        return self._table is not None

    async def open(self) -> None:
        """Raises `StartupError` if this is not the store's archive."""
        try:
            await self.ownership.check_at_start()
        except Unavailable as error:
            raise StartupError(
                f"cannot use Redis at {self._database.endpoint.label()}: {error.cause}"
            ) from None

    async def close(self) -> None:
        if self._table:
            await self._table.driver.close()

    async def bind(self) -> None:
        """From now on, no node starts on this store without this archive."""
        with self._sql() as table:
            await self.ownership.bind(table)

    async def ping(self) -> None:
        """Raises `ArchiveUnavailable` unless the archive answers."""
        with self._sql() as table:
            if await self.ownership.is_bound():
                await self.ownership.verify(table, bound=True)

    async def end(self, stream: str) -> Revision | None:
        """Where an archived stream ends; None if it is not archived."""
        key = stream_key(stream)
        try:
            value = await self._database.call("GET", key)
        except WrongType:
            # A string only if the stream has been archived since the GET.
            if await self._database.call("TYPE", key) in (b"stream", b"string"):
                return None
            value = b""
        if value is None:
            return None
        if end := marked_end(value):
            return end
        raise UnreadableStream(stream, "its key does not hold a stream")

    async def read(self, stream: str, first: int = 1, count: int | None = None) -> list[Entry] | None:
        """None if the stream is not archived."""
        if (end := await self.end(stream)) is None:
            return None
        last = end.seq if count is None else min(end.seq, first + count - 1)
        with self._sql() as table:
            packed = await table.get(stream)
            try:
                entries = unpack(packed or b"", first, last)
                final = entries[-1:] if first <= last == end.seq else unpack(packed or b"", end.seq, end.seq)
                if final and final[0].revision == end:
                    return entries
                cause = "the archive holds an older or another history of it"
            except ValueError as error:
                cause = f"its row in the archive is damaged: {error}" if packed else "the archive lacks it"
            await self.ownership.verify(table, bound=True)
        if await self.end(stream) != end:
            return None
        raise UnreadableStream(stream, cause)

    async def wake(self, stream: str) -> None:
        """Brings a stream back to Redis, unless somebody else just has."""
        if entries := await self.read(stream):
            end, packed = marker(entries[-1].revision), pack_entries(entries)
            if await self._database.run(_WAKE, [stream_key(stream)], end, packed):
                log.info("woke an archived stream", extra={"stream": stream})

    async def copy(self, streams: Sequence[str], read: Read) -> dict[str, Revision]:
        """Writes what `read` gives to SQL, and gives the end of each stream that was written.

        `read` must look at Redis when it is called, and may give nothing to leave a stream out.
        """
        await self.bind()
        with self._sql() as table:
            versions = await table.versions(streams)
            contents = dict(zip(streams, await gather(map(read, streams)), strict=True))
            # A marker would show readers a step that no replica has yet.
            await gather(self._database.confirm(stream_key(stream)) for stream in streams)
            packed = {stream: pack(entries) for stream, entries in contents.items() if can_pack(entries)}
            return {stream: contents[stream][-1].revision for stream in await table.put(packed, versions)}

    async def move(self, streams: Sequence[str], read: Read, *, absent: bool = False) -> list[str]:
        """Archives the streams that do not change meanwhile, and gives their names.

        With `absent`, they are streams that Redis lacks, and `read` brings them from elsewhere.
        """

        async def mark(stream: str) -> int:
            now = START if absent else ends[stream]
            keys = [stream_key(stream)]
            return int(await self._database.run(_MARK, keys, now.seq, now.at, marker(ends[stream])))

        ends = await self.copy(streams, read)
        return [stream for stream, done in zip(ends, await gather(map(mark, ends)), strict=True) if done]

    @contextmanager
    def _sql(self) -> Iterator[Table]:
        try:
            if self._table is None:
                raise SqlError(NO_URL, lasting=True)
            yield self._table
        except SqlError as error:
            cause = f"{self._table.driver.label}: {error}" if self._table else str(error)
            if time.monotonic() > self._failure_logged_at + _LOG_SECONDS:
                self._failure_logged_at = time.monotonic()
                log.warning("the archive is out of reach", extra={"cause": cause})
            raise ArchiveUnavailable(cause) from None
