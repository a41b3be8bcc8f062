"""Carries reactions as counts, so that their cost to watchers does not grow with the number sent."""

import asyncio
from collections import Counter

import msgspec

from napoleon.games.model import GAME
from napoleon.games.topic import GameTopic
from napoleon.protocol.frames import Batch
from napoleon.protocol.reactions import ReactionPush
from napoleon.runtime.tasks import Tasks
from napoleon.store.transient import Transient

SIGNAL = b"react"
_GATHER_SECONDS = 0.2
_PAUSE_SECONDS = 1


class Relay:
    """A node signals its own counts on the game's channel, and pushes the sum of all that it hears there."""

    def __init__(self, transient: Transient, tasks: Tasks) -> None:
        self._transient = transient
        self._tasks = tasks
        self._unshared: dict[str, Counter[str]] = {}
        self._unpushed: dict[str, tuple[GameTopic, Counter[str]]] = {}

    def add(self, game_id: str, reaction: str) -> None:
        if game_id not in self._unshared:
            self._unshared[game_id] = Counter()
            self._tasks.spawn(self._share(game_id))
        self._unshared[game_id][reaction] += 1

    def hear(self, topic: GameTopic, signal: bytes) -> None:
        counts = Counter(msgspec.json.decode(signal, type=dict[str, int]))
        if topic.id in self._unpushed:
            counts += self._unpushed[topic.id][1]
        else:
            self._tasks.spawn(self._push(topic.id))
        self._unpushed[topic.id] = topic, counts

    async def _share(self, game_id: str) -> None:
        await asyncio.sleep(_GATHER_SECONDS)
        counts = msgspec.json.encode(self._unshared.pop(game_id))
        await self._transient.signal(GAME.stream(game_id), (SIGNAL + b" " + counts).decode())

    async def _push(self, game_id: str) -> None:
        topic, counts = self._unpushed[game_id]
        while counts:
            batch = Batch([ReactionPush(game_id, reaction, count) for reaction, count in counts.items()])
            counts.clear()
            for watcher, visibility in topic.subscribers.items():
                if not visibility.contestant:
                    watcher.push(batch)
            await asyncio.sleep(_PAUSE_SECONDS)
            topic, counts = self._unpushed[game_id]
        del self._unpushed[game_id]
