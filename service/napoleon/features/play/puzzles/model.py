"""The stream `puzzle:ID`: a board with its proven lines, and the answers that have moved its rating."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from napoleon.eventlog.aggregate import Aggregate, Step
from napoleon.eventlog.format import STORE_FORMAT, require_known_format
from napoleon.features.compete.ratings.model import FIRST_VALUE, Change, Skill, change, summed
from napoleon.rules import VARIANTS, IllegalMove, NotationError, Position, deal, play
from napoleon.runtime.errors import Refusal
from napoleon.solver.puzzles import LENGTHS, Line

MAX_TRIES = 500
"""A puzzle's rating rests on its first tries alone, so that its stream stays short."""

Verdict = Literal["solved", "trapped", "missed"]


class Source(Struct, frozen=True, array_like=True):
    game: str
    seq: int
    player: str


class Made(Struct, frozen=True, array_like=True, tag="made"):
    """Stored data, like `Tried`: add fields only at the end, with defaults."""

    variant: str
    deal: str
    lead_in: Line
    wins: tuple[Line, ...]
    traps: tuple[Line, ...]
    first_rating: int
    source: Source | None = None
    format: int = STORE_FORMAT


class Tried(Struct, frozen=True, array_like=True, tag="tried"):
    """What one player's first answer did to the puzzle's rating."""

    player: str
    value: int
    precision: int


class Rate(Struct, frozen=True):
    """The change is worked out as it is stored, so that many answers at once do not overshoot."""

    player: str
    skill: Skill
    solved: bool


Event = Made | Tried
Command = Made | Rate


class Puzzle(Struct, frozen=True):
    id: str
    made: Made
    position: Position
    total: Change
    tried_by: frozenset[str] = frozenset()

    @property
    def skill(self) -> Skill:
        return summed(self.total, len(self.tried_by))


def first_rating(wins: Sequence[Line], traps: Sequence[Line]) -> int:
    """A guess, for until it has been tried: more moves and a trap make it harder, and more ways easier."""
    return 1000 + 150 * (len(wins[0]) - LENGTHS[0]) + 200 * bool(traps) - 40 * (len(wins) - 1)


def judge(puzzle: Puzzle, moves: Line) -> Verdict:
    """Refuses moves that the rules do not allow, which are no answer."""
    ending = puzzle.position
    for count, move in enumerate(moves, 1):
        try:
            ending = play(ending, move)
        except IllegalMove as error:
            raise Refusal("illegal_move", f"move {count} is not allowed: {error}") from None
        except NotationError as error:
            raise Refusal("bad_request", f"move {count}: {error}") from None
    if len(moves) != len(puzzle.made.wins[0]) or ending.home <= puzzle.position.home:
        return "missed"
    return "solved" if ending in _endings(puzzle.position, puzzle.made.wins) else "trapped"


def _endings(start: Position, lines: Sequence[Line]) -> set[Position]:
    return {reduce(play, line, start) for line in lines}


def decide(puzzle: Puzzle | None, command: Command, now: int) -> list[Event]:
    if isinstance(command, Made):
        return [] if puzzle else [command]
    if puzzle is None or command.player in puzzle.tried_by or len(puzzle.tried_by) >= MAX_TRIES:
        return []
    moved = change(puzzle.skill, command.skill, float(not command.solved))
    return [Tried(command.player, moved.value, moved.precision)]


def evolve(puzzle_id: str, puzzle: Puzzle | None, event: Event, at: int) -> Puzzle:
    if puzzle is None and isinstance(event, Made):
        require_known_format(event.format)
        position = reduce(play, event.lead_in, deal(VARIANTS[event.variant], int(event.deal)))
        return Puzzle(puzzle_id, event, position, Change(event.first_rating - FIRST_VALUE, 0))
    if puzzle is None or isinstance(event, Made):
        raise ValueError("a puzzle's stream begins with one `made`")
    total = Change(puzzle.total.value + event.value, puzzle.total.precision + event.precision)
    return replace(puzzle, total=total, tried_by=puzzle.tried_by | {event.player})


def _audit(history: Sequence[Step[Puzzle, Event]]) -> None:
    start, made = history[-1][2].position, history[-1][2].made
    lines = made.wins + made.traps
    if len(set(map(len, lines))) != 1 or any(end.home <= start.home for end in _endings(start, lines)):
        raise ValueError("its lines do not all bring a card home in as many moves")


def _references(puzzle: Puzzle) -> Iterator[str]:
    if source := puzzle.made.source:
        yield f"game:{source.game}"


PUZZLE = Aggregate[Puzzle, Event, Command](
    kind="puzzle",
    resident=True,
    events=Event,
    decide=decide,
    evolve=evolve,
    audit=_audit,
    references=_references,
    prerequisite=True,
)
