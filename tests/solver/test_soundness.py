"""No winnable position may be called lost."""

import random
from collections import Counter
from dataclasses import replace
from functools import reduce
from itertools import accumulate, product

import pytest

from napoleon.rules import VARIANTS, Position, deal, legal_moves, play
from napoleon.rules.variants import Foundation, Lock
from napoleon.solver import UnsupportedVariant, is_stuck, solve
from napoleon.solver.heap import heap_is_trapped
from napoleon.solver.solving import decide
from napoleon.solver.space import Space
from tests.support.boards import RULE_SETS, endgame, narrowed, prover_says, reaches
from tests.support.conformance import conformance

AMPLE = 60
FOREVER = float("inf")
EFFORT = 1_500
"""In positions, so that a slow machine checks as much as a fast one."""


def trapped(position, direction):
    return heap_is_trapped(position.piles, Space(position, direction, "safe"))


def played_out(case):
    return reduce(play, case["moves"], deal(VARIANTS[case["variant"]], int(case["deal"])))


def test_no_verdict_contradicts_the_reference_positions():
    for case in conformance("positions"):
        if case["verdict"] == "lost":
            assert decide(played_out(case), FOREVER)[0] == "lost", case
        elif case["verdict"] == "winnable":
            assert prover_says(played_out(case), EFFORT) != "lost", case


@pytest.mark.parametrize("name", RULE_SETS)
def test_no_position_on_a_winning_line_is_called_lost(name):
    start = deal(VARIANTS[name], 2)
    positions = list(accumulate(decide(start, FOREVER)[1], play, initial=start))
    assert positions[-1].won
    for position in positions[:: len(positions) // 15]:
        assert prover_says(position, EFFORT) != "lost", position.to_names()


@pytest.mark.parametrize("name", ["the-little-corporal", "bonaparte"])
def test_the_heap_test_passes_every_position_of_wins_from_a_tall_heap(name):
    tall = 0
    for number in range(1, 9):
        rng, start = random.Random(number), deal(VARIANTS[name], number)
        for _ in range(8):
            start = play(start, rng.choice([move for move in legal_moves(start) if move.endswith("-c1")]))
        line = solve(start, 0.3).line
        positions = list(accumulate(line, play, initial=start))
        for position in positions[:-1:2]:
            assert not trapped(position, positions[-1].direction), position.to_names()
            tall += len(position.to_names()["c1"]) >= 8
    assert tall >= 20


@pytest.mark.parametrize("rows", [2, 3])
def test_what_the_heap_test_calls_lost_has_no_win_by_brute_force(rows):
    variant, rng = replace(VARIANTS["bonaparte"], row_sizes=(0,) * rows), random.Random(rows)
    checked = Counter()
    for _ in range(150):
        position = endgame(variant, rng, rng.randint(9, 16))
        if position.direction and (truth := reaches(position, lambda reached: reached.won, 400)) is not None:
            verdict = trapped(position, position.direction)
            assert not (truth and verdict), position.to_names()
            checked[truth, verdict] += 1
    assert min(checked[True, False], checked[False, True]) >= 5


def fits(position, space, size, lengths):
    """The heap test for one heap card and one choice of bottom parts, written out plainly."""
    heap = position.piles[space.heap][:size]
    parts = [row[:length] for row, length in zip(position.piles, lengths, strict=False) if length]
    stayed, tops, rows = set(b"".join([heap, *parts])), {part[-1] for part in parts}, len(parts)
    for suit in range(4):
        cards = sorted(range(13 * suit, 13 * suit + 13), key=space.turns.__getitem__)
        marks = [n for n, card in enumerate(cards) if card in stayed]
        rows += heap[-1] in cards and cards[marks[0]] != heap[-1]
        for low, high in zip(marks, [*marks[1:], 13], strict=False):
            if high - low > 1:
                base = next((card for card in cards[low : high + 1 : high - low] if card in tops), None)
                tops.discard(base)
                rows += base is None
    return rows <= space.rows


def test_trying_all_choices_at_once_equals_trying_each():
    variant, rng = replace(VARIANTS["bonaparte"], row_sizes=(0,) * 4), random.Random(1)
    checked = Counter()
    for _ in range(120):
        position = endgame(variant, rng, rng.randint(12, 24))
        space = Space(position, position.direction or "up", "safe")
        choices = list(product(*(range(len(row) + 1) for row in position.piles[:4])))
        sizes = range(1, len(position.piles[space.heap]) + 1)
        expected = not all(any(fits(position, space, size, choice) for choice in choices) for size in sizes)
        assert heap_is_trapped(position.piles, space) == expected, position.to_names()
        checked[expected] += 1
    assert min(checked[True], checked[False]) >= 10


NAPOLEON, MASTER, BUSY, SQUARE = map(narrowed, ("napoleon", "master", "busy-cards", "napoleons-square"))
BOTH_RESERVES = Lock("c2", ("r1", "r2"), "all", "both reserves are empty")
HOME_MADE = {
    "a free cell": replace(NAPOLEON, row_sizes=(0, 0), cells=1, locks=()),
    "a free cell beside a locked one": replace(NAPOLEON, row_sizes=(0, 0), locks=NAPOLEON.locks[:1]),
    "unlike locks on the same piles": replace(MASTER, locks=(MASTER.locks[0], BOTH_RESERVES)),
    "rows that no lock names": replace(BUSY, row_sizes=(0, 0, 0), cells=1, locks=BUSY.locks[:1]),
    "a heap and reserves": replace(narrowed("bonaparte"), reserves=1),
    "runs without a stock": replace(SQUARE, stock=False),
}


@pytest.mark.parametrize("name", HOME_MADE)
def test_verdicts_on_other_variants_equal_brute_force(name):
    rng, checked = random.Random(name), Counter()
    for _ in range(50):
        position = endgame(HOME_MADE[name], rng, rng.randint(8, 22))
        truth = reaches(position, lambda reached: reached.won, 500)
        if truth is not None:
            verdicts = {solve(position, AMPLE).verdict, prover_says(position)}
            assert verdicts == {"winnable" if truth else "lost"}, position.to_names()
            checked[truth] += 1
    assert min(checked[True], checked[False]) >= 3


@pytest.mark.parametrize(
    ("variant", "assumption"),
    [
        (replace(NAPOLEON, row_steps=(-1,)), "rows build both ways"),
        (replace(NAPOLEON, decks=2), "one foundation for each"),
        (replace(NAPOLEON, stock=True), "has a stock"),
        (replace(NAPOLEON, heap=True), "only cell"),
        (replace(NAPOLEON, locks=(Lock("c1", ("c2",), "all", "cell 2 is empty"),)), "a lock holds"),
        (replace(MASTER, foundations=(Foundation(0, None), *MASTER.foundations[1:])), "direction is chosen"),
        (replace(MASTER, safe_moves="once-directed"), "every move home"),
        (replace(BUSY, safe_moves="both-below"), "ranks below"),
        (replace(SQUARE, cells=1), "no cell"),
        (replace(SQUARE, rows_wrap=True), "without wrapping"),
    ],
)
def test_a_variant_that_breaks_an_assumption_is_refused(variant, assumption):
    position = Position.of(variant, [b""] * len(variant.pile_names))
    for call in (solve, is_stuck):
        with pytest.raises(UnsupportedVariant, match=assumption):
            call(position)
