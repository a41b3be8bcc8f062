"""A player's commands on a game, each stored exactly once."""

from collections.abc import Sequence

from napoleon.protocol.codec import Message
from napoleon.protocol.errors import Refusal
from napoleon.protocol.limits import MAX_EVENTS
from napoleon.rules import GameOver, IllegalMove, NotationError
from napoleon.rules.errors import DrawIsFinal
from napoleon.rules.game import Command, Ended, Event, Hinted, decide
from napoleon.runtime.clock import Clock
from napoleon.store.streams import Streams

from .backlog import events_after
from .feed import Feed, Watcher
from .games import Games, no_such_game
from .state import GameState, Step
from .views import Sight, update, wire_events

_PLAYERS_SIGHT = Sight(board=True, legal=True, deal=False)


def require_player(state: GameState | None, player_id: str) -> GameState:
    if state is None:
        raise no_such_game()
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


def _reply_to(steps: list[Step]) -> Message:
    return update(steps[-1][2], wire_events(steps, _PLAYERS_SIGHT), _PLAYERS_SIGHT)


class Commands:
    def __init__(self, games: Games, streams: Streams, clock: Clock) -> None:
        self._games = games
        self._streams = streams
        self._clock = clock

    async def run(
        self, origin: Watcher, player_id: str, game_id: str, seq: int, key: str, command: Command | Hinted
    ) -> Message:
        """Stores what a command causes, exactly once, and gives the update to reply with."""
        feed = origin.watching.get(game_id) or self._games.feed(game_id)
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
                            return _reply_to(steps)
                        if fresh and not events:
                            return update(state, [], _PLAYERS_SIGHT)
                elif fresh:
                    return await self._answer_retry(feed, require_player(state, player_id), seq, key)
                state, fresh = await feed.catch_up(), True
        finally:
            feed.turn.release()

    async def _answer_retry(self, feed: Feed, state: GameState, seq: int, key: str) -> Message:
        if key and 0 < seq < state.game.seq:
            following = await self._streams.read(feed.stream, seq + 1, 1)
            if following and following[0].key == key.encode():
                events = await events_after(
                    self._streams, state, feed.checkpoint(seq), seq, None, _PLAYERS_SIGHT
                )
                if events:
                    return update(state, events, _PLAYERS_SIGHT)
        raise Refusal("stale", f"the game is at event {state.game.seq}, not {seq}", seq=state.game.seq)
