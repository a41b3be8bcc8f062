"""Finds the move that lost a game."""

from collections.abc import Sequence
from itertools import accumulate
from time import thread_time
from typing import NamedTuple

from napoleon.rules import Position, play

from .solving import Verdict, decide, polish

_FIRST_PATIENCE_SECONDS = 0.15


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


def analyse(start: Position, line: Sequence[str], seconds: float = 12) -> Analysis:
    """Bisects the line: positions before a winnable one are winnable, and those after a lost one lost."""
    deadline = thread_time() + seconds
    positions = list(accumulate(line, play, initial=start))
    end = len(line)
    winnable, lost = end if positions[end].won else -1, end + 1
    win: Sequence[str] = ()
    patience = _FIRST_PATIENCE_SECONDS
    too_hard: list[int] = []
    while winnable + 1 < lost and (now := thread_time()) < deadline:
        index = _next_probe(winnable, lost, too_hard, end)
        if index is None:
            patience *= 3
            too_hard.clear()
            continue
        verdict, found = decide(positions[index], min(deadline, now + patience))
        if verdict == "winnable":
            winnable, win = index, found
        elif verdict == "lost":
            lost = index
        else:
            too_hard.append(index)

    def verdict_at(index: int) -> Verdict:
        return "winnable" if index <= winnable else "lost" if index >= lost else "unknown"

    pinned = winnable >= 0 and winnable + 1 == lost <= end
    return Analysis(
        verdict_at(0),
        verdict_at(end),
        winnable if winnable >= 0 else None,
        lost if lost <= end else None,
        polish(positions[winnable], win, deadline)[0] if pinned else None,
    )


def _next_probe(winnable: int, lost: int, too_hard: list[int], end: int) -> int | None:
    """The two ends first, then the middle of the wider gap beside the positions that proved too hard."""
    for index in (end, 0):
        if winnable < index < lost and index not in too_hard:
            return index
    inside = [index for index in too_hard if winnable < index < lost]
    if inside in ([0], [end], [end, 0]):
        inside = []
    gaps = (winnable, min(inside, default=lost)), (max(inside, default=winnable), lost)
    low, high = max(gaps, key=lambda gap: gap[1] - gap[0])
    middle = (low + high) // 2
    return middle if high - low > 1 and middle not in too_hard else None
