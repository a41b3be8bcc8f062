"""Carries cheers as counts, so that their cost to watchers does not grow with the number sent."""

import asyncio
from collections import Counter

from napoleon.features.play.games.games import Games
from napoleon.features.play.games.model import GAME
from napoleon.features.play.games.topic import GameTopic
from napoleon.live.signals import Signal, Signals
from napoleon.protocol.frames import Batch
from napoleon.protocol.reactions import ReactionPush
from napoleon.runtime.tasks import Tasks, gather

_GATHER_SECONDS = 0.2
_PAUSE_SECONDS = 1


class Cheered(Signal, frozen=True):
    counts: dict[str, int]


class Relay:
    """Each node signals its own counts to the game's listeners, and pushes the sum of all that it hears."""

    def __init__(self, signals: Signals, tasks: Tasks, games: Games) -> None:
        self._games = games
        self._signals = signals
        self._tasks = tasks
        self._unshared: dict[str, Counter[str]] = {}
        self._unpushed: dict[GameTopic, Counter[str]] = {}

    def add(self, game_id: str, cheer: str) -> None:
        if game_id not in self._unshared:
            self._unshared[game_id] = Counter()
            self._tasks.spawn(self._share(game_id))
        self._unshared[game_id][cheer] += 1

    def hear(self, topic: GameTopic, signal: Cheered) -> None:
        if topic not in self._unpushed:
            self._unpushed[topic] = Counter()
            self._tasks.spawn(self._push(topic))
        self._unpushed[topic].update(signal.counts)

    async def _share(self, game_id: str) -> None:
        await asyncio.sleep(_GATHER_SECONDS)
        await self._signals.send(GAME.stream(game_id), Cheered(dict(self._unshared.pop(game_id))))

    async def _push(self, topic: GameTopic) -> None:
        try:
            while counts := self._unpushed[topic]:
                await self._note_new_contestants(topic)
                batch = Batch([ReactionPush(topic.id, cheer, count) for cheer, count in counts.items()])
                counts.clear()
                for watcher, visibility in topic.viewers.items():
                    if not visibility.contestant:
                        watcher.push(batch)
                await asyncio.sleep(_PAUSE_SECONDS)
        finally:
            del self._unpushed[topic]

    async def _note_new_contestants(self, topic: GameTopic) -> None:
        """One who began to watch a veiled game may have entered its contest since."""
        veiled = [
            (watcher, watcher.player, visibility)
            for watcher, visibility in topic.viewers.items()
            if not (visibility.board or visibility.contestant) and watcher.player
        ]
        if veiled and (state := await self._games.find(topic.id)):
            present = await gather(self._games.fair_play.visibility(state, viewer) for _, viewer, _ in veiled)
            for (watcher, _, before), now in zip(veiled, present, strict=True):
                if now.contestant and topic.viewers.get(watcher) is before:
                    topic.add(watcher, now)
