"""Puzzles are sound: an exhaustive search agrees with the count, and with each line's verdict."""

import math
from functools import reduce
from random import Random

import pytest

from napoleon.rules import VARIANTS, Position, deal, legal_moves, play
from napoleon.rules.variants import Kind
from napoleon.solver import puzzles, solve
from napoleon.solver.puzzles import LENGTHS, PUZZLE_VARIANTS, puzzles_along
from tests.support.games import KLEINE
from tests.support.puzzles import DEAL, LEAD_IN, SOLUTION, TRAP


def endgame(variant, random):
    """One suit is home. The others lie in full rows and reserves, so that a space has to be earned."""
    piles = [[] for _ in variant.pile_names]
    loose = []
    for suit, index in enumerate(variant.indexes(Kind.FOUNDATION)):
        home = random.randint(7, 9) if suit else 13
        piles[index] = list(range(13 * suit, 13 * suit + home))
        loose += range(13 * suit + home, 13 * suit + 13)
    random.shuffle(loose)
    places = variant.indexes(Kind.ROW, Kind.RESERVE)
    for count, card in enumerate(loose):
        piles[places[count] if count < len(places) else random.choice(places[-4:])].append(card)
    return Position.of(variant, [bytes(pile) for pile in piles])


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
    random, wins, traps = Random(1), 0, 0
    while wins < 4 or not traps:
        start = endgame(variant, random)
        for puzzle in puzzles_along(start, solve(start).line, math.inf):
            board = reduce(play, puzzle.lead_in, start)
            assert len(puzzle.wins[0]) in LENGTHS
            check_count(board, puzzle.wins + puzzle.traps)
            assert all(can_be_won(reduce(play, line, board)) for line in puzzle.wins)
            assert not any(can_be_won(reduce(play, line, board)) for line in puzzle.traps)
            wins, traps = wins + len(puzzle.wins), traps + len(puzzle.traps)


@pytest.mark.parametrize("variant", PUZZLE_VARIANTS, ids=lambda variant: variant.id)
def test_the_count_is_the_fewest_on_whole_deals_too(variant):
    start = deal(variant, {"der-kleine-napoleon": 6}.get(variant.id, 1))
    found = list(puzzles_along(start, solve(start).line, math.inf))
    assert found
    for puzzle in found:
        check_count(reduce(play, puzzle.lead_in, start), puzzle.wins + puzzle.traps)


def test_a_board_is_no_puzzle_unless_all_is_proven(monkeypatch):
    board = reduce(play, LEAD_IN, deal(VARIANTS[KLEINE], int(DEAL)))
    [puzzle] = puzzles_along(board, SOLUTION, math.inf)
    assert (puzzle.wins, puzzle.traps) == ((SOLUTION,), (TRAP,))
    with monkeypatch.context() as patched:
        patched.setattr(puzzles, "_SECONDS_AN_ENDING", 0)
        assert not list(puzzles_along(board, SOLUTION, math.inf))
    monkeypatch.setattr(puzzles, "MAX_POSITIONS", 5)
    assert not list(puzzles_along(board, SOLUTION, math.inf))
