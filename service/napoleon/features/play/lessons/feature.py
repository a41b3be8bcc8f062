"""The route that gives the course, with each board and legal move worked out by the rules."""

from collections.abc import Iterator
from functools import cache, reduce

from aiohttp import web

from napoleon.features.play.games.views import open_piles
from napoleon.protocol.lessons import Lesson, LessonAnswer, LessonBoard, Lessons
from napoleon.rules import VARIANTS, IllegalMove, Position, deal, legal_moves, play
from napoleon.rules.notation import split_move
from napoleon.rules.tables import move_name
from napoleon.server.core import Core

from .course import COURSE, Exercise


def position_of(exercise: Exercise) -> Position:
    return reduce(play, exercise.after.split(), deal(VARIANTS[exercise.variant], exercise.deal))


def _board(position: Position) -> LessonBoard:
    return LessonBoard(open_piles(position), tuple(position.locked), position.direction)


def _refusals(position: Position, answer: str) -> Iterator[tuple[str, str]]:
    source, _, size = split_move(answer)
    for target in position.variant.pile_names:
        try:
            play(position, move := move_name(source, target, size))
        except IllegalMove as error:
            yield move, str(error)


def _lesson(exercise: Exercise) -> Lesson:
    position, answers = position_of(exercise), exercise.answers
    return Lesson(
        exercise.title,
        exercise.variant,
        exercise.task,
        _board(position),
        tuple(legal_moves(position)),
        tuple(LessonAnswer(move, _board(play(position, move)), remark) for move, remark in answers.items()),
        dict(refusal for move in answers for refusal in _refusals(position, move)),
    )


@cache
def _course() -> Lessons:
    return Lessons(tuple(map(_lesson, COURSE)))


def install_lessons(core: Core) -> None:
    @core.api.route("/v1/lessons")
    async def lessons(request: web.Request) -> Lessons:
        return _course()
