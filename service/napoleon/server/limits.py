"""Limits on rates, and on what one address may create. Each node counts for itself."""

import time
from collections import Counter
from typing import Literal

from napoleon.protocol.errors import Refusal

from .addresses import Addresses
from .allowance import Allowance
from .settings import Settings

Creation = Literal["players", "games", "races", "clubs", "exports", "requests"]

PER_ADDRESS: dict[Creation, tuple[float, int]] = {
    # Each a second, and at once.
    "players": (0.5, 500),
    "games": (10, 3000),
    "races": (0.5, 300),
    "clubs": (0.05, 100),
    "exports": (0.05, 100),
    "requests": (200, 5000),
}
CONNECTIONS_PER_ADDRESS = 1000


class Bucket:
    __slots__ = ("_burst", "_counted_at", "_rate", "_tokens")

    def __init__(self, rate: float, burst: int) -> None:
        self._rate, self._burst = rate, burst
        self._tokens = float(burst)
        self._counted_at = time.monotonic()

    def take(self, complaint: str) -> None:
        if self._refill() < 1:
            raise Refusal(
                "rate_limited", complaint, retry_after=round((1 - self._tokens) / self._rate + 0.001, 3)
            )
        self._tokens -= 1

    @property
    def full(self) -> bool:
        return self._refill() >= self._burst

    def _refill(self) -> float:
        now = time.monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._counted_at) * self._rate)
        self._counted_at = now
        return self._tokens


class AddressLimits:
    def __init__(self, settings: Settings) -> None:
        self._enabled = settings.rate_limits
        self.address_of = Addresses(settings.proxy_networks()).of
        self._buckets: dict[tuple[str, Creation], Bucket] = {}
        self._connections: Counter[str] = Counter()
        self._allowances: dict[str, Allowance] = {}

    def spend(self, address: str, what: Creation) -> None:
        if self._enabled:
            if (address, what) not in self._buckets:
                self._buckets[address, what] = Bucket(*PER_ADDRESS[what])
            self._buckets[address, what].take(f"too many new {what} from your address; wait a moment")

    def connect(self, address: str) -> Allowance:
        """Counts a socket, and gives the allowance that all of its address's sockets share."""
        if self._enabled and self._connections[address] >= CONNECTIONS_PER_ADDRESS:
            raise Refusal("rate_limited", "too many connections from your address", retry_after=5)
        self._connections[address] += 1
        return self._allowances.setdefault(address, Allowance(limited=self._enabled))

    def disconnect(self, address: str) -> None:
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]

    async def forget_idle(self) -> None:
        self._buckets = {key: bucket for key, bucket in self._buckets.items() if not bucket.full}
        self._allowances = {
            address: allowance
            for address, allowance in self._allowances.items()
            if not allowance.full or address in self._connections
        }
