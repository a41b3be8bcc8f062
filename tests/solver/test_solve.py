import pickle
import random
from collections import Counter
from contextlib import suppress
from functools import reduce
from itertools import accumulate

import pytest

from napoleon.rules import VARIANTS, IllegalMove, Position, deal, legal_moves, play
from napoleon.solver import find_winnable, solve, solving
from napoleon.solver.shorten import shorten
from tests.support.boards import RULE_SETS, endgame, narrowed, prover_says, reaches
from tests.support.conformance import conformance

AMPLE = 60


def wins(position, line):
    with suppress(IllegalMove):
        return reduce(play, line, position).won
    return False


def test_no_verdict_contradicts_the_reference():
    for case in conformance("verdicts"):
        position = deal(VARIANTS[case["variant"]], int(case["deal"]))
        assert solving.decide(position, float("inf"))[0] == case["verdict"], case


@pytest.mark.parametrize("name", RULE_SETS)
def test_verdicts_equal_brute_force_on_small_positions(name):
    variant, rng = narrowed(name), random.Random(name)
    checked = Counter()
    for _ in range(80):
        position = endgame(variant, rng, rng.randint(8, 24))
        truth = reaches(position, lambda reached: reached.won)
        if truth is not None:
            verdicts = {solve(position, AMPLE).verdict, prover_says(position)}
            assert verdicts == {"winnable" if truth else "lost"}, position.to_names()
            checked[truth] += 1
    assert min(checked[True], checked[False]) >= 5


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_line_wins_and_has_no_move_to_spare(name):
    start = deal(VARIANTS[name], 2)
    solution = solve(start, AMPLE)
    line = solution.line
    assert pickle.loads(pickle.dumps(solution)) == solution
    assert wins(start, line)
    assert len(set(accumulate(line, play, initial=start))) == len(line) + 1
    assert not any(wins(start, line[:n] + line[n + 1 :]) for n in range(len(line)))

    middle = reduce(play, line[: len(line) // 2], start)
    assert wins(middle, solve(middle, AMPLE).line)
    assert solve(reduce(play, line, start))[:2] == ("winnable", ())


def test_shuffling_between_useful_moves_is_taken_out():
    start = deal(VARIANTS["napoleon"], 1)
    line = solve(start, AMPLE).line
    padded, position = [], start
    for move in line:
        expected = play(position, move)
        for there in legal_moves(position):
            back = "-".join(reversed(there.split("-")))
            with suppress(IllegalMove):
                if reduce(play, (there, move, back), position) == expected:
                    padded += there, move, back
                    break
        else:
            padded.append(move)
        position = expected
    assert len(padded) > len(line) + 20
    shortened = shorten(start, padded, float("inf"))
    assert wins(start, shortened)
    assert len(shortened) - len(line) < (len(padded) - len(line)) / 10


def test_a_move_home_can_lose_master():
    start = deal(VARIANTS["master"], 589)
    assert solve(start, AMPLE).verdict == "winnable"
    assert solve(play(start, "t8-f4"), AMPLE)[:2] == ("lost", ())


def test_wins_are_found_in_either_direction():
    starts = [deal(VARIANTS["der-kleine-napoleon"], number) for number in range(1, 13)]
    assert {reduce(play, solve(start, AMPLE).line, start).direction for start in starts} >= {"up", "down"}


def test_running_out_of_time_or_room_is_unknown_and_never_lost(monkeypatch):
    start = deal(VARIANTS["busy-cards"], 1)
    assert solve(start, 0)[:2] == ("unknown", ())
    monkeypatch.setattr(solving, "MAX_POSITIONS", 50)
    assert solve(start, AMPLE)[:2] == ("unknown", ())


def test_a_position_with_hidden_cards_is_unknown():
    start = deal(VARIANTS["napoleons-square"], 1)
    seen_by_a_player = Position.from_names(start.variant, start.to_names() | {"stock": ["??"] * 55})
    assert solve(seen_by_a_player).verdict == "unknown"


@pytest.mark.parametrize("name", VARIANTS)
def test_a_found_deal_is_won_by_its_line(name):
    number, line = find_winnable(VARIANTS[name], AMPLE)
    assert 32000 < number <= 10**20
    assert wins(deal(VARIANTS[name], number), line)


def test_finding_a_deal_passes_over_lost_ones_and_gives_up_in_time(monkeypatch):
    variant = VARIANTS["der-kleine-napoleon"]
    assert solve(deal(variant, 41), AMPLE).verdict == "lost"
    numbers = iter((41, 1))
    monkeypatch.setattr(solving.secrets, "randbelow", lambda _: next(numbers) - 1)
    assert find_winnable(variant, AMPLE)[0] == 1
    assert find_winnable(variant, 0) is None
