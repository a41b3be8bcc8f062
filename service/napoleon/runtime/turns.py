"""Large reads. Each is charged by its rows, shared by those who ask at once, and done in small slices.

Only one slice on a node is under way at a time, so a move waits for one slice at most.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Iterable
from contextvars import ContextVar
from functools import partial
from typing import Protocol, TypeVar
from weakref import WeakValueDictionary

from .coalescing import Coalescer
from .fair_lock import FairLock
from .tasks import gather

T = TypeVar("T")
Row = TypeVar("Row")

SLICE = 25
_PATIENCE_SECONDS = 0.05
"""A slice that takes longer is waiting for a slow shard or archive, and no longer holds up the next."""


class Payer(Protocol):
    async def pay(self, rows: int) -> Hashable:
        """Charges for the rows or refuses, and gives a key that tells this asker from others."""


PAYER: ContextVar[Payer | None] = ContextVar("payer", default=None)
"""Pays for the present request's reads. The node's own work has none."""


async def charge(rows: int) -> Hashable:
    payer = PAYER.get()
    return await payer.pay(rows) if payer else asyncio.current_task()


class Turns:
    def __init__(self) -> None:
        self.files = FairLock()
        """Held while a file is built in memory, so that there is one at a time."""
        self._slice = asyncio.Lock()
        self._askers: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._shared: WeakValueDictionary[Hashable, Coalescer] = WeakValueDictionary()

    async def map(self, read: Callable[[Row], Awaitable[T]], rows: Iterable[Row]) -> list[T]:
        """Reads each row. A short list is read at once, for nothing."""
        rows = list(rows)
        if len(rows) <= SLICE:
            return await gather(map(read, rows))
        results: list[T] = []
        async with await self._place(len(rows)):
            for start in range(0, len(rows), SLICE):
                results += await self._take(partial(gather, map(read, rows[start : start + SLICE])))
        return results

    async def run(self, rows: int, read: Callable[[], Awaitable[T]]) -> T:
        """Runs one call that reads `rows` rows, as a single slice."""
        if rows <= SLICE:
            return await read()
        async with await self._place(rows):
            return await self._take(read)

    async def shared(self, key: Hashable, read: Callable[[], Awaitable[T]]) -> T:
        """Gives the result of a read with this key that began after the call, so it is never stale."""
        return await self._shared.setdefault(key, Coalescer()).run(read)

    async def _place(self, rows: int) -> asyncio.Lock:
        """Each asker has one read under way, so the rest hold no memory and delay nobody else."""
        return self._askers.setdefault(await charge(rows), asyncio.Lock())

    async def _take(self, read: Callable[[], Awaitable[T]]) -> T:
        async def paid_for() -> T:
            PAYER.set(None)
            return await read()

        async with self._slice:
            task = asyncio.create_task(paid_for())
            try:
                await asyncio.wait([task], timeout=_PATIENCE_SECONDS)
            except asyncio.CancelledError:
                task.cancel()
                raise
        return await task
