"""Puzzles are sound: an exhaustive search agrees with the count, and with each line's verdict."""

import math
from functools import reduce
from random import Random

import pytest

from napoleon.rules import VARIANTS, deal, legal_moves, play
from napoleon.solver import puzzles, solve
from napoleon.solver.puzzles import LENGTHS, PUZZLE_VARIANTS, puzzles_along
from tests.support.games import KLEINE
from tests.support.puzzles import DEAL, LEAD_IN, SOLUTION, TRAP


def every_ending(start, moves):
    """The boards with a card more at home, after every sequence of up to so many moves."""
    level, endings = {start}, set()
    for _ in range(moves):
        level = {play(position, move) for position in level for move in legal_moves(position)}
        endings |= {position for position in level if position.home > start.home}
    return endings


def can_be_won(start):
    seen, waiting = {start}, [start]
    while waiting:
        if (position := waiting.pop()).won:
            return True
        new = {play(position, move) for move in legal_moves(position)} - seen
        seen |= new
        waiting += sorted(new, key=lambda after: (after.home, after.piles))
    return False


def check_count(start, lines):
    assert not every_ending(start, len(lines[0]) - 1)
    assert every_ending(start, len(lines[0])) == {reduce(play, line, start) for line in lines}


@pytest.mark.parametrize("variant", PUZZLE_VARIANTS, ids=lambda variant: variant.id)
def test_the_count_is_the_fewest_and_every_line_is_judged_rightly(variant):
    """A win is shown by playing it out, and a trap by trying all that can follow it."""
    random, wins, traps = Random(1), 0, 0
    for _ in range(40):
        start = deal(variant, random.randrange(1, 32_000))
        for puzzle in puzzles_along(start, solve(start).line or (), math.inf):
            board = reduce(play, puzzle.lead_in, start)
            assert len(puzzle.wins[0]) in LENGTHS
            check_count(board, puzzle.wins + puzzle.traps)
            for ending in (reduce(play, line, board) for line in puzzle.wins):
                assert reduce(play, solve(ending).line, ending).won
            assert not any(can_be_won(reduce(play, line, board)) for line in puzzle.traps)
            wins, traps = wins + len(puzzle.wins), traps + len(puzzle.traps)
        if wins >= 8 and traps:
            return
    pytest.fail(f"only {wins} wins and {traps} traps were found")


def test_a_board_is_no_puzzle_unless_all_is_proven(monkeypatch):
    board = reduce(play, LEAD_IN, deal(VARIANTS[KLEINE], int(DEAL)))
    [puzzle] = puzzles_along(board, SOLUTION, math.inf)
    assert (puzzle.wins, puzzle.traps) == ((SOLUTION,), (TRAP,))
    with monkeypatch.context() as patched:
        patched.setattr(puzzles, "_SECONDS_AN_ENDING", 0)
        assert not list(puzzles_along(board, SOLUTION, math.inf))
    monkeypatch.setattr(puzzles, "MAX_POSITIONS", 5)
    assert not list(puzzles_along(board, SOLUTION, math.inf))
