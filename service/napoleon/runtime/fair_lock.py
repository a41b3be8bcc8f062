"""Costly work on the loop, done one piece at a time and shared evenly among those who ask for it."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary


class FairLock:
    """Each asker has one place in the common queue, so one who asks a thousand times delays others once."""

    def __init__(self) -> None:
        self._common = asyncio.Lock()
        self._own: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def held_for(self, asker: Hashable) -> AsyncIterator[None]:
        """Leaving never waits, so what was read while holding it is still current afterwards."""
        async with self._own.setdefault(asker, asyncio.Lock()), self._common:
            yield
