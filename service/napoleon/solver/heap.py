"""Proves positions with a heap lost, without search.

Take a card of the heap at the moment when it first leaves. The heap is then that card and those beneath it.
Each row is a bottom part that has not moved since now, with at most one run on it, and with one deck a run
goes one way. Every other card is at best home, if it is due before all of its suit that stayed put, or else
in a run. So each unbroken series of such cards needs an unmoved top card next to one of its ends, or a row
to itself. The heap's card needs an empty row too, unless it is due. If no choice of bottom parts leaves
enough rows, that card can never leave, and the position is lost.

All choices are tried at once. A set of choices is an integer with one bit for each choice, so that `&` and
`|` do the work of a loop over up to millions of them.
"""

from collections.abc import Sequence
from math import prod

from .space import Space


def heap_is_trapped(piles: Sequence[bytes], space: Space, max_choices: int = 1_500_000) -> bool:
    """True only if some card can never leave the heap, in a game built in the space's direction."""
    if space.heap < 0 or space.direction is None or space.variant.reserves:
        return False
    heap, rows = piles[space.heap], piles[: space.rows]
    suits = [sorted(range(13 * suit, 13 * suit + 13), key=space.turns.__getitem__) for suit in range(4)]
    # Most cards pass with every row given up to runs, which is a single choice.
    cleared = _Choices(rows, [[0]] * len(rows))
    doubtful = [size for size in range(len(heap), 0, -1) if not cleared.free(heap[:size], suits)]
    lengths = [_lengths(row, space) for row in rows]
    if not doubtful or prod(map(len, lengths)) > max_choices:
        return False
    choices = _Choices(rows, lengths)
    return not all(choices.free(heap[:size], suits) for size in doubtful)


def _lengths(row: bytes, space: Space) -> list[int]:
    """The lengths of bottom part worth trying. A top card that can count as part of a run is left out."""
    return [0, *(size for size in range(2, len(row) + 1) if row[size - 1] not in space.links[row[size - 2]])]


class _Choices:
    """Every way of taking one of the given lengths for each row."""

    def __init__(self, rows: Sequence[bytes], lengths: list[list[int]]) -> None:
        total = prod(map(len, lengths))
        self._all = (1 << total) - 1
        self._unmoved: dict[int, int] = {}
        """For each card of a row, the choices in which it has not moved."""
        self._on_top: dict[int, int] = {}
        self._rows = len(rows)
        self._occupied: list[int] = []
        """For each row, the choices in which it has a bottom part."""
        stride = 1
        for row, sizes in zip(rows, lengths, strict=True):
            first = _repeat((1 << stride) - 1, stride * len(sizes), total)
            exactly = {size: first << stride * digit for digit, size in enumerate(sizes)}
            at_least = 0
            for size in range(len(row), 0, -1):
                at_least |= exactly.get(size, 0)
                self._unmoved[row[size - 1]] = at_least
                self._on_top[row[size - 1]] = exactly.get(size, 0)
            self._occupied.append(at_least)
            stride *= len(sizes)

    def free(self, heap: bytes, suits: list[list[int]]) -> bool:
        """Whether some choice leaves the heap's top card a place to go. Suits are in their order home."""
        every = self._all
        rows_used = _Tally(self._rows, every)
        for occupied in self._occupied:
            rows_used.add(occupied)
        for suit in suits:
            # The choices in which a card so far stayed put; in which the last card is in a run; in which
            # that run has nothing to lie on yet; and in which the last card is a top with no run on it.
            blocked = in_run = baseless = spare_top = 0
            for card in suit:
                if card == heap[-1]:
                    rows_used.add(blocked)
                stayed = every if card in heap else self._unmoved.get(card, 0)
                top = self._on_top.get(card, 0)
                blocked |= stayed
                moved = blocked ^ stayed
                rows_used.add(baseless & (stayed ^ top))
                baseless, spare_top = (
                    moved & (baseless | every ^ (in_run | spare_top)),
                    top & (every ^ baseless),
                )
                in_run = moved
            rows_used.add(baseless)
        return rows_used.exceeded != every


class _Tally:
    """A counter for each choice, held as one integer for each binary digit."""

    def __init__(self, limit: int, every: int) -> None:
        # Starting from the complement of the limit, a counter overflows just when it passes the limit.
        self._digits = [0 if limit >> digit & 1 else every for digit in range(limit.bit_length())]
        self.exceeded = 0

    def add(self, choices: int) -> None:
        for index, digit in enumerate(self._digits):
            if not choices:
                return
            self._digits[index], choices = digit ^ choices, digit & choices
        self.exceeded |= choices


def _repeat(pattern: int, period: int, length: int) -> int:
    while period < length:
        pattern |= pattern << period
        period *= 2
    return pattern & (1 << length) - 1
