"""Which games are being played and how many watch them. Both are shared once a second, never on a move."""

import time
from dataclasses import dataclass
from typing import Protocol

from napoleon.protocol.frames import Push
from napoleon.protocol.games import WatchersPush
from napoleon.runtime.clock import MINUTE, SECOND, Clock
from napoleon.runtime.ids import random_id
from napoleon.runtime.tasks import gather
from napoleon.store.index import Index
from napoleon.store.store import Store
from napoleon.store.transient import SHARE_SECONDS

from .model import GAME

IDLE_MS = 10 * MINUTE
_LISTING_MS = 30 * SECOND
"""A game's place in the list of live games is renewed once in this time."""


class Watched(Protocol):
    id: str

    def broadcast(self, push: Push) -> None: ...


@dataclass(slots=True)
class _Count:
    topic: Watched
    local: int = 0
    shared: int = 0
    shared_at: float = 0
    total: int = 0
    announced: int | None = None


class Presence:
    def __init__(self, store: Store, clock: Clock) -> None:
        self.live = Index(store.database, "games", "live")
        self._transient = store.transient
        self._clock = clock
        self._node = random_id()
        self._active: dict[str, int] = {}
        self._counts: dict[str, _Count] = {}

    def note_activity(self, game_id: str, previous_at: int, at: int) -> None:
        if at // _LISTING_MS != previous_at // _LISTING_MS:
            self._active[game_id] = self._clock()  # A game's own time may be ahead of it.

    def oldest_listing(self) -> int:
        return self._clock() - IDLE_MS - _LISTING_MS

    def set_local_count(self, topic: Watched, spectators: int) -> None:
        if spectators or topic.id in self._counts:
            self._count_of(topic).local = spectators

    def hear_count(self, topic: Watched, total: int) -> None:
        self._count_of(topic).total = total

    def known_count(self, game_id: str) -> int:
        return count.total if (count := self._counts.get(game_id)) else 0

    async def count(self, game_id: str) -> int:
        """The spectators on all nodes."""
        return await self._transient.spectators(GAME.stream(game_id))

    async def share(self) -> None:
        """Call this at most once a second, since that is how often counts may be pushed."""
        renew_before = time.monotonic() - SHARE_SECONDS / 3
        counts = list(self._counts.values())
        await gather(self._share(c) for c in counts if c.local != c.shared or c.shared_at < renew_before)
        for count in counts:
            if count.total != count.announced:
                count.announced = count.total
                count.topic.broadcast(Push(WatchersPush(count.topic.id, count.total)))
            if not (count.local or count.shared or count.total):
                del self._counts[count.topic.id]
        if self._active:
            active, self._active = self._active, {}
            await self.live.add(active, may_fall=True)
            await self.live.remove_below(self.oldest_listing())

    async def _share(self, count: _Count) -> None:
        local = count.local
        count.total = await self._transient.share_spectators(GAME.stream(count.topic.id), self._node, local)
        count.shared, count.shared_at = local, time.monotonic()

    def _count_of(self, topic: Watched) -> _Count:
        if topic.id not in self._counts:
            self._counts[topic.id] = _Count(topic, shared_at=time.monotonic())
        return self._counts[topic.id]
