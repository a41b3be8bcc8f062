"""A game as a fold of events: `decide` turns a command into events, and `evolve` applies one."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Literal, Optional, final

from msgspec import Struct
from msgspec.structs import replace

from .collect import collectable
from .deals import deal
from .errors import DrawIsFinal, GameOver, IllegalMove
from .legal import DRAW, can_move, legal_moves
from .position import Position, shift
from .referee import check
from .tables import tables
from .variants import Variant

Outcome = Literal["won", "resigned", "expired"]
Status = Literal["playing", "blocked"] | Outcome
Verdict = Literal["winnable", "lost", "unknown"]


class Play(Struct, frozen=True):
    move: str


class Undo(Struct, frozen=True):
    pass


class Collect(Struct, frozen=True):
    pass


class Resign(Struct, frozen=True):
    pass


Command = Play | Undo | Collect | Resign


# These four are stored as `[tag, *fields]`: keep the tags. A shared game stores a player's id after the
# fields of the first three, so those cannot gain any.
class Moved(Struct, frozen=True, array_like=True, tag="m"):
    move: str


class Undone(Struct, frozen=True, array_like=True, tag="u"):
    pass


class Hinted(Struct, frozen=True, array_like=True, tag="h"):
    verdict: Verdict
    line: tuple[str, ...] = ()
    """A new winning line; empty when the game's plan still holds."""


@final
class Ended(Struct, frozen=True, array_like=True, tag="e"):
    outcome: Outcome


Event = Moved | Undone | Hinted | Ended


class Made(Struct, frozen=True):
    """A move that stands, linked to the one before it."""

    move: str
    seq: int
    before: Optional["Made"]


class Game(Struct, frozen=True):
    """Everything that follows from a deal and the events since."""

    deal: int
    position: Position
    seq: int = 1
    """How many events there have been, counting the deal."""
    moves: int = 0
    """Every move made, those taken back included."""
    last: Made | None = None
    outcome: Outcome | None = None
    hinted: bool = False
    plan: tuple[str, ...] = ()
    """What is left of a hinted winning line, for as long as the player follows it."""

    @property
    def legal(self) -> list[str]:
        return [] if self.outcome else legal_moves(self.position)

    @property
    def status(self) -> Status:
        return self.outcome or ("playing" if can_move(self.position) else "blocked")

    @property
    def line(self) -> list[Made]:
        """The moves that have not been taken back, first to last."""
        line, made = [], self.last
        while made:
            line.append(made)
            made = made.before
        return line[::-1]


def new_game(variant: Variant, number: int) -> Game:
    return Game(number, deal(variant, number))


def decide(game: Game, command: Command, *, draws_are_final: bool = False) -> Sequence[Event]:
    """The events that a command causes. Raises a `RulesError` that says why, if it is refused."""
    if game.outcome:
        raise GameOver(f"the game is over: {game.outcome}")
    position = game.position
    if isinstance(command, Play):
        step = check(position, command.move)
        if position.home + 1 == position.variant.cards and shift(position, *step).won:
            return Moved(command.move), Ended("won")
        return (Moved(command.move),)
    if isinstance(command, Undo):
        if game.last is None:
            raise IllegalMove("there is no move to take back")
        if draws_are_final and game.last.move == DRAW:
            raise DrawIsFinal("in a contest, a draw from the stock cannot be taken back")
        return (Undone(),)
    if isinstance(command, Collect):
        moved = [Moved(move) for move in collectable(position)]
        return [*moved, Ended("won")] if position.home + len(moved) == position.variant.cards else moved
    return (Ended("resigned"),)


def evolve(game: Game, event: Event) -> Game:
    """The game after an event. Events are facts, so this does not ask the rules again."""
    seq = game.seq + 1
    if isinstance(event, Moved):
        move, plan = event.move, game.plan
        source, target, size = tables(game.position.variant).steps[move]
        position = shift(game.position, source, target, size)
        plan = plan[1:] if plan and plan[0] == move else ()
        return Game(
            game.deal, position, seq, game.moves + 1, Made(move, seq, game.last), None, game.hinted, plan
        )
    if isinstance(event, Undone):
        if game.last is None:
            raise IllegalMove("there is no move to take back")
        source, target, size = tables(game.position.variant).steps[game.last.move]
        position = shift(game.position, target, source, size)
        return Game(game.deal, position, seq, game.moves, game.last.before, None, game.hinted)
    if isinstance(event, Hinted):
        return replace(game, seq=seq, hinted=True, plan=event.line or game.plan)
    return replace(game, seq=seq, outcome=event.outcome)


def fold(game: Game, events: Iterable[Event]) -> Game:
    return reduce(evolve, events, game)
