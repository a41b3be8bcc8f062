"""The stream `game:ID`: the rules core's fold, with who plays it, in which contest, and when."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, final, get_args

from msgspec import Struct
from msgspec.structs import replace

from napoleon.eventlog import aggregate
from napoleon.eventlog.format import STORE_FORMAT, require_known_format
from napoleon.protocol.limits import MAX_EVENTS
from napoleon.rules import VARIANTS, GameOver, IllegalMove, NotationError, Position, Variant, deal
from napoleon.rules import game as rules
from napoleon.rules.errors import DrawIsFinal
from napoleon.rules.game import Ended, Game, Hinted, Moved, Play, Resign, Undo, Undone
from napoleon.runtime.errors import Refusal

from . import seating
from .seating import GuestEvent, SeatCommand, SeatEvent, Seating

Mode = Literal["casual", "daily", "race"]


class Dealt(Struct, frozen=True, array_like=True, tag="dealt"):
    """The first event of `game:ID`. It is stored data: add fields only at the end, with defaults."""

    format: int
    variant: str
    deal: str
    piles: tuple[bytes, ...]
    player: str
    bot: bool
    mode: Mode
    contest: str | None
    """The daily's date or the race's id."""
    closes_at: int | None
    private: bool = False
    """Its race is private or a club's, so outsiders must not learn `contest`."""
    practice: bool = False
    origin: tuple[str, int] | None = None
    """The game and the event whose board a practice game began from."""
    ghost: str | None = None
    screened: bool = False
    """It is an attempt at a daily that may be held, so it is screened before it is ranked."""
    offline: bool = False
    """It was begun without the server, so its times say only when it was stored."""


class Contest(NamedTuple):
    mode: Mode
    id: str | None
    closes_at: int | None


CASUAL = Contest("casual", None, None)


def deal_for(player: str, bot: bool, variant: Variant, number: int, contest: Contest) -> Dealt:
    return Dealt(STORE_FORMAT, variant.id, str(number), deal(variant, number).piles, player, bot, *contest)


class Best(NamedTuple):
    """The most cards ever home, and when that was first reached."""

    home: int
    moves: int
    ms: int


class GameState(Struct, frozen=True):
    id: str
    dealt: Dealt
    started_at: int
    game: Game
    at: int
    best: Best
    seating: Seating | None = None
    """None unless the game is shared."""

    def plays(self, player_id: str | None) -> bool:
        return player_id in self.seating.seats if self.seating else player_id == self.dealt.player

    @property
    def players(self) -> tuple[str, ...]:
        """The game's own player, and every guest that it has had."""
        return self.seating.everyone if self.seating else (self.dealt.player,)

    @property
    def variant(self) -> Variant:
        return self.game.position.variant

    @property
    def opening(self) -> Position:
        return Position.of(self.variant, self.dealt.piles)

    @property
    def untouched(self) -> bool:
        """A casual deal that was only looked at: it has had no move and no hint."""
        return not (self.game.moves or self.game.hinted or self.seating) and self.dealt.mode == "casual"

    @property
    def date(self) -> str | None:
        return self.dealt.contest if self.dealt.mode == "daily" else None

    @property
    def race(self) -> str | None:
        return self.dealt.contest if self.dealt.mode == "race" else None


class Begun(Struct):
    """Begins a game with some legal moves made. They are ordinary events, so its record is whole."""

    dealt: Dealt
    events: tuple[rules.Event, ...]


@final
class Rewound(Struct):
    """Takes back some moves, and gives a hint for the position reached."""

    moves: int
    hint: Hinted


Action = rules.Command | Hinted | Rewound


class Act(Struct, gc=False):
    """What a player does to the board as it stood after event `seq`."""

    player: str
    seq: int
    action: Action


class Expire(Struct):
    """Ends a game if its contest's time has run out."""

    early_after: int | None = None
    """Or before that, if this is still the `seq` of its last event."""


Event = Dealt | rules.Event | SeatEvent | GuestEvent
Command = Dealt | Begun | Act | Expire | SeatCommand
Step = aggregate.Step[GameState, Event]
_SEAT_EVENTS = frozenset(get_args(SeatEvent))


def require_player(state: GameState | None, player_id: str) -> GameState:
    if state is None:
        raise Refusal("not_found", "there is no such game")
    if (state.seating or state.dealt.player != player_id) and not state.plays(player_id):
        reason = "you have no seat at this table" if state.seating else "this is another player's game"
        raise Refusal("forbidden", reason)
    return state


def decide(state: GameState | None, command: Command, now: int) -> Sequence[Event]:
    if isinstance(command, Act):
        return _decide_act(require_player(state, command.player), command, now)
    if isinstance(command, Dealt):
        return () if state else (command,)
    if isinstance(command, Begun):
        return () if state else (command.dealt, *command.events)
    if isinstance(command, SeatCommand):
        return _decide_seats(state, command)
    if state is None or state.game.outcome or state.dealt.closes_at is None:
        return ()
    return (
        (Ended("expired"),) if now >= state.dealt.closes_at or command.early_after == state.game.seq else ()
    )


def _decide_seats(state: GameState | None, command: SeatCommand) -> Sequence[Event]:
    if state is None:
        raise Refusal("not_found", "there is no such game")
    if state.dealt.mode != "casual":
        raise Refusal("forbidden", "a daily or a race is played alone")
    events = seating.decide(state.seating, state.dealt.player, command)
    if events and state.game.outcome:
        raise Refusal("game_over", f"the game is over: {state.game.outcome}")
    if events and state.game.seq >= MAX_EVENTS and not isinstance(command, seating.Unseat):
        raise Refusal("limit", f"a game holds at most {MAX_EVENTS:,} events")
    return events


def _decide_act(state: GameState, act: Act, now: int) -> Sequence[Event]:
    """The rules core's `decide`, with a contest's conditions, the length limit and the protocol's codes."""
    game, closes_at, action = state.game, state.dealt.closes_at, act.action
    by_guest = state.seating is not None and act.player != state.dealt.player
    if state.seating and isinstance(action, Resign) and act.player != state.seating.seats[0]:
        raise Refusal("forbidden", "only the table's owner can resign; you can leave it")
    if act.seq != game.seq:
        raise Refusal("stale", f"the game is at event {game.seq}, not {act.seq}", seq=game.seq)
    if game.outcome:
        raise Refusal("game_over", f"the game is over: {game.outcome}")
    if closes_at is not None and now >= closes_at:
        raise Refusal("game_over", "the time for this contest has run out")
    events: Sequence[rules.Event]
    if isinstance(action, (Hinted, Rewound)):
        if closes_at is not None:
            raise Refusal("forbidden", "there are no hints in a daily or a race")
        events = (*[Undone()] * action.moves, action.hint) if isinstance(action, Rewound) else (action,)
    else:
        try:
            events = rules.decide(game, action, draws_are_final=closes_at is not None)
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
    return seating.as_guest(events, act.player) if by_guest else events


def evolve(game_id: str, state: GameState | None, event: Event, at: int) -> GameState:
    if state is None or isinstance(event, Dealt):
        if state or not isinstance(event, Dealt):
            raise ValueError("a game's stream begins with one `dealt`")
        return _begin(game_id, event, at)
    seats = state.seating
    if seats is not None or type(event) in _SEAT_EVENTS:
        seats = seating.evolve(seats, state.dealt.player, event)
        if isinstance(event, SeatEvent):
            return replace(state, game=replace(state.game, seq=state.game.seq + 1), at=at, seating=seats)
    game, best = rules.evolve(state.game, event), state.best  # type: ignore[arg-type]
    if game.position.home > best.home:
        best = Best(game.position.home, game.moves, at - state.started_at)
    return GameState(game_id, state.dealt, state.started_at, game, at, best, seats)


def _begin(game_id: str, dealt: Dealt, at: int) -> GameState:
    require_known_format(dealt.format)
    variant = VARIANTS[dealt.variant]
    if sorted(b"".join(dealt.piles)) != sorted(list(range(52)) * variant.decks):
        raise ValueError("the dealt cards are not whole decks")
    if len(dealt.piles) != len(variant.pile_names):
        raise ValueError("the dealt piles are not those of the variant")
    position = Position.of(variant, dealt.piles)
    return GameState(game_id, dealt, at, Game(int(dealt.deal), position), at, Best(position.home, 0, 0))


def _audit(history: Sequence[Step]) -> None:
    for before, event, state in history:
        try:
            if before:
                _audit_event(before.game, event, contest=before.dealt.closes_at is not None)
                if isinstance(event, SeatEvent | GuestEvent):
                    seating.audit(before.seating, before.dealt.player, event)
        except ValueError as error:
            raise ValueError(f"event {state.game.seq}: {error}") from None
    if state.dealt.piles != deal(state.variant, state.game.deal).piles:
        raise ValueError("its cards are not those of its deal")
    if state.game.position.won and not state.game.outcome:
        raise ValueError("all its cards are home, but it has not ended")


def _audit_event(game: Game, event: Event, *, contest: bool) -> None:
    if game.outcome:
        raise ValueError("the game was over")
    if game.position.won != (event == Ended("won")):
        raise ValueError("a game ends as won when all its cards are home, and only then")
    if isinstance(event, Moved):
        rules.decide(game, Play(event.move))
    elif isinstance(event, Undone):
        rules.decide(game, Undo(), draws_are_final=contest)
    elif isinstance(event, Hinted) and contest:
        raise ValueError("there are no hints in a contest")
    elif isinstance(event, SeatEvent) and contest:
        raise ValueError("a contest's game is never shared")
    elif event == Ended("expired") and not contest:
        raise ValueError("a casual game does not expire")


def _references(state: GameState) -> Iterator[str]:
    yield from (f"player:{player}" for player in state.players)
    if state.race:
        yield f"race:{state.race}"
    if state.date:
        yield f"day:{state.dealt.variant}:{state.date}"


def begins_or_ends(before: GameState | None, after: GameState) -> bool:
    return before is None or after.game.outcome is not None


def ends(before: GameState | None, after: GameState) -> bool:
    return after.game.outcome is not None


GAME = aggregate.Aggregate[GameState, Event, Command](
    kind="game",
    events=Event,
    decide=decide,
    evolve=evolve,
    timed=True,
    audit=_audit,
    references=_references,
)
