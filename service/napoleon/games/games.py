"""Finding, creating and watching games. Any node serves any game; what it holds is only a cache."""

from collections import OrderedDict
from collections.abc import Iterable
from contextlib import nullcontext
from itertools import count
from weakref import WeakValueDictionary

from napoleon.players.players import Players
from napoleon.protocol.codec import Message
from napoleon.protocol.errors import Refusal
from napoleon.protocol.limits import MAX_WATCHES
from napoleon.rules.game import Ended
from napoleon.runtime.clock import Clock
from napoleon.runtime.ids import is_id
from napoleon.runtime.tasks import Tasks, gather
from napoleon.store.errors import UnreadableStream
from napoleon.store.store import Store
from napoleon.store.streams import Tail

from .backlog import events_after
from .feed import Feed, FeedContext, Watcher
from .presence import Presence
from .state import Dealt, GameState
from .views import Sight, update, view

_CACHED_GAMES = 512
"""Kept besides those that somebody watches."""
_CHASES = 3


def no_such_game() -> Refusal:
    return Refusal("not_found", "there is no such game")


class Games:
    def __init__(self, store: Store, tasks: Tasks, players: Players, clock: Clock) -> None:
        self.presence = Presence(store, clock)
        self.context = FeedContext(store, tasks, players, self.presence)
        self._streams = store.streams
        self._players = players
        self._clock = clock
        # Weak, so that a feed lives as long as anything uses it, and there are never two for one game.
        self._feeds: WeakValueDictionary[str, Feed] = WeakValueDictionary()
        self._recent: OrderedDict[str, Feed] = OrderedDict()

    def feed(self, game_id: str) -> Feed:
        feed = self._feeds.get(game_id)
        if feed is None:
            if not is_id(game_id):
                raise no_such_game()
            feed = self._feeds[game_id] = Feed(game_id, self.context)
        self._recent[game_id] = feed
        self._recent.move_to_end(game_id)
        if len(self._recent) > _CACHED_GAMES:
            self._recent.popitem(last=False)
        return feed

    async def find(self, game_id: str) -> GameState | None:
        """The game as it is stored now."""
        feed = self.feed(game_id)
        asked_at = feed.reads
        async with feed.turn:
            return await feed.catch_up(asked_at)

    async def get(self, game_id: str) -> GameState:
        state = await self.find(game_id)
        if state is None:
            raise no_such_game()
        return state

    async def find_all(self, game_ids: Iterable[str]) -> list[GameState]:
        """Those of the games that exist and can be read."""
        return [state for state in await gather(map(self.find_readable, game_ids)) if state]

    async def find_readable(self, game_id: str) -> GameState | None:
        try:
            return await self.find(game_id)
        except UnreadableStream:
            return None

    async def create(self, game_id: str, dealt: Dealt, at: int) -> GameState:
        """Begins a game. If one with this id has begun already, on any node, that is the one returned."""
        feed = self.feed(game_id)
        async with feed.turn:
            begun = feed.state is None and await self._streams.append(feed.stream, Tail(), at, [dealt])
            # Those who watched a game of this id that was lost need the reset that a fresh read gives.
            if begun and not feed.audiences:
                feed.state = GameState.begin(game_id, dealt, at)
                return feed.state
        return await self.get(game_id)

    async def expire(self, game_id: str) -> None:
        """Ends a game whose contest's time has run out, unless it has ended."""
        feed = self.feed(game_id)
        async with feed.turn:
            while (state := await feed.catch_up()) and not state.game.outcome:
                closes_at = state.dealt.closes_at
                if closes_at is None or self._clock() < closes_at:
                    return
                if await feed.append(state, [Ended("expired")], max(closes_at, state.at)):
                    return

    async def view(self, state: GameState, sight: Sight) -> Message:
        player = await self._players.shown(state.dealt.player)
        return view(state, sight, player.public(), await self.presence.count(state.id))

    async def watch(
        self,
        watcher: Watcher,
        known: GameState,
        sight: Sight,
        after: int | None = None,
        after_at: int | None = None,
    ) -> Message:
        """Begins a watch. Send the reply without awaiting anything first, or a push could overtake it."""
        feed = self.feed(known.id)
        player = await self._players.shown(known.dealt.player)
        spectators = await self.presence.count(known.id)
        events = None
        if after is not None:
            events = await events_after(self._streams, known, feed.checkpoint(after), after, after_at, sight)
        # The backlog is made without the turn, so that the player never waits for it. Only a game that
        # outruns this more than once is held still for the last few events.
        for chase in count():
            state = feed.state or await self.get(known.id)
            if events is None or (state.game.seq, state.at) == (known.game.seq, known.at):
                break
            async with feed.turn if chase >= _CHASES else nullcontext():
                state = feed.state or state
                later = await events_after(self._streams, state, known, known.game.seq, known.at, sight)
            known, events = state, None if later is None else events + later
        if not state.game.outcome:
            require_room(watcher, state.id)
        # Subscribing brings whatever other nodes have stored since `state`.
        feed.add(watcher, sight)
        if events is None:
            return {"view": view(state, sight, player.public(), spectators)}
        return update(state, events, sight) | {"veiled": not sight.board}


def require_room(watcher: Watcher, game_id: str | None) -> None:
    if len(watcher.watching) >= MAX_WATCHES and game_id not in watcher.watching:
        raise Refusal("limit", f"a connection watches at most {MAX_WATCHES} games; unwatch one first")
