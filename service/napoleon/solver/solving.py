"""Decides a position, and finds deals that can be won."""

import secrets
from collections import deque
from collections.abc import Sequence
from functools import reduce
from time import thread_time
from typing import Literal, NamedTuple

from napoleon.rules import Position, Variant, deal, play
from napoleon.rules.cards import HIDDEN
from napoleon.rules.notation import MAX_DEAL
from napoleon.rules.variants import Direction

from .plans import directions, prover, scouts
from .search import Search
from .shorten import shorten

Verdict = Literal["winnable", "lost", "unknown"]

MAX_POSITIONS = 800_000
"""How many positions may be held at once. This is what bounds memory."""

_SCOUT_TURN, _PROVER_TURN = 400, 80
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
    ways = deque(_Way(position, direction) for direction in directions(position))
    verdict: Verdict = "lost"
    while ways:
        if thread_time() >= deadline:
            return "unknown", ()
        way = ways.popleft()
        if line := way.advance():
            _require_win(position, line)
            return "winnable", line
        if way.lost:
            continue
        if way.prover and len(way) + sum(map(len, ways)) > MAX_POSITIONS:
            way.prover = None
        if way.prover or way.scout:
            ways.append(way)
        else:
            verdict = "unknown"
    return verdict, ()


class _Way:
    """The searches in one direction: the prover, and one scout at a time."""

    def __init__(self, position: Position, direction: Direction | None) -> None:
        self.prover: Search | None = prover(position, direction)
        self.scout: Search | None = None
        self._allowance = 0
        self.lost = False
        self._scouts = scouts(position, direction)
        self._next_scout()

    def __len__(self) -> int:
        return sum(search.size for search in (self.prover, self.scout) if search)

    def advance(self) -> list[str] | None:
        if scout := self.scout:
            scout.advance(_SCOUT_TURN)
            if scout.line:
                return scout.line
            if scout.exhausted or scout.size > self._allowance:
                self._next_scout()
        if self.prover:
            self.prover.advance(_PROVER_TURN)
            self.lost = self.prover.exhausted
            return self.prover.line
        return None

    def _next_scout(self) -> None:
        self.scout, self._allowance = next(self._scouts, (None, 0))
        if self._allowance > MAX_POSITIONS // 4:
            self.scout = None


def polish(position: Position, line: Sequence[str], deadline: float) -> tuple[str, ...]:
    """The line, shortened. One found at the last moment still gets a little time for that."""
    line = shorten(position, line, max(deadline, thread_time() + _LEAST_SHORTENING_SECONDS))
    _require_win(position, line)
    return line


def _require_win(position: Position, line: Sequence[str]) -> None:
    if not reduce(play, line, position).won:
        raise AssertionError(f"the solver's line does not win: {' '.join(line)}")
