import random
from collections import Counter
from functools import reduce

import pytest

from napoleon.rules import VARIANTS, deal, legal_moves, play
from napoleon.solver import is_stuck, solve
from tests.support.boards import RULE_SETS, board, endgame, narrowed, reaches

AMPLE = 60


def crowded(variant, **piles):
    """Rows and reserves whose tops fit nowhere, a locked cell, and aces at home; then the given piles."""
    dead = {"t1": "JC 5C", "t2": "JS 5S", "t3": "JH 5H", "t4": "JD 5D", "t5": "QC 9C", "t6": "QS 9S"}
    dead |= {"t7": "QH 9H", "t8": "QD 9D", "r1": "7C", "r2": "7S", "c1": "7H"}
    return board(variant, **dead | {"f1": "AC", "f2": "AS", "f3": "AH", "f4": "AD"} | piles)


def test_a_blocked_position_is_stuck():
    position = crowded("der-kleine-napoleon")
    assert legal_moves(position) == []
    assert is_stuck(position)


def test_a_lone_card_shuttling_between_two_rows_is_stuck():
    position = crowded("der-kleine-napoleon", t4="JD 5D 6D", t8="QD 7D")
    assert "t4-t8" in legal_moves(position)
    assert is_stuck(position)


def test_a_way_on_that_starts_with_a_reversible_move_is_not_stuck():
    position = crowded("der-kleine-napoleon", t4="JD 5D 6D", t8="QD 8D 7D", r1="2C 4D")
    assert play(play(position, "t4-t8"), "t8-t4") == position
    assert not is_stuck(position)


def test_taking_a_card_back_and_returning_it_is_no_progress():
    position = crowded("master", c2="7D", t1="JC KC")
    assert play(play(position, "f1-t1"), "t1-f1") == position
    assert is_stuck(position)


def test_a_stock_to_turn_a_won_game_and_no_time_are_not_stuck():
    assert not is_stuck(board("napoleons-square", t1="5C", stock="9D"))
    assert is_stuck(board("napoleons-square", t1="5C", waste="9D"))
    start = deal(VARIANTS["master"], 1)
    assert not is_stuck(reduce(play, solve(start, AMPLE).line, start))
    assert not is_stuck(crowded("der-kleine-napoleon", t4="JD 5D 6D", t8="QD 7D"), seconds=-1)


@pytest.mark.parametrize("name", RULE_SETS)
def test_stuck_equals_brute_force_on_small_positions(name):
    variant, rng = narrowed(name), random.Random(name)
    checked = Counter()
    for _ in range(60):
        position = endgame(variant, rng, rng.randint(16, 32))
        for _ in range(rng.randrange(30)):
            if moves := legal_moves(position):
                position = play(position, rng.choice(moves))

        def progress(reached, start=position):
            return reached.home > start.home or (variant.stock and reached.piles[-2] != start.piles[-2])

        truth = reaches(position, progress)
        if truth is not None and not position.won:
            assert is_stuck(position, AMPLE) is not truth, position.to_names()
            checked[truth] += 1
    assert min(checked[True], checked[False]) >= 3
