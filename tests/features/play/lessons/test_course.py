"""Each lesson is legal, is good play, and says only what its board bears out."""

import re

import pytest

from napoleon.client import connect
from napoleon.features.play.lessons.course import COURSE
from napoleon.features.play.lessons.feature import position_of
from napoleon.rules import legal_moves, play
from napoleon.rules.notation import split_move
from napoleon.solver import solve

PILE = r"(?:(row|reserve|foundation) (\d+)|the (cell|heap))"
CARD = r"(10|[2-9AJQK])([♣♠♥♦])"
LETTERS = {"row": "t", "reserve": "r", "foundation": "f"} | dict(zip("♣♠♥♦", "CSHD", strict=True))


def pile_named(kind, number, _single):
    return LETTERS[kind] + number if kind else "c1"


def cards_placed(text):
    """Each "5♦ in row 8" as ("5D", "t8"). No card may be named without its pile."""
    found = re.findall(f"{CARD} in {PILE}", text)
    assert len(found) == len(re.findall(CARD, text))
    return [(rank.replace("10", "T") + LETTERS[suit], pile_named(*pile)) for rank, suit, *pile in found]


@pytest.mark.parametrize("exercise", COURSE, ids=lambda exercise: exercise.title)
def test_a_lessons_words_are_true_and_its_move_keeps_the_win(exercise):
    before = position_of(exercise)
    sizes = {split_move(move)[0]: split_move(move)[2] for move in exercise.answers}
    for card, pile in cards_placed(exercise.task):
        assert before.to_names()[pile][-sizes.get(pile, 1)] == card
    named = {pile_named(*pile) for pile in re.findall(PILE, exercise.task)}
    assert named == {pile for move in exercise.answers for pile in split_move(move)[:2]}

    for move, remark in exercise.answers.items():
        after = play(before, move)
        for card, pile in cards_placed(remark):
            assert after.to_names()[pile][-1] == card
            if "go home" in remark:
                assert any(legal.startswith(f"{pile}-f") for legal in legal_moves(after))
        if way := re.search("all four foundations build (up|down)", remark):
            assert (before.direction, after.direction) == (None, way[1])
        assert ("is a space" in remark) == (move[0] == "t" and not after.to_names()[split_move(move)[0]])
        assert ("lock is open" in remark) == (after.locked != before.locked)
        assert "cannot leave" not in remark or after.locked == ["c1"]
        assert solve(after, 30).verdict == "winnable"


async def test_the_course_is_open_to_anyone_and_hides_the_stock(node):
    async with connect(node.url, anonymous=True) as client:
        lessons = await client.lessons()
    assert [lesson.title for lesson in lessons] == [exercise.title for exercise in COURSE]
    for lesson in lessons:
        assert {answer.move for answer in lesson.answers} <= set(lesson.legal) - set(lesson.refusals)
    assert "rows build up or down in suit" in lessons[0].refusals["t8-t1"]
    assert set(lessons[-1].board.piles["stock"]) == {"??"}
