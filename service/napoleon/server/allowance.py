"""What one address may still store. Sizes are estimates, so that counting a move is one subtraction."""

import math
from time import monotonic

from napoleon.protocol.errors import Refusal

BYTES_AN_HOUR = 60_000_000
"""An address begins with this much, and regains as much in an hour."""
EVENT_BYTES = 100
"""An event of a game, with its key."""
REQUEST_BYTES = 4000
"""Any other request that stores: a deal with its place in a history, a name with its claims, a hint."""


class Allowance:
    """`left` may fall below zero, since a command's size is known only once it is stored."""

    __slots__ = ("_counted_at", "_most", "left")

    def __init__(self, *, limited: bool = True) -> None:
        self.left = self._most = float(BYTES_AN_HOUR) if limited else math.inf
        self._counted_at = monotonic()

    def require(self) -> None:
        if self.left <= 0 and self.refill() <= 0:
            wait = (REQUEST_BYTES - self.left) / BYTES_AN_HOUR * 3600
            raise Refusal(
                "rate_limited", "your address has stored too much; wait a moment", retry_after=round(wait, 3)
            )

    def spend(self, size: int) -> None:
        self.require()
        self.left -= size

    def refill(self) -> float:
        """Call this every minute too, or a long rest would be credited after the spending that follows it."""
        now = monotonic()
        self.left = min(self._most, self.left + (now - self._counted_at) * BYTES_AN_HOUR / 3600)
        self._counted_at = now
        return self.left

    @property
    def full(self) -> bool:
        return self.refill() >= self._most
