"""Carries news from the append script to the projections, whichever node survives to do it."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from napoleon.runtime.histogram import Histogram
from napoleon.runtime.tasks import Tasks, gather, report

from .database import Database
from .errors import UnreadableStream
from .keys import PARTITIONS, outbox_key, stream_name

_BATCH = 100


class Outbox:
    """A note names a stream, and is deleted only once that stream has been projected.

    So a stream may be projected twice, or by two nodes at once: projections must be idempotent.
    """

    def __init__(self, database: Database, tasks: Tasks, project: Callable[[str], Awaitable[None]]) -> None:
        self._database = database
        self._tasks = tasks
        self._project = project
        self._draining: dict[int, asyncio.Task[None]] = {}
        self._again: set[int] = set()
        self.lag = Histogram()

    def nudge(self, partition: int) -> None:
        """Drains a partition now, without waiting for the next sweep."""
        self._again.add(partition)
        if partition not in self._draining:
            self._draining[partition] = self._tasks.spawn(self._drain(partition))

    async def settle(self, timeout: float | None = 1) -> None:
        """Waits for the drains under way, so that a client reads what it has just caused."""
        if self._draining:
            await asyncio.wait(self._draining.values(), timeout=timeout)

    async def sweep(self) -> int:
        """Takes up notes that another node left behind, and says how many there were."""
        sizes = await asyncio.gather(
            *(self._database.call("XLEN", outbox_key(n)) for n in range(PARTITIONS)), return_exceptions=True
        )
        # One shard that is down must not hold up the others.
        waiting = {n: size for n, size in enumerate(sizes) if isinstance(size, int) and size}
        for partition in waiting:
            self.nudge(partition)
        await self.settle(None)
        return sum(waiting.values())

    async def _drain(self, partition: int) -> None:
        key = outbox_key(partition)
        try:
            while partition in self._again:
                self._again.discard(partition)
                start = b"-"
                while True:
                    notes = await self._database.call("XRANGE", key, start, "+", "COUNT", _BATCH)
                    by_stream: dict[bytes, list[bytes]] = {}
                    for note_id, (_, stream_key) in notes:
                        by_stream.setdefault(stream_key, []).append(note_id)
                    await gather(self._handle(key, stream, ids) for stream, ids in by_stream.items())
                    if len(notes) < _BATCH:
                        break
                    start = b"(" + notes[-1][0]
        finally:
            del self._draining[partition]

    async def _handle(self, outbox: str, stream_key: bytes, note_ids: list[bytes]) -> None:
        try:
            if stream := stream_name(stream_key.decode()):
                await self._project(stream)
        except UnreadableStream:
            pass  # Logged already, and trying again would not help.
        except Exception as error:
            report(error)
            return
        await self._database.call("XDEL", outbox, *note_ids)
        self.lag.observe(max(0, time.time() - int(note_ids[0].partition(b"-")[0]) / 1000))
