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

from .heap import heap_is_trapped
from .plans import complete_search, directions, greedy_searches
from .search import Search
from .shorten import shorten

Verdict = Literal["winnable", "lost", "unknown"]

MAX_POSITIONS = 800_000
"""How many positions may be held at once. This is what bounds memory."""

_GREEDY_TURN, _COMPLETE_TURN = 400, 80
"""How many positions each search looks at in its turn."""
_LEAST_SHORTENING_SECONDS = 0.2
_SECONDS_PER_DEAL = 0.5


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
    per_deal = _SECONDS_PER_DEAL
    while (now := thread_time()) < deadline:
        number = 1 + secrets.randbelow(MAX_DEAL)
        position = deal(variant, number)
        verdict, line = decide(position, min(deadline, now + per_deal))
        if verdict == "winnable":
            return number, polish(position, line, deadline)
        if verdict == "unknown":
            # Without this, a slow machine might pass over every deal.
            per_deal *= 1.2
    return None


def decide(position: Position, deadline: float) -> tuple[Verdict, Sequence[str]]:
    """The verdict, with the winning line as the search found it."""
    if position.won:
        return "winnable", ()
    if any(HIDDEN in pile for pile in position.piles):
        return "unknown", ()
    portfolios = deque(_Portfolio(position, direction) for direction in directions(position))
    verdict: Verdict = "lost"
    while portfolios:
        if thread_time() >= deadline:
            return "unknown", ()
        portfolio = portfolios.popleft()
        if line := portfolio.advance():
            _require_win(position, line)
            return "winnable", line
        if portfolio.lost:
            continue
        if portfolio.complete and len(portfolio) + sum(map(len, portfolios)) > MAX_POSITIONS:
            portfolio.complete = None
        if portfolio.complete or portfolio.greedy:
            portfolios.append(portfolio)
        else:
            verdict = "unknown"
    return verdict, ()


class _Portfolio:
    """The searches that take turns in one direction: the complete one, and one greedy one at a time."""

    def __init__(self, position: Position, direction: Direction | None) -> None:
        self.complete: Search | None = complete_search(position, direction)
        self.lost = heap_is_trapped(position.piles, self.complete.space)
        self.greedy: Search | None = None
        self._limit = 0
        self._restarts = greedy_searches(position, direction)
        self._restart()

    def __len__(self) -> int:
        return sum(search.size for search in (self.complete, self.greedy) if search)

    def advance(self) -> list[str] | None:
        if self.lost:
            return None
        if greedy := self.greedy:
            greedy.advance(_GREEDY_TURN)
            if greedy.line:
                return greedy.line
            if greedy.exhausted or greedy.size > self._limit:
                self._restart()
        if self.complete:
            self.complete.advance(_COMPLETE_TURN)
            self.lost = self.complete.exhausted
            return self.complete.line
        return None

    def _restart(self) -> None:
        self.greedy, self._limit = next(self._restarts, (None, 0))
        if self._limit > MAX_POSITIONS // 4:
            self.greedy = None


def polish(position: Position, line: Sequence[str], deadline: float) -> tuple[str, ...]:
    """The line, shortened. One found at the last moment still gets a little time for that."""
    line = shorten(position, line, max(deadline, thread_time() + _LEAST_SHORTENING_SECONDS))
    _require_win(position, line)
    return line


def _require_win(position: Position, line: Sequence[str]) -> None:
    if not reduce(play, line, position).won:
        raise AssertionError(f"the solver's line does not win: {' '.join(line)}")
