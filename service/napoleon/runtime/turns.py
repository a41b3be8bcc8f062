"""Costly work on the loop, done one piece at a time and shared evenly among those who ask for it."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary


class Turns:
    """Each asker has one place in the common queue, so one who asks a thousand times delays others once."""

    def __init__(self) -> None:
        self._common = asyncio.Lock()
        self._own: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def take(self, asker: Hashable) -> AsyncIterator[None]:
        """Leaving never waits, so what was read during a turn is still current after it."""
        async with self._own.setdefault(asker, asyncio.Lock()), self._common:
            yield
