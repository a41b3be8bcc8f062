"""Carries news from the append script to the projections, whichever node survives to do it."""

import asyncio
import time
from collections.abc import AsyncIterator

from redis.exceptions import ResponseError

from napoleon.eventlog.log import Handle
from napoleon.runtime.tasks import gather, report
from napoleon.store.redis.database import Database
from napoleon.store.redis.keys import PARTITIONS, outbox_key, partition, stream_key, stream_name

from .unconfirmed import confirm_last_step

_BATCH = 100
_KEYS = tuple(map(outbox_key, range(PARTITIONS)))


class RedisOutbox:
    """Each partition has a Redis stream of notes, in the same slot as the streams that they name."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._reads_all_at_once = database.primaries == {None}

    async def delete(self, stream: str, note: object) -> None:
        # While a slot moves, an append gives no id for its note, which is then left to the sweep.
        if isinstance(note, bytes):
            await self._delete(_KEYS[partition(stream)], note)

    async def sweep(self, handle: Handle) -> int:
        async def drain(key: str) -> int:
            count = 0
            async for notes in self._notes(key):
                count += sum(await gather(self._handle(key, *each, handle) for each in notes.items()))
            return count

        return sum(await gather(map(drain, await self._occupied())))

    async def _occupied(self) -> list[str]:
        database = self._database
        if self._reads_all_at_once:
            try:
                found = await database.ask(None, "XREAD", "COUNT", 1, "STREAMS", *_KEYS, *["0"] * PARTITIONS)
                return [key.decode() for key, _ in found or ()]
            except ResponseError as error:
                # A proxy before several shards passes for one server, until a command spans them.
                if "slot" not in str(error).lower():
                    raise
                self._reads_all_at_once = False
        # A cluster takes one slot a command. A shard that is down must not hold up the others.
        sizes = await asyncio.gather(*(database.call("XLEN", key) for key in _KEYS), return_exceptions=True)
        return [key for key, size in zip(_KEYS, sizes, strict=True) if isinstance(size, int) and size]

    async def _notes(self, key: str) -> AsyncIterator[dict[str, list[bytes]]]:
        """The ids of the notes, by stream, some at a time."""
        start = b"-"
        while start:
            rows = await self._database.call("XRANGE", key, start, "+", "COUNT", _BATCH)
            notes: dict[str, list[bytes]] = {}
            for id_, (_, named) in rows:
                notes.setdefault(stream_name(named.decode()) or "", []).append(id_)
            yield notes
            start = b"(" + rows[-1][0] if len(rows) == _BATCH else b""

    async def _handle(self, key: str, stream: str, ids: list[bytes], handle: Handle) -> int:
        age = max(0, time.time() - int(ids[0].partition(b"-")[0]) / 1000)
        try:
            await confirm_last_step(self._database, stream_key(stream))
            return await self._delete(key, *ids) if await handle(stream, age) else 0
        except Exception as error:
            report(error)
            return 0

    async def _delete(self, key: str, *ids: bytes) -> int:
        """A note that a failover brings back is only handled again, so this awaits no replica."""
        await self._database.send_unconfirmed(key, ("XDEL", key, *ids))
        return len(ids)
