"""How many watch each game. That is shared once a second, never on a move."""

import time
from dataclasses import dataclass
from typing import Protocol

from napoleon.protocol.frames import Push
from napoleon.protocol.games import WatchersPush
from napoleon.runtime.ids import random_id
from napoleon.runtime.tasks import gather
from napoleon.store.redis.transient import SHARE_SECONDS
from napoleon.store.store import Store

from .model import GAME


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
    def __init__(self, store: Store) -> None:
        self._transient = store.transient
        self._node = random_id()
        self._counts: dict[str, _Count] = {}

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

    async def _share(self, count: _Count) -> None:
        local = count.local
        count.total = await self._transient.share_spectators(GAME.stream(count.topic.id), self._node, local)
        count.shared, count.shared_at = local, time.monotonic()

    def _count_of(self, topic: Watched) -> _Count:
        if topic.id not in self._counts:
            self._counts[topic.id] = _Count(topic, shared_at=time.monotonic())
        return self._counts[topic.id]
