"""Deadlines that any node may act on. They are a projection, so they outlive the node that set them."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

from napoleon.runtime.clock import Clock
from napoleon.runtime.tasks import gather
from napoleon.store.database import Database
from napoleon.store.errors import UnreadableStream
from napoleon.store.index import Index

_BATCH = 200
_POLL_MS = 500


class Timers:
    """Acting on a timer must be idempotent: several nodes may do it, and a timer may be out of date."""

    def __init__(
        self, database: Database, kind: str, clock: Clock, act: Callable[[str], Awaitable[None]]
    ) -> None:
        self._index = Index(database, f"timers:{kind}", "due")
        self._clock = clock
        self._act = act

    async def set(self, id_: str, at: int) -> None:
        await self._index.add({f"{id_}@{at}": at})

    async def cancel(self, id_: str, at: int) -> None:
        await self._index.remove(f"{id_}@{at}")

    async def fire_due(self) -> int | None:
        """Acts on all that is due, and gives the time of the next timer."""
        while first := await self._index.lowest(1):
            now = self._clock()
            if first[0][1] > now:
                return first[0][1]
            await gather(self._fire(timer) for timer, at in await self._index.lowest(_BATCH) if at <= now)
        return None

    async def fire_and_wait(self) -> None:
        upcoming = await self.fire_due()
        wait = _POLL_MS if upcoming is None else min(_POLL_MS, upcoming - self._clock())
        await asyncio.sleep(wait / 1000)

    async def _fire(self, timer: str) -> None:
        # An unreadable stream is logged already, and must not hold up the timers behind it.
        with contextlib.suppress(UnreadableStream):
            await self._act(timer.partition("@")[0])
        await self._index.remove(timer)
