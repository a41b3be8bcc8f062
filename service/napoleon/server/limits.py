"""Limits on rates, and on what one address may use. Each node counts for itself.

An address's buckets are common to everyone there, so one neighbour can empty them. Each player therefore
also has small buckets of their own, which pay when the common ones cannot.
"""

import asyncio
import math
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from typing import Literal

from aiohttp import web

from napoleon.runtime.errors import Refusal

from .addresses import Addresses
from .settings import Settings

Limited = Literal["players", "games", "races", "clubs", "exports", "reports", "requests", "bytes", "rows"]

PER_ADDRESS: dict[Limited, tuple[float, int]] = {
    # How many an address gains each second, and the most that it can save up.
    "players": (0.5, 500),
    "games": (10, 3000),
    "races": (0.5, 300),
    "clubs": (0.05, 100),
    "exports": (0.05, 100),
    "reports": (1 / 600, 30),
    "requests": (200, 5000),
    "bytes": (60_000_000 / 3600, 60_000_000),
    "rows": (2000, 50_000),
}
PER_PLAYER: dict[Limited, tuple[float, int]] = {
    "games": (1 / 20, 15),
    "races": (1 / 120, 3),
    "clubs": (1 / 3600, 1),
    "exports": (1 / 3600, 1),
    "requests": (2, 200),
    "bytes": (200, 60_000),
    "rows": (50, 5000),
}
PLAYERS_PER_ADDRESS = 1000
"""How many players at an address may have a bucket of their own, so that making guests gains little."""
CONNECTIONS_PER_ADDRESS = 1000
EVENT_BYTES, REQUEST_BYTES = 100, 4000
"""Estimates of what is stored: for an event of a game, and for any other request, such as a deal."""
_COMPLAINTS = {"bytes": "your address has stored too much", "rows": "your address has read too much"}
_LONGEST_WAIT_SECONDS = 8


class Bucket:
    """A token bucket. A cost that is known only afterwards is subtracted from `left`, even below zero."""

    __slots__ = ("_burst", "_counted_at", "_rate", "left")

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self.left = self._burst = float(burst)
        self._counted_at = time.monotonic()

    def take(self, complaint: str, cost: float = 1) -> None:
        if wait := self.seconds_until(cost):
            raise Refusal("rate_limited", complaint, retry_after=round(wait + 0.001, 3))
        self.left -= cost

    def seconds_until(self, cost: float) -> float:
        return max(0, (cost - self.refill()) / self._rate)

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
        self._own: defaultdict[tuple[str, Limited], dict[str, Bucket]] = defaultdict(dict)
        self._sockets: Counter[str] = Counter()
        self._connections: Counter[str] = Counter()
        self.player_of: Callable[[web.Request], Awaitable[str | None]] = lambda _: asyncio.sleep(0)
        """Gives the player whose valid token a request bears. The feature that knows tokens sets it."""

    def bucket(self, address: str, what: Limited) -> Bucket:
        if not self._enabled:
            return UNLIMITED
        return self._buckets.setdefault((address, what), Bucket(*PER_ADDRESS[what]))

    def spend(self, address: str, what: Limited, player: str | None = None, cost: float = 1) -> Bucket:
        """Gives the bucket that paid: the address's, or else the player's own."""
        bucket = self.bucket(address, what)
        if player and bucket.refill() < cost:
            shares = self._own[address, what]
            if player not in shares and len(shares) < PLAYERS_PER_ADDRESS:
                shares[player] = Bucket(*PER_PLAYER[what])
            if player in shares and shares[player].refill() >= cost:
                bucket = shares[player]
        bucket.take(f"{_COMPLAINTS.get(what, f'too many new {what} from your address')}; wait a moment", cost)
        return bucket

    async def spend_request(self, request: web.Request) -> None:
        address = self.address_of(request)
        exhausted = self.bucket(address, "requests").refill() < 1
        self.spend(address, "requests", await self.player_of(request) if exhausted else None)

    async def admit_player(self, address: str, *, newcomer: bool) -> None:
        """A newcomer waits in line. If refused, they would lose each retry to a program that asks faster."""
        bucket = self.bucket(address, "players")
        if newcomer and 0 < (wait := bucket.seconds_until(1)) <= _LONGEST_WAIT_SECONDS:
            bucket.left -= 1
            await asyncio.sleep(wait)
        else:
            self.spend(address, "players")

    def has_room(self, address: str) -> bool:
        return not self._enabled or self._sockets[address] < CONNECTIONS_PER_ADDRESS

    def count_socket(self, address: str, change: int) -> None:
        self._sockets[address] += change

    def connect(self, address: str) -> None:
        """Counts a request that may stay open. Sockets count against it, but it keeps no socket out."""
        if self._enabled and self._sockets[address] + self._connections[address] >= CONNECTIONS_PER_ADDRESS:
            raise too_many_connections()
        self._connections[address] += 1

    def disconnect(self, address: str) -> None:
        self._connections[address] -= 1

    async def forget_idle(self) -> None:
        """Drops the buckets that are full again, but for those that an open socket still refers to."""
        self._sockets, self._connections = +self._sockets, +self._connections
        self._buckets = {
            key: bucket for key, bucket in self._buckets.items() if not bucket.full or key[0] in self._sockets
        }
        for key, shares in list(self._own.items()):
            self._own[key] = {player: bucket for player, bucket in shares.items() if not bucket.full}
            if not self._own[key]:
                del self._own[key]


def too_many_connections() -> Refusal:
    return Refusal("rate_limited", "too many connections from your address", retry_after=5)
