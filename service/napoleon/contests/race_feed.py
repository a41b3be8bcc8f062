"""One race on one node, pushed to its followers whenever it or one of its games changes."""

import asyncio
from typing import Protocol
from weakref import WeakValueDictionary

from napoleon.games.feed import Feed
from napoleon.games.games import Games
from napoleon.players.player import Player
from napoleon.players.players import Players
from napoleon.protocol.codec import Message
from napoleon.protocol.errors import Refusal
from napoleon.protocol.frames import Push, Receiver
from napoleon.protocol.limits import MAX_WATCHES
from napoleon.runtime.tasks import Tasks, gather
from napoleon.store.keys import stream_key
from napoleon.store.subscriptions import Subscriptions

from .race import Race, render
from .races import Races

_PAUSE_SECONDS = 0.05
"""Changes closer together than this share a push, so sixteen fast bots cannot flood a crowd."""


class Follower(Receiver, Protocol):
    races: dict[str, "RaceFeed"]


class RaceFeeds:
    def __init__(
        self, subscriptions: Subscriptions, tasks: Tasks, players: Players, games: Games, races: Races
    ) -> None:
        self.subscriptions = subscriptions
        self.tasks = tasks
        self.players = players
        self.games = games
        self.races = races
        self._feeds: WeakValueDictionary[str, RaceFeed] = WeakValueDictionary()

    async def follow(self, follower: Follower, race_id: str) -> Message:
        """The race now. Send it without awaiting anything first, or a push could overtake it."""
        feed = self._feeds.get(race_id)
        if feed is None:
            feed = self._feeds[race_id] = RaceFeed(race_id, self)
        return await feed.add(follower)


def make_room(follower: Follower, race_id: str | None) -> None:
    """A finished race is followed only for news of a rematch, so it gives way to a new one."""
    if len(follower.races) >= MAX_WATCHES and race_id not in follower.races:
        finished = next((feed for feed in follower.races.values() if feed.finished), None)
        if finished is None:
            raise Refusal("limit", f"a connection follows at most {MAX_WATCHES} races; unwatch one first")
        finished.remove(follower)


class RaceFeed:
    def __init__(self, race_id: str, shared: RaceFeeds) -> None:
        self._id = race_id
        self._shared = shared
        self._followers: set[Follower] = set()
        self._turn = asyncio.Lock()
        self._race: Race | None = None
        self._players: dict[str, Player] = {}
        self._games: list[Feed] = []
        self._shown: Message = {}
        self._observed: list[Feed] = []
        self._must_read = False
        self._changed = asyncio.Event()
        self._pusher: asyncio.Task[None] | None = None

    @property
    def finished(self) -> bool:
        return self._race is not None and self._race.status == "finished"

    async def add(self, follower: Follower) -> Message:
        async with self._turn:
            await self._read()
            make_room(follower, self._id)
            self._show()
            self._followers.add(follower)
            follower.races[self._id] = self
            if self._pusher is None:
                self._pusher = self._shared.tasks.spawn(self._push_changes())
                self._shared.subscriptions.subscribe(stream_key(f"race:{self._id}"), self)
            self._observe()
            return self._shown

    def remove(self, follower: Follower) -> None:
        self._followers.discard(follower)
        follower.races.pop(self._id, None)
        if self._pusher and not self._followers:
            self._pusher.cancel()
            self._pusher = None
            self._shared.subscriptions.unsubscribe(stream_key(f"race:{self._id}"))
            self._observe()

    def hear(self, message: bytes) -> None:
        self.resync(routine=False)

    def resync(self, routine: bool) -> None:
        self._must_read = True
        self._changed.set()

    async def _push_changes(self) -> None:
        while True:
            await self._changed.wait()
            self._changed.clear()
            async with self._turn:
                if self._must_read:
                    self._must_read = False
                    try:
                        await self._read()
                    except Refusal:
                        continue  # The slow timer brings another try.
                    self._observe()
                self._show()
            await asyncio.sleep(_PAUSE_SECONDS)

    async def _read(self) -> None:
        shared = self._shared
        race = await shared.races.get(self._id)
        players = await gather(map(shared.players.shown, race.entrants))
        games = [shared.games.feed(game) for game in race.games]
        await shared.games.find_all(race.games)
        self._race, self._players, self._games = race, {player.id: player for player in players}, games

    def _observe(self) -> None:
        wanted = self._games if self._followers and not self.finished else []
        if wanted != self._observed:
            for feed in self._observed:
                feed.stop_observing(self._changed.set)
            for feed in wanted:
                feed.observe(self._changed.set)
            self._observed = wanted

    def _show(self) -> None:
        if self._race is not None:
            states = {feed.state.dealt.player: feed.state for feed in self._games if feed.state}
            shown = render(self._race, self._players, states)
            if shown != self._shown:
                self._shown = shown
                push = Push({"type": "race", "race": shown})
                for follower in self._followers:
                    follower.push(push)
