"""Work that many ask for at once, done once for all of them."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, cast

T = TypeVar("T")


class Coalescer:
    """Runs one piece of work at a time. Each caller is served by a run that began after it asked."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._begun = self._completed = 0
        self._result: Any = None

    async def run(self, work: Callable[[], Awaitable[T]]) -> T:
        asked_after = self._begun
        async with self._lock:
            if self._completed <= asked_after:
                self._begun += 1
                self._result = await work()
                self._completed = self._begun
            return cast(T, self._result)
