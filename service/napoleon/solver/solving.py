"""Decides a position, and finds deals that can be won."""

import secrets
from collections.abc import Sequence
from functools import reduce
from time import thread_time
from typing import Literal, NamedTuple

from napoleon.rules import Position, Variant, deal, play
from napoleon.rules.cards import HIDDEN
from napoleon.rules.notation import MAX_DEAL

from .plans import directions, searches
from .shorten import shorten

Verdict = Literal["winnable", "lost", "unknown"]

MAX_POSITIONS = 1_000_000
"""How many positions may be held at once. This is what bounds memory."""

_TURN = 300
_LEAST_SHORTENING_SECONDS = 0.2
_FIRST_PATIENCE_SECONDS = 0.5


class Solution(NamedTuple):
    verdict: Verdict
    line: tuple[str, ...]
    """The moves that win; empty unless the verdict is `winnable`."""
    seconds: float
    """The CPU time spent."""


def solve(position: Position, seconds: float = 10) -> Solution:
    """Looks for a win, or a proof that there is none, for up to `seconds` of CPU time."""
    started = thread_time()
    verdict, line = decide(position, started + seconds)
    if verdict == "winnable":
        return Solution(verdict, polish(position, line, started + seconds), thread_time() - started)
    return Solution(verdict, (), thread_time() - started)


def find_winnable(variant: Variant, seconds: float = 10) -> tuple[int, tuple[str, ...]] | None:
    """A random deal number and a line that wins it, or None if the time runs out first."""
    deadline = thread_time() + seconds
    patience = _FIRST_PATIENCE_SECONDS
    while (now := thread_time()) < deadline:
        number = 1 + secrets.randbelow(MAX_DEAL)
        position = deal(variant, number)
        verdict, line = decide(position, min(deadline, now + patience))
        if verdict == "winnable":
            return number, polish(position, line, deadline)
        if verdict == "unknown":
            # On a slow machine every deal is slow.
            patience *= 1.2
    return None


def decide(position: Position, deadline: float) -> tuple[Verdict, Sequence[str]]:
    """The verdict, with the winning line as the search found it."""
    if position.won:
        return "winnable", ()
    if any(HIDDEN in pile for pile in position.piles):
        return "unknown", ()
    undecided = set(directions(position))
    running = [search for direction in directions(position) for search in searches(position, direction)]
    while running and thread_time() < deadline:
        search = running.pop(0)
        search.advance(_TURN)
        if search.line is not None:
            _require_win(position, search.line)
            return "winnable", search.line
        if not search.exhausted:
            running.append(search)
        elif search.space.exact:
            undecided.remove(search.space.direction)
            running = [other for other in running if other.space.direction in undecided]
        if sum(map(len, running)) > MAX_POSITIONS:
            running.remove(max(running, key=len))
    return "unknown" if undecided else "lost", ()


def polish(position: Position, line: Sequence[str], deadline: float) -> tuple[str, ...]:
    """The line, shortened. One found at the last moment still gets a little time for that."""
    line = shorten(position, line, max(deadline, thread_time() + _LEAST_SHORTENING_SECONDS))
    _require_win(position, line)
    return line


def _require_win(position: Position, line: Sequence[str]) -> None:
    if not reduce(play, line, position).won:
        raise AssertionError(f"the solver's line does not win: {' '.join(line)}")
