"""Finds the last position of a game that could be won, and so the move that lost it."""

from collections.abc import Sequence
from itertools import accumulate
from time import thread_time
from typing import NamedTuple

from napoleon.rules import Position, play

from .improve import improve
from .solving import Verdict, decide

_FIRST_PROBE_SECONDS = 0.15
_GROWTH = 3
_OPENING_SHARE = 0.25
"""The share of the time for short probes, before an undecided final position gets its long one."""
_FINAL_SHARE = 0.6
_SHORTENING_SECONDS = 0.5


class Analysis(NamedTuple):
    verdict: Verdict
    """Of the start."""
    final_verdict: Verdict
    last_winnable: int | None
    """The greatest number of moves after which the position is proven winnable."""
    first_lost: int | None
    """The least number of moves after which it is proven lost."""
    better_move: str | None
    """The first move of a win from `last_winnable`, if the very next move is proven to lose."""


class Review(NamedTuple):
    """An `Analysis`, a win to go with it, and what is needed to carry on later."""

    verdict: Verdict
    final_verdict: Verdict
    last_winnable: int | None
    first_lost: int | None
    better_move: str | None
    line: tuple[str, ...] | None
    """A win from `last_winnable`."""
    undecided: tuple[tuple[int, float], ...] = ()
    """For each position that was tried in vain, its number of moves and the seconds that it was given."""

    @property
    def settled(self) -> bool:
        """Whether more time could change nothing."""
        return self.verdict == "lost" or self.final_verdict == "winnable" or self.better_move is not None


def analyse(start: Position, line: Sequence[str], seconds: float = 12) -> Analysis:
    """The verdicts and bounds of `review`, without the time that it spends on a short win."""
    return Analysis(*_review(start, line, seconds, None, 0)[:5])


def review(
    start: Position, line: Sequence[str], seconds: float = 12, earlier: Review | None = None
) -> Review:
    """Bisects a game's moves. Given an `earlier` review of the same moves, goes on where that stopped."""
    return _review(start, line, seconds, earlier, _SHORTENING_SECONDS)


def _review(
    start: Position, line: Sequence[str], seconds: float, earlier: Review | None, shortening: float
) -> Review:
    started = thread_time()
    deadline = started + seconds
    bounds = _Bounds(list(accumulate(line, play, initial=start)), earlier)
    end = len(line)

    bounds.bisect(started + _OPENING_SHARE * seconds)
    # `solve` repeats itself exactly, so one unbroken probe finds whatever it finds in as long.
    if bounds.is_open(end) and bounds.tried.get(end, 0) < seconds / 2:
        bounds.probe(end, _FINAL_SHARE * seconds)
    bounds.bisect(deadline)

    winnable, lost, win = bounds.winnable, bounds.lost, tuple(bounds.win)
    if win and (earlier is None or earlier.last_winnable != winnable):
        win = improve(bounds.positions[winnable], win, min(deadline, thread_time() + shortening))
    return Review(
        bounds.verdict(0),
        bounds.verdict(end),
        winnable if winnable >= 0 else None,
        lost if lost <= end else None,
        win[0] if win and winnable + 1 == lost <= end else None,
        win if winnable >= 0 else None,
        tuple(sorted(item for item in bounds.tried.items() if bounds.is_open(item[0]))),
    )


class _Bounds:
    """Every position up to `winnable` can be won, and none from `lost` on. Both count moves."""

    def __init__(self, positions: list[Position], earlier: Review | None) -> None:
        self.positions = positions
        self.end = len(positions) - 1
        self.winnable, self.lost = -1, self.end + 1
        self.win: Sequence[str] = ()
        self.tried: dict[int, float] = dict(earlier.undecided) if earlier else {}
        if positions[-1].won:
            self.winnable = self.end
        elif earlier and earlier.last_winnable is not None:
            self.winnable, self.win = earlier.last_winnable, earlier.line or ()
        if earlier and earlier.first_lost is not None:
            self.lost = earlier.first_lost

    def is_open(self, index: int) -> bool:
        return self.winnable < index < self.lost

    def verdict(self, index: int) -> Verdict:
        return "winnable" if index <= self.winnable else "lost" if index >= self.lost else "unknown"

    def probe(self, index: int, seconds: float) -> None:
        verdict, found = decide(self.positions[index], thread_time() + seconds)
        if verdict == "winnable":
            self.winnable, self.win = index, found
        elif verdict == "lost":
            self.lost = index
        else:
            self.tried[index] = seconds

    def bisect(self, deadline: float) -> None:
        """Probes briefly, then for longer, until the bounds meet or no new probe fits in the time left."""
        seconds = _FIRST_PROBE_SECONDS
        while self.winnable + 1 < self.lost and (left := deadline - thread_time()) > 0:
            index = self._next(min(seconds, left))
            if index is not None:
                self.probe(index, min(seconds, left))
            elif seconds < left:
                seconds *= _GROWTH
            else:
                break

    def _next(self, seconds: float) -> int | None:
        """The two ends first, then the middle of the wider gap beside the positions that need longer."""
        hard = {index for index, given in self.tried.items() if given >= seconds and self.is_open(index)}
        for index in (self.end, 0):
            if self.is_open(index) and index not in hard:
                return index
        inside = hard if hard - {0, self.end} else set()
        gaps = (
            (self.winnable, min(inside, default=self.lost)),
            (max(inside, default=self.winnable), self.lost),
        )
        low, high = max(gaps, key=lambda gap: gap[1] - gap[0])
        middle = (low + high) // 2
        return middle if high - low > 1 and middle not in hard else None
