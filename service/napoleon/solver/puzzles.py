"""Finds puzzles along a winning line: bring a card home in the fewest moves, and keep the game winnable."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import accumulate
from time import thread_time
from typing import NamedTuple

from napoleon.rules import VARIANTS, Position, Variant, deal, legal_moves, play

from .solving import decide, find_winnable

Line = tuple[str, ...]

PUZZLE_VARIANTS = tuple(variant for variant in VARIANTS.values() if variant.decks == 1 and not variant.heap)
"""A heap gives so many moves that hardly any count can be proven, and two decks take seconds to decide."""
LENGTHS = range(4, 8)
MAX_POSITIONS = 6000
MAX_ENDINGS = 8
"""With more boards that a right number of moves can end on, almost anything works."""
_FURTHEST_BACK = 10
_SECONDS_AN_ENDING = 0.3
_SECONDS_A_DEAL = 1.5


class Puzzle(NamedTuple):
    """`wins` and `traps` hold one line to each board on which the fewest moves have brought a card home."""

    lead_in: Line
    """The moves that lead to the puzzle's board."""
    wins: tuple[Line, ...]
    traps: tuple[Line, ...]


def quickest_lines(start: Position, most_moves: int = LENGTHS[-1]) -> list[Line]:
    """One line to each board on which the fewest moves have added a card to the foundations.

    Empty if that takes over `most_moves` moves, or if proving it takes over `MAX_POSITIONS` positions.
    """
    seen, level = {start.piles}, [(start, Line())]
    for _ in range(most_moves):
        following = []
        for position, line in level:
            for move in legal_moves(position):
                after = play(position, move)
                if after.piles not in seen:
                    seen.add(after.piles)
                    following.append((after, (*line, move)))
            if len(seen) > MAX_POSITIONS:
                return []
        if lines := [line for position, line in following if position.home > start.home]:
            return lines
        level = following
    return []


def puzzles_along(start: Position, line: Sequence[str], deadline: float) -> Iterator[Puzzle]:
    """At most one before each card that the line brings home. `deadline` is in the thread's CPU time."""
    positions = list(accumulate(line, play, initial=start))
    earliest = 0
    for count in range(1, len(positions)):
        if positions[count].home == positions[count - 1].home:
            continue
        if positions[count].home > positions[count - 1].home:
            yield from _first_puzzle(positions, line, range(earliest, count)[-_FURTHEST_BACK:], deadline)
        earliest = count


def _first_puzzle(
    positions: Sequence[Position], line: Sequence[str], stretch: range, deadline: float
) -> Iterator[Puzzle]:
    for played in stretch[: 1 - LENGTHS[0]]:
        if thread_time() >= deadline:
            return
        lines = quickest_lines(positions[played])
        if lines and len(lines[0]) in LENGTHS and len(lines) <= MAX_ENDINGS:
            # Neighbouring boards lead to much the same endings, so none is tried after this one.
            if sorted_lines := _wins_and_traps(positions[played], lines):
                yield Puzzle(tuple(line[:played]), *sorted_lines)
            return


def _wins_and_traps(start: Position, lines: list[Line]) -> tuple[tuple[Line, ...], tuple[Line, ...]] | None:
    """None unless the solver decides every line, and one of them keeps the win."""
    wins: list[Line] = []
    traps: list[Line] = []
    for line in lines:
        ending = reduce(play, line, start)
        verdict, _ = decide(ending, thread_time() + _SECONDS_AN_ENDING)
        if verdict == "unknown":
            return None
        (wins if verdict == "winnable" else traps).append(line)
    return (tuple(wins), tuple(traps)) if wins else None


def best_puzzle(start: Position, line: Sequence[str]) -> Puzzle | None:
    """The first that has a trap, or else the longest."""
    plain = []
    for puzzle in puzzles_along(start, line, thread_time() + _SECONDS_A_DEAL):
        if puzzle.traps:
            return puzzle
        plain.append(puzzle)
    return max(plain, key=lambda puzzle: len(puzzle.wins[0]), default=None)


def find_puzzle(variant: Variant, seconds: float) -> tuple[int, Puzzle] | None:
    """A random deal's number and a puzzle from the solver's line, or None if the time runs out first."""
    deadline = thread_time() + seconds
    while won := find_winnable(variant, deadline - thread_time()):
        number, line = won
        if puzzle := best_puzzle(deal(variant, number), line):
            return number, puzzle
    return None
