"""Who pays for the rows that a request reads."""

from collections.abc import Awaitable, Callable, Hashable

from .limits import AddressLimits, Bucket

FREE_ROWS = 100
"""A read of this many counts only as a request, so that an ordinary page is never refused for its size."""


class Reader:
    """Pays for one request. Only its first large read can be refused, so that no work is wasted."""

    def __init__(self, limits: AddressLimits, address: str, find_player: Callable[[], Awaitable[str | None]]):
        self._limits = limits
        self._address = address
        self._find_player: Callable[[], Awaitable[str | None]] | None = find_player
        self._player: str | None = None
        self._bucket: Bucket | None = None

    async def pay(self, rows: int) -> Hashable:
        if self._find_player:
            self._player, self._find_player = await self._find_player(), None
        if self._bucket:
            self._bucket.left -= rows
        elif rows > FREE_ROWS:
            self._bucket = self._limits.spend(self._address, "rows", self._player, rows)
        return self._player or self._address
