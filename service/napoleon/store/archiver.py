"""Finds the streams that have long been quiet, and archives them."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from napoleon.eventlog.errors import UnreadableStream
from napoleon.eventlog.log import Entry
from napoleon.runtime.clock import SECOND, Clock
from napoleon.runtime.tasks import gather

from .archive.archive import Archive
from .embedded.compaction import Compaction
from .log.inventory import Inventory
from .redis.capacity import memory_in_use
from .redis.database import Database
from .redis.keys import stream_name
from .redis.lease import Lease

log = logging.getLogger(__name__)

_POLL_SECONDS = 2
NEARLY_FULL = 0.75
_ROOMY = 0.6
_WORTH_COMPACTING = 0.75
_LEAST_IDLE_SECONDS = 5
_PERIOD_SECONDS = 0.25, 3600
_BATCH = 16
_BATCH_SECONDS = 0.03
_REST = 19
"""While people play, each batch is followed by a rest this many times as long."""


def _period(after: float) -> float:
    """The time between passes."""
    return min(max(after / 4, _PERIOD_SECONDS[0]), _PERIOD_SECONDS[1])


def poll_seconds(after: float) -> float:
    return min(_period(after), _POLL_SECONDS)


class Archiver:
    def __init__(
        self,
        database: Database,
        archive: Archive,
        clock: Clock,
        may_leave: Callable[[str], bool],
        compaction: Compaction,
    ) -> None:
        self._database = database
        self._archive = archive
        self._compaction = compaction
        self._inventory = Inventory(database, archive)
        self._clock = clock
        self._may_leave = may_leave
        self._next_pass = self._next_early_pass = time.monotonic() + _POLL_SECONDS / 2

    async def archive_quiet(self, idle: float, *, hurry: bool = False) -> AsyncIterator[int]:
        """One pass over Redis, for streams without an event in `idle` seconds. Yields counts as it goes."""
        newest = self._clock() - idle * SECOND

        async def is_quiet(stream: str) -> bool:
            with suppress(UnreadableStream):
                return (await self._inventory.end(stream)).at <= newest
            return False

        async def read(stream: str) -> list[Entry]:
            with suppress(UnreadableStream):
                entries = await self._inventory.entries_in_redis(stream)
                if entries and entries[-1].at <= newest:
                    return entries
            return []

        rests = _Rests(self._database, 1 if hurry else _REST)
        await rests.take()
        async for keys in self._database.scan("nap:{??}:*", "stream"):
            streams = [name for key in keys if (name := stream_name(key)) and self._may_leave(name)]
            flags = await gather(map(is_quiet, streams))
            quiet = [stream for stream, flag in zip(streams, flags, strict=True) if flag]
            for start in range(0, len(quiet) or 1, _BATCH):
                batch = quiet[start : start + _BATCH]
                yield len(await self._archive.move(batch, read)) if batch else 0
                await rests.take()

    async def run_when_due(self, after: float) -> None:
        """For a node to call every `poll_seconds(after)`. `after` is how long a stream stays quiet first."""
        began = time.monotonic()
        in_use = await memory_in_use(self._database)
        if began >= self._next_early_pass and in_use >= NEARLY_FULL:
            if count := await self._make_room(after):
                log.warning("memory is nearly full, so streams were archived early", extra={"streams": count})
            else:
                # Memory is full of what cannot leave, so looking again and again would only slow play.
                self._next_early_pass = began + _REST * (time.monotonic() - began)
        elif began >= self._next_pass:
            self._next_pass = began + _period(after)
            if count := await self.pass_if_allowed(after):
                log.info("archived quiet streams", extra={"streams": count})
                if await memory_in_use(self._database) < in_use * _WORTH_COMPACTING:
                    await self._compaction.run()

    async def pass_if_allowed(self, after: float) -> int:
        """Does nothing if another node has just made a pass."""
        # The lease is shorter than a period, so that it has run out by the next pass.
        lease = Lease(self._database, f"archive:{after:g}", 0.9 * _period(after))
        if not await lease.take():
            return 0
        async with lease.kept(release=False):
            return sum([moved async for moved in self.archive_quiet(after)])

    async def _make_room(self, idle: float) -> int:
        """Takes ever more recent streams until there is room, and says how many."""
        lease, count = Lease(self._database, "archive:early", _POLL_SECONDS), 0
        if not await lease.take():
            return 0
        async with lease.kept():
            while True:
                async for moved in self.archive_quiet(idle, hurry=True):
                    count += moved
                    if moved and await memory_in_use(self._database) < _ROOMY:
                        return count
                if idle <= _LEAST_IDLE_SECONDS:
                    return count
                idle = max(idle / 10, _LEAST_IDLE_SECONDS)


class _Rests:
    """Holds work to a share of the time while any node stores events. Otherwise it runs flat out."""

    def __init__(self, database: Database, ratio: float) -> None:
        self._database = database
        self._ratio = ratio
        self._appends: list[str | None] | None = None
        self._working_since = time.monotonic()

    async def take(self) -> None:
        reports = await gather(
            self._database.info(shard, "commandstats") for shard in self._database.primaries
        )
        before, self._appends = self._appends, [report.get("cmdstat_xadd") for report in reports]
        if before not in (None, self._appends):
            # Capped, because on a busy node most of a batch's time is spent waiting its turn.
            await asyncio.sleep(min(time.monotonic() - self._working_since, _BATCH_SECONDS) * self._ratio)
        self._working_since = time.monotonic()
