"""The store as a whole, for the host's tools: listing its keys, and copying streams out and in."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from redis.crc import REDIS_CLUSTER_HASH_SLOTS
from redis.exceptions import ResponseError

from napoleon.eventlog.errors import UnreadableStream
from napoleon.eventlog.log import START, Entry, Revision
from napoleon.store.archive.archive import Archive
from napoleon.store.redis.database import Database, WrongType
from napoleon.store.redis.errors import Unavailable
from napoleon.store.redis.keys import stream_key, stream_name
from napoleon.store.redis.scripts import Script, pack_entries

_RESTORE = Script(__file__, "restore")
_PAGE = 1000
_SCAN_TRIES = 10
_FIELDS = [b"at", b"key", b"event"]


async def all_keys(database: Database, pattern: str) -> set[str]:
    """Every key that matches `pattern` after its partition's prefix, and that existed when this was called.

    A key whose slot moves to a shard that has been scanned would be missed, so such a scan is made again.
    """
    try:
        for _ in range(_SCAN_TRIES):
            if (before := await _layout(database)) is not None:
                keys = {key async for batch in database.scan(f"nap:{{??}}:{pattern}") for key in batch}
                if await _layout(database) == before:
                    return keys
            await asyncio.sleep(0.5)
    except ResponseError as error:
        raise Unavailable(database.endpoint.explain(error)) from None
    raise Unavailable("the cluster is moving slots; wait until it has finished")


async def _layout(database: Database) -> set[tuple[bytes, ...]] | None:
    """Each shard's epoch and slots, in its own words; None while a slot is on its way."""
    if database.primaries == {None}:
        return set()
    layout, slots = set(), 0
    for address in database.primaries:
        lines = (await database.ask(address, "CLUSTER", "NODES")).splitlines()
        fields = next(line for line in lines if b"myself" in line).split()
        for span in fields[8:]:
            if span.startswith(b"["):
                return None
            first, _, last = span.partition(b"-")
            slots += int(last or first) - int(first) + 1
        layout.add((fields[0], fields[6], *fields[8:]))
    # Too few means a new shard that this connection has yet to hear of.
    return layout if slots == REDIS_CLUSTER_HASH_SLOTS else None


class Inventory:
    """Streams as they are stored, whether in Redis or in the archive."""

    def __init__(self, database: Database, archive: Archive) -> None:
        self._database = database
        self._archive = archive

    async def names(self, kind: str | None = None) -> list[str]:
        """The streams of one kind, or of all, in order."""
        keys = await all_keys(self._database, f"{kind}:*" if kind else "*")
        return sorted({name for key in keys if (name := stream_name(key))})

    async def end(self, stream: str) -> Revision:
        """`START` if there is no such stream."""
        while (last := await self._range(stream, "XREVRANGE", "+", "-", 1)) is None:
            if end := await self._archive.end(stream):
                return end
        return last[0].revision if last else START

    async def entries(self, stream: str) -> list[Entry]:
        """All that a stream holds, even if it has gaps or does not fold."""
        while (entries := await self.entries_in_redis(stream)) is None:
            if archived := await self._archive.read(stream):
                return archived
        return entries

    async def entries_in_redis(self, stream: str) -> list[Entry] | None:
        """None if its key holds something else, such as the marker of an archived stream.

        Reading goes on until a page is short. That page held the stream's end, so no step is cut in two.
        """
        entries: list[Entry] = []
        start = "-"
        while (page := await self._range(stream, "XRANGE", start, "+", _PAGE)) is not None:
            entries += page
            if len(page) < _PAGE:
                return entries
            start = f"({page[-1].seq}-0"
        return None

    async def put(self, stream: str, length: int, entries: Sequence[Entry], *, replace: bool = False) -> bool:
        """Adds to a stream, or replaces it, in one step. False if it does not hold `length` entries."""
        packed = pack_entries(entries)
        while True:
            with suppress(WrongType):
                keys = [stream_key(stream)]
                return bool(await self._database.run(_RESTORE, keys, length, int(replace), packed))
            if (await self.end(stream)).seq != length:
                return False
            await self._archive.wake(stream)

    async def rewrite(self, stream: str, change: Callable[[list[Entry]], list[Entry]]) -> None:
        """Erases something from a stream of a kind that is never archived. Leaving no entry removes it.

        `change` must keep each entry's `seq` and `at`, and leave its own result as it is. Nodes that have the
        stream cached are not told.
        """
        while True:
            entries = await self.entries(stream)
            # An earlier try may have done the erasing, without a replica having it.
            await self._database.confirm(stream_key(stream))
            if not entries or (changed := change(entries)) == entries:
                return
            await self.put(stream, len(entries), changed, replace=True)

    async def _range(self, stream: str, command: str, start: str, end: str, count: int) -> list[Entry] | None:
        try:
            rows = await self._database.call(command, stream_key(stream), start, end, "COUNT", count)
        except WrongType:
            return None
        for id_, fields in rows:
            if not (id_.endswith(b"-0") and fields[::2] == _FIELDS and fields[1].isdigit()):
                raise UnreadableStream(stream, f"entry {id_.decode()} is not an event")
        return [Entry(int(id_[:-2]), int(fields[1]), fields[3], fields[5]) for id_, fields in rows]
