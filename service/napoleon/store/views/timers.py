"""Deadlines that any node may act on. They are views, so they outlive the node that set them."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

from napoleon.eventlog.errors import ArchiveUnavailable, UnreadableStream
from napoleon.runtime.clock import Clock
from napoleon.runtime.parking import Parked
from napoleon.runtime.tasks import gather

from .index import Index
from .views import Views

_BATCH = 200
_POLL_MS = 3000
"""How soon a node learns of another node's timer. It learns of its own at once."""


class Timers:
    """Acting on a timer must be idempotent: several nodes may do it, and a timer may be out of date."""

    def __init__(self, views: Views, name: str, clock: Clock, act: Callable[[str], Awaitable[None]]) -> None:
        self._index = Index(views, name, "due")
        self._clock = clock
        self._act = act
        self._parked = Parked()
        self._awaiting_archive = Parked(_POLL_MS / 1000)
        self._sooner = asyncio.Event()

    async def set(self, id_: str, at: int) -> None:
        await self._index.add({f"{id_}@{at}": at})
        if at < self._clock() + _POLL_MS:
            self._sooner.set()

    async def cancel(self, id_: str, at: int) -> None:
        await self._index.remove(f"{id_}@{at}")

    async def fire_due(self) -> int | None:
        """Acts on all that is due, and gives the time of the next timer."""
        skipped, size = 0, 1
        while timers := await self._index.lowest(skipped, size):
            now = self._clock()
            if timers[0][1] > now:
                return timers[0][1]
            due = [timer for timer, at in timers if at <= now]
            await gather(self._fire(timer) for timer in due if not self._is_parked(timer))
            skipped, size = skipped + sum(map(self._is_parked, due)), _BATCH
        return None

    async def fire_and_wait(self) -> None:
        self._sooner.clear()
        upcoming = await self.fire_due()
        wait = _POLL_MS if upcoming is None else min(_POLL_MS, upcoming - self._clock())
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(wait / 1000):
                await self._sooner.wait()

    def _is_parked(self, timer: str) -> bool:
        return timer in self._parked or timer in self._awaiting_archive

    async def _fire(self, timer: str) -> None:
        try:
            await self._act(timer.partition("@")[0])
        except UnreadableStream:
            self._parked.add(timer)
        except ArchiveUnavailable:
            self._awaiting_archive.add(timer)
        else:
            await self._index.remove(timer)
