"""A fair lock that costs next to nothing when it is free. `asyncio.Lock` runs three coroutines even then."""

import asyncio
from collections import deque


class Turn:
    __slots__ = ("_waiting", "taken")

    def __init__(self) -> None:
        self.taken = False
        self._waiting: deque[asyncio.Future[None]] | None = None

    def take(self) -> bool:
        """Takes the turn if it is free. Otherwise, `wait`."""
        if self.taken:
            return False
        self.taken = True
        return True

    async def wait(self) -> None:
        handed = asyncio.get_running_loop().create_future()
        if self._waiting is None:
            self._waiting = deque()
        self._waiting.append(handed)
        try:
            await handed
        except asyncio.CancelledError:
            if not handed.cancelled():
                self.release()  # It was handed over just as its taker was cancelled.
            raise

    def release(self) -> None:
        while self._waiting:
            handed = self._waiting.popleft()
            if not handed.done():
                handed.set_result(None)
                return
        self.taken = False

    async def __aenter__(self) -> None:
        if not self.take():
            await self.wait()

    async def __aexit__(self, *_: object) -> None:
        self.release()
