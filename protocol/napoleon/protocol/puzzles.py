"""Puzzles: bring a card home in the fewest moves, and keep the game winnable."""

from typing import Annotated

from msgspec import Meta, Struct

from .games import Origin
from .lessons import LessonBoard
from .matches import Rating
from .messages import Feature, Keyed, Ok, Parameter, Request, Route

MAX_ANSWER_MOVES = 50
KEPT_PUZZLES = 5

Line = tuple[str, ...]


class Puzzle(Struct, frozen=True):
    """No fewer than `moves` moves bring a card home."""

    id: str
    variant: str
    board: LessonBoard
    moves: int
    rating: int


class OnePuzzle(Struct, frozen=True):
    puzzle: Puzzle


class KeptPuzzle(Struct, frozen=True):
    """An answer is right if it ends on the same board as one of `wins`, in as many moves."""

    puzzle: Puzzle
    wins: tuple[Line, ...]
    traps: tuple[Line, ...]
    deal: str
    lead_in: Line


class PuzzleNext(Request, tag="puzzle.next"):
    """Gives a puzzle that suits your rating and that you have not had. It is the same until you answer it."""

    variant: str | None = None


class PuzzleAnswer(Keyed, tag="puzzle.answer"):
    """Answers a puzzle; no moves at all give it up. Only your first answer to each is rated."""

    puzzle: str
    moves: Annotated[Line, Meta(max_length=MAX_ANSWER_MOVES)]


class PuzzleKeep(Request, tag="puzzle.keep"):
    """Gives up to five puzzles with their solutions, for offline. They are the same until you answer them,
    and are never rated for you."""


class PuzzleReply(Ok):
    puzzle: Puzzle


class AnswerReply(Ok):
    solved: bool
    trapped: bool
    """The answer brought a card home in the fewest moves, but the game is then proven lost."""
    solution: Line
    """The answer itself, if that is right."""
    trap: Line | None
    """A line that brings a card home as soon, but loses the game: the answer itself, if `trapped`."""
    rating: Rating
    change: int | None
    """What this answer did to `rating`. Null if it was not rated."""
    deal: str
    lead_in: Line
    """The moves from the deal to the puzzle's board."""
    source: Origin | None
    """The game that it comes from. Null for the solver's own, and while that game's player is not listed."""


class KeptReply(Ok):
    puzzles: tuple[KeptPuzzle, ...]


FEATURE = Feature(
    "puzzles",
    replies={PuzzleNext: PuzzleReply, PuzzleAnswer: AnswerReply, PuzzleKeep: KeptReply},
    routes=(
        Route("/v1/puzzles/daily", "daily_puzzle", "Today's puzzle, the same for everyone", OnePuzzle),
        Route(
            "/v1/puzzles/{id}",
            "puzzle",
            "A puzzle, without its solution",
            OnePuzzle,
            (Parameter("id", str, "A puzzle's id."),),
            ("not_found",),
        ),
    ),
)
