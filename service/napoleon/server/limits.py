"""Limits on rates, and on what one address may create. Each node counts for itself."""

import math
import time
from collections import Counter
from typing import Literal

from napoleon.protocol.errors import Refusal

from .addresses import Addresses
from .settings import Settings

Limited = Literal["players", "games", "races", "clubs", "exports", "requests", "bytes"]

PER_ADDRESS: dict[Limited, tuple[float, int]] = {
    # Each a second, and at once.
    "players": (0.5, 500),
    "games": (10, 3000),
    "races": (0.5, 300),
    "clubs": (0.05, 100),
    "exports": (0.05, 100),
    "requests": (200, 5000),
    "bytes": (60_000_000 / 3600, 60_000_000),
}
CONNECTIONS_PER_ADDRESS = 1000
EVENT_BYTES, REQUEST_BYTES = 100, 4000
"""Estimates of what is stored: for an event of a game, and for any other request, such as a deal."""
TOO_MUCH_STORED = "your address has stored too much; wait a moment"


class Bucket:
    """A token bucket. A cost that is known only afterwards is subtracted from `left`, even below zero."""

    __slots__ = ("_burst", "_counted_at", "_rate", "left")

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self.left = self._burst = float(burst)
        self._counted_at = time.monotonic()

    def take(self, complaint: str, cost: float = 1) -> None:
        if self.refill() < cost:
            wait = round((cost - self.left) / self._rate + 0.001, 3)
            raise Refusal("rate_limited", complaint, retry_after=wait)
        self.left -= cost

    def refill(self) -> float:
        now = time.monotonic()
        self.left = min(self._burst, self.left + (now - self._counted_at) * self._rate)
        self._counted_at = now
        return self.left

    @property
    def full(self) -> bool:
        return self.refill() >= self._burst


UNLIMITED = Bucket(1, math.inf)


class AddressLimits:
    def __init__(self, settings: Settings) -> None:
        self._enabled = settings.rate_limits
        self.address_of = Addresses(settings.proxy_networks()).of
        self._buckets: dict[tuple[str, Limited], Bucket] = {}
        self._connections: Counter[str] = Counter()

    def bucket(self, address: str, what: Limited) -> Bucket:
        if not self._enabled:
            return UNLIMITED
        return self._buckets.setdefault((address, what), Bucket(*PER_ADDRESS[what]))

    def spend(self, address: str, what: Limited, cost: float = 1) -> None:
        self.bucket(address, what).take(f"too many new {what} from your address; wait a moment", cost)

    def connect(self, address: str) -> None:
        if self._enabled and self._connections[address] >= CONNECTIONS_PER_ADDRESS:
            raise Refusal("rate_limited", "too many connections from your address", retry_after=5)
        self._connections[address] += 1

    def disconnect(self, address: str) -> None:
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]

    async def forget_idle(self) -> None:
        """Sockets hold their address's buckets, so those stay. Asking `full` refills them."""
        self._buckets = {
            key: bucket
            for key, bucket in self._buckets.items()
            if not bucket.full or key[0] in self._connections
        }
