"""Waiting for new results. However many wait on a node, it asks Redis one short question a second."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from .index import Endings, ResultsIndex

_POLL_SECONDS = 1
"""How soon a node learns of another node's result. It learns of its own at once."""
_CHECK_SECONDS = 0.25


class Arrivals:
    def __init__(self, index: ResultsIndex) -> None:
        self.next = asyncio.Event()
        """Is set, and replaced, when there may be a new result. Take it before reading."""
        self._index = index
        self._additions: int | None = None
        self._end: str | None = None
        """A cursor that nothing followed when there were that many."""
        self._polled_at = 0.0

    def announce(self) -> None:
        self.next.set()
        self.next, self._end = asyncio.Event(), None

    async def after(self, cursor: str, limit: int) -> Endings:
        """As the index gives them, but with less work for a reader who has seen them all."""
        if cursor == self._end:
            await self._poll()
            if cursor == self._end:
                return Endings([], cursor, False, 0)
        page = await self._index.after(cursor, limit)
        self._note(page.additions)
        if not page.more:
            self._end = page.cursor
        return page

    async def wait(self, arrival: asyncio.Event, deadline: float, wanted: Callable[[], bool]) -> bool:
        """Whether `arrival` came before the deadline, and while it was still wanted."""
        while not arrival.is_set():
            if (left := deadline - monotonic()) <= 0 or not wanted():
                return False
            if monotonic() >= self._polled_at + _POLL_SECONDS:
                await self._poll()
            with suppress(TimeoutError):
                async with asyncio.timeout(min(left, _CHECK_SECONDS)):
                    await arrival.wait()
        return True

    async def _poll(self) -> None:
        self._polled_at = monotonic()
        self._note(await self._index.additions())

    def _note(self, additions: int) -> None:
        if additions != self._additions:
            self._additions = additions
            self.announce()
