"""Finding, creating and commanding games. Any node serves any game; what it holds is only a cache."""

from collections import OrderedDict
from collections.abc import AsyncIterator, Iterable, Sequence
from weakref import WeakValueDictionary

from napoleon.players.players import Players
from napoleon.protocol.codec import Message
from napoleon.protocol.errors import Refusal
from napoleon.protocol.limits import MAX_EVENTS, MAX_WATCHES
from napoleon.rules import GameOver, IllegalMove, NotationError
from napoleon.rules.errors import DrawIsFinal
from napoleon.rules.game import Command, Ended, Event, Hinted, decide
from napoleon.runtime.clock import Clock
from napoleon.runtime.ids import is_id
from napoleon.runtime.tasks import Tasks, gather
from napoleon.store.errors import UnreadableStream
from napoleon.store.store import Store
from napoleon.store.streams import Tail

from .feed import Feed, FeedContext, Watcher
from .presence import Presence
from .state import Dealt, GameState, Step, fold_entries, stream_of
from .views import Sight, update, view, wire_events

_CACHED_GAMES = 512
"""Kept besides those that somebody watches."""
_PLAYERS_SIGHT = Sight(board=True, legal=True, deal=False)


def _no_such_game() -> Refusal:
    return Refusal("not_found", "there is no such game")


def require_player(state: GameState | None, player_id: str) -> GameState:
    if state is None:
        raise _no_such_game()
    if state.dealt.player != player_id:
        raise Refusal("forbidden", "this is another player's game")
    return state


def events_for(state: GameState, command: Command | Hinted, now: int) -> Sequence[Event]:
    """The rules core's `decide`, with a contest's conditions, the length limit and the protocol's codes."""
    game, closes_at = state.game, state.dealt.closes_at
    if game.outcome:
        raise Refusal("game_over", f"the game is over: {game.outcome}")
    if closes_at is not None and now >= closes_at:
        raise Refusal("game_over", "the time for this contest has run out")
    events: Sequence[Event]
    if isinstance(command, Hinted):
        if closes_at is not None:
            raise Refusal("forbidden", "there are no hints in a daily or a race")
        events = (command,)
    else:
        try:
            events = decide(game, command, draws_are_final=closes_at is not None)
        except DrawIsFinal as error:
            raise Refusal("forbidden", str(error)) from None
        except (IllegalMove, GameOver) as error:
            raise Refusal("illegal_move", str(error)) from None
        except NotationError as error:
            raise Refusal("bad_request", str(error)) from None
    if game.seq + len(events) > MAX_EVENTS:
        counted = sum(not isinstance(event, Ended) for event in events)
        if counted and game.seq + counted > MAX_EVENTS:
            raise Refusal("limit", f"a game holds at most {MAX_EVENTS:,} events; it can still be resigned")
    return events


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
                raise _no_such_game()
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
            raise _no_such_game()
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

    async def command(
        self, origin: Watcher, player_id: str, game_id: str, seq: int, key: str, command: Command | Hinted
    ) -> Message:
        """Stores what a command causes, exactly once, and gives the update to reply with."""
        feed = origin.watching.get(game_id) or self.feed(game_id)
        if not feed.turn.take():
            await feed.turn.wait()
        try:
            # The append script vouches for the cache when it stores. Any other answer needs a fresh read.
            state, fresh = feed.state, False
            while True:
                if state and state.game.seq == seq and state.dealt.player == player_id:
                    now = self._clock()
                    try:
                        events = events_for(state, command, now)
                    except Refusal:
                        if fresh:
                            raise
                    else:
                        if events and (
                            steps := await feed.append(state, events, max(now, state.at), key, origin)
                        ):
                            return update(steps[-1][2], wire_events(steps, _PLAYERS_SIGHT), _PLAYERS_SIGHT)
                        if fresh and not events:
                            return update(state, [], _PLAYERS_SIGHT)
                elif fresh:
                    return await self._answer_retry(require_player(state, player_id), seq, key)
                state, fresh = await feed.catch_up(), True
        finally:
            feed.turn.release()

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
        async with feed.turn:
            # `known` has just been read, and subscribing brings whatever has happened since.
            state = feed.state or await feed.catch_up()
            if state is None:
                raise _no_such_game()
            events = None if after is None else await self._events_after(state, after, after_at, sight)
            if not state.game.outcome:
                require_room(watcher, state.id)
            feed.add(watcher, sight)
            if events is None:
                return {"view": view(state, sight, player.public(), spectators)}
            return update(state, events, sight) | {"veiled": not sight.board}

    async def history(self, state: GameState) -> AsyncIterator[list[Step]]:
        """Every step that led to `state`, some at a time."""
        folded = None
        async for page in self._streams.pages(stream_of(state.id)):
            if steps := fold_entries(state.id, folded, [e for e in page if e.seq <= state.game.seq]):
                folded = steps[-1][2]
                yield steps

    async def _answer_retry(self, state: GameState, seq: int, key: str) -> Message:
        if key and 0 < seq < state.game.seq:
            following = await self._streams.read(stream_of(state.id), seq + 1, 1)
            if following and following[0].key == key.encode():
                return update(
                    state, await self._events_after(state, seq, None, _PLAYERS_SIGHT) or [], _PLAYERS_SIGHT
                )
        raise Refusal("stale", f"the game is at event {state.game.seq}, not {seq}", seq=state.game.seq)

    async def _events_after(
        self, state: GameState, after: int, after_at: int | None, sight: Sight
    ) -> list[Message] | None:
        """None if the client's history is not this game's."""
        if after >= state.game.seq:
            return [] if after == state.game.seq and after_at in (None, state.at) else None
        events = []
        async for steps in self.history(state):
            for _, _, then in steps:
                if then.game.seq == after and after_at not in (None, then.at):
                    return None
            events += wire_events((step for step in steps if step[2].game.seq > after), sight)
        return events


def require_room(watcher: Watcher, game_id: str | None) -> None:
    if len(watcher.watching) >= MAX_WATCHES and game_id not in watcher.watching:
        raise Refusal("limit", f"a connection watches at most {MAX_WATCHES} games; unwatch one first")
