import random
from functools import reduce
from itertools import accumulate, count

import pytest

from napoleon.rules import VARIANTS, deal, legal_moves, play
from napoleon.solver import Analysis, analyse, analysis, review, solve

AMPLE = 60
KLEINE = VARIANTS["der-kleine-napoleon"]


def wander(position, rng, length):
    line = []
    while len(line) < length and (moves := legal_moves(position)):
        line.append(rng.choice(moves))
        position = play(position, line[-1])
    return line


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_the_losing_move_is_found_in_a_long_game_with_a_better_one(number):
    start = deal(KLEINE, number)
    opening = solve(start, AMPLE).line[:3]
    line = [*opening, *wander(reduce(play, opening, start), random.Random(number), 9_997)]
    result = analyse(start, line, AMPLE)
    assert (result.verdict, result.final_verdict) == ("winnable", "lost")
    assert result.first_lost == result.last_winnable + 1 > 3
    before = reduce(play, line[: result.last_winnable], start)
    assert solve(play(before, line[result.last_winnable]), AMPLE).verdict == "lost"
    assert solve(play(before, result.better_move), AMPLE).verdict == "winnable"


def test_games_without_a_losing_move():
    start = deal(KLEINE, 1)
    line = solve(start, AMPLE).line
    for played in (line, line[:5], ()):
        assert analyse(start, played, AMPLE) == Analysis("winnable", "winnable", len(played), None, None)
    hopeless = deal(KLEINE, 41)
    assert analyse(hopeless, wander(hopeless, random.Random(0), 5), AMPLE) == ("lost", "lost", None, 0, None)
    assert analyse(start, line[:5], 0) == Analysis("unknown", "unknown", None, None, None)


@pytest.mark.parametrize(
    ("first_hard", "first_lost"), [(0, 9), (1, 20), (7, 12), (15, 21), (0, 21), (20, 21)]
)
def test_undecided_positions_are_bounded_closely_and_never_guessed(first_hard, first_lost, monkeypatch):
    start = deal(KLEINE, 1)
    line = solve(start, AMPLE).line[:20]
    positions = list(accumulate(line, play, initial=start))

    def decide(position, deadline):
        index = positions.index(position)
        return "winnable" if index < first_hard else "unknown" if index < first_lost else "lost", ()

    monkeypatch.setattr(analysis, "decide", decide)
    monkeypatch.setattr(analysis, "thread_time", count().__next__)
    assert analyse(start, line, 100) == Analysis(
        "winnable" if first_hard else "unknown",
        "lost" if first_lost <= 20 else "unknown",
        first_hard - 1 if first_hard else None,
        first_lost if first_lost <= 20 else None,
        None,
    )


def test_a_review_comes_with_a_win_from_the_last_winnable_position():
    start = deal(KLEINE, 1)
    opening = solve(start, AMPLE).line[:3]
    line = [*opening, *wander(reduce(play, opening, start), random.Random(1), 40)]
    found = review(start, line, AMPLE)
    assert found.settled
    assert found.line[0] == found.better_move
    assert reduce(play, [*line[: found.last_winnable], *found.line], start).won
    assert review(start, line, 0, found) == found


def timed_verdicts(monkeypatch, positions, needs):
    """Stands in for the search and its clock. `needs(index)` is a verdict and the seconds that it takes."""
    clock, probes = [0.0], []

    def decide(position, deadline):
        index = positions.index(position)
        verdict, seconds = needs(index)
        probes.append((index, deadline - clock[0]))
        done = clock[0] + seconds <= deadline
        clock[0] = min(deadline, clock[0] + seconds)
        return verdict if done else "unknown", ()

    monkeypatch.setattr(analysis, "decide", decide)
    monkeypatch.setattr(analysis, "thread_time", lambda: clock[0])
    return clock, probes


@pytest.mark.parametrize("others", [0.01, 1, 100])
def test_a_final_position_that_is_won_in_half_of_the_time_is_not_left_unknown(others, monkeypatch):
    start = deal(KLEINE, 1)
    line = solve(start, AMPLE).line[:20]
    positions = list(accumulate(line, play, initial=start))
    clock, _ = timed_verdicts(monkeypatch, positions, lambda n: ("winnable", 6 if n == 20 else others))
    assert analyse(start, line, 12).final_verdict == "winnable"
    assert clock[0] <= 12


def test_a_review_goes_on_where_an_earlier_one_stopped(monkeypatch):
    start = deal(KLEINE, 1)
    line = solve(start, AMPLE).line[:20]
    positions = list(accumulate(line, play, initial=start))
    _, probes = timed_verdicts(
        monkeypatch, positions, lambda n: ("winnable" if n <= 7 else "lost", 3 if 6 <= n <= 9 else 0.1)
    )
    first = review(start, line, 2)
    assert (first.last_winnable, first.first_lost, first.settled) == (5, 10, False)
    probes.clear()
    second = review(start, line, 60, first)
    assert (second.last_winnable, second.first_lost, second.undecided) == (7, 8, ())
    assert all(5 < index < 10 and given > dict(first.undecided).get(index, 0) for index, given in probes)
