from functools import reduce

import pytest

from napoleon.rules import VARIANTS, deal, play
from napoleon.solver import hint, shortest, solve
from napoleon.solver.plans import beam, directions
from tests.support.boards import RULE_SETS
from tests.support.conformance import conformance

AMPLE = 60
FOREVER = float("inf")


def beam_lines(start, width):
    lines = (beam(start, direction).run(width, 300, FOREVER) for direction in directions(start))
    return [line for line in lines if line]


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_narrow_beam_wins_in_fewer_moves_than_the_first_win_found(name):
    start = deal(VARIANTS[name], 2)
    lines = beam_lines(start, 30)
    assert all(reduce(play, line, start).won for line in lines)
    assert min(map(len, lines)) < len(solve(start, AMPLE).line)


def test_even_a_narrow_beam_comes_near_the_reference():
    found = known = 0
    for case in conformance("par")[::10]:
        found += min(map(len, beam_lines(deal(VARIANTS[case["variant"]], int(case["deal"])), 60)))
        known += case["moves"]
    assert found < 1.07 * known


@pytest.mark.parametrize("find", [hint, shortest])
def test_a_short_win_keeps_the_verdicts_of_solve(find):
    kleine = VARIANTS["der-kleine-napoleon"]
    start = deal(kleine, 1)
    line = solve(start, AMPLE).line
    near_the_end = reduce(play, line[:-8], start)
    assert reduce(play, find(near_the_end, AMPLE).line, near_the_end).won
    assert find(reduce(play, line, start), AMPLE)[:2] == ("winnable", ())
    assert find(deal(kleine, 41), AMPLE)[:2] == ("lost", ())
    assert find(start, 0)[:2] == ("unknown", ())
