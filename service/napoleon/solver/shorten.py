"""Takes the pointless moves out of a winning line."""

from collections.abc import Sequence
from itertools import accumulate

from napoleon.rules import Position, play


def shorten(start: Position, line: Sequence[str], deadline: float) -> tuple[str, ...]:
    positions = list(accumulate(line, play, initial=start))
    last = {position: index for index, position in enumerate(positions)}
    kept, index = [], last[start]
    while index < len(line):
        kept.append(line[index])
        index = last[positions[index + 1]]
    return tuple(kept)
