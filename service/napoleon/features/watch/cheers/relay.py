"""Carries reactions as counts, so that their cost to watchers does not grow with the number sent."""

import asyncio
from collections import Counter

import msgspec

from napoleon.features.play.games.games import Games
from napoleon.features.play.games.model import GAME
from napoleon.features.play.games.topic import GameTopic
from napoleon.protocol.frames import Batch
from napoleon.protocol.reactions import ReactionPush
from napoleon.runtime.tasks import Tasks, gather
from napoleon.server.calls import Caller
from napoleon.store.redis.transient import Transient

SIGNAL = b"react"
_GATHER_SECONDS = 0.2
_PAUSE_SECONDS = 1


class Relay:
    """A node signals its own counts on the game's channel, and pushes the sum of all that it hears there."""

    def __init__(self, transient: Transient, tasks: Tasks, games: Games) -> None:
        self._games = games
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
        if topic.id in self._unpushed:
            counts = self._unpushed[topic.id][1]
        else:
            counts = Counter()
            self._tasks.spawn(self._push(topic.id))
        counts.update(msgspec.json.decode(signal, type=dict[str, int]))
        self._unpushed[topic.id] = topic, counts

    async def _share(self, game_id: str) -> None:
        await asyncio.sleep(_GATHER_SECONDS)
        counts = msgspec.json.encode(self._unshared.pop(game_id))
        await self._transient.signal(GAME.stream(game_id), (SIGNAL + b" " + counts).decode())

    async def _push(self, game_id: str) -> None:
        try:
            while self._unpushed[game_id][1]:
                topic, counts = self._unpushed[game_id]
                await self._note_new_contestants(topic)
                batch = Batch([ReactionPush(game_id, reaction, count) for reaction, count in counts.items()])
                counts.clear()
                for watcher, visibility in topic.subscribers.items():
                    if not visibility.contestant:
                        watcher.push(batch)
                await asyncio.sleep(_PAUSE_SECONDS)
        finally:
            del self._unpushed[game_id]

    async def _note_new_contestants(self, topic: GameTopic) -> None:
        """One who began to watch a veiled game may have entered its contest since."""
        veiled = [
            (watcher, watcher.identity.id, visibility)
            for watcher, visibility in topic.subscribers.items()
            if not (visibility.board or visibility.contestant)
            and isinstance(watcher, Caller)
            and watcher.identity
        ]
        if veiled and (state := await self._games.find(topic.id)):
            present = await gather(self._games.fair_play.visibility(state, viewer) for _, viewer, _ in veiled)
            for (watcher, _, before), now in zip(veiled, present, strict=True):
                if now.contestant and topic.subscribers.get(watcher) is before:
                    topic.add(watcher, now)
