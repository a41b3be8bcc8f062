"""The course for a first visit: set positions, with all that a client without rules needs to play them."""

from collections.abc import Mapping

from msgspec import Struct

from .games import Direction, Piles
from .messages import Feature, Route


class LessonBoard(Struct, frozen=True):
    piles: Piles
    locked: tuple[str, ...]
    direction: Direction | None


class LessonAnswer(Struct, frozen=True):
    """A move that does what a lesson asks, the board after it, and what to say then."""

    move: str
    board: LessonBoard
    remark: str


class Lesson(Struct, frozen=True):
    """One move to make. `refusals` says why the cards that it is about cannot go to other piles."""

    title: str
    variant: str
    task: str
    board: LessonBoard
    legal: tuple[str, ...]
    answers: tuple[LessonAnswer, ...]
    refusals: Mapping[str, str]


class Lessons(Struct, frozen=True):
    lessons: tuple[Lesson, ...]


FEATURE = Feature(
    "lessons", routes=(Route("/v1/lessons", "lessons", "The course for a first visit, in order", Lessons),)
)
