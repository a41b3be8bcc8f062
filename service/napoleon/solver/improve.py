"""Spends spare time on a shorter win."""

from collections.abc import Sequence
from time import thread_time

from napoleon.rules import Position

from .plans import beam, directions
from .solving import Solution, decide, polish

_FIRST_WIDTH, _MAX_WIDTH = 12, 5_000
_WIDENING = 5
_CLOSE = 3
"""After the first width, a direction is dropped if only the other gets this close to the best length."""
_HINT_SHORTENING_SECONDS = 0.7


def shortest(position: Position, seconds: float = 10) -> Solution:
    """Like `solve`, but uses the rest of the time on a shorter line. It is not proven the shortest."""
    return _solve_short(position, seconds, seconds)


def hint(position: Position, seconds: float = 10) -> Solution:
    """Like `solve`, with as much more shortening as a waiting player will bear."""
    return _solve_short(position, seconds, _HINT_SHORTENING_SECONDS)


def shorter(position: Position, line: Sequence[str], seconds: float) -> tuple[str, ...]:
    """What `shortest` does once it has a win."""
    return improve(position, line, thread_time() + seconds)


def _solve_short(position: Position, seconds: float, shortening: float) -> Solution:
    started = thread_time()
    verdict, line = decide(position, started + seconds)
    if line:
        line = improve(position, line, min(started + seconds, thread_time() + shortening))
    return Solution(verdict, tuple(line), thread_time() - started)


def improve(position: Position, line: Sequence[str], deadline: float) -> tuple[str, ...]:
    """A win no longer than `line`, from ever wider beams. The last is as wide as the time left allows."""
    best = polish(position, line, deadline)
    beams = [beam(position, direction) for direction in directions(position)]
    width = _FIRST_WIDTH
    while beams and thread_time() < deadline:
        lengths, spent = {}, {}
        for search in beams:
            started = thread_time()
            found = search.run(width, len(best) + _CLOSE, deadline)
            spent[search] = thread_time() - started
            if found:
                best = min(best, polish(position, found, deadline), key=len)
                lengths[search] = len(found)
        if lengths and width > _FIRST_WIDTH:
            beams = sorted(lengths, key=lengths.__getitem__)
        beams = [search for search in beams if not search.exhausted]
        affordable = (
            0.8 * width * (deadline - thread_time()) / (sum(spent[search] for search in beams) + 1e-6)
        )
        wider = int(min(_MAX_WIDTH, affordable if affordable < 3 * _WIDENING * width else _WIDENING * width))
        if wider <= width:
            break
        width = wider
    return best
