"""Names a line's moves so that their order does not matter where it makes no difference.

A move's name is a hash of the last moves on its two piles, and so of every move that it depends on. Moves on
other piles leave it as it is, and all empty piles of a kind are alike. So the names that two lines have in
common are the longest start that they share, however either has ordered it.
"""

from collections import Counter
from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

from napoleon.rules import Variant
from napoleon.rules.legal import DRAW
from napoleon.rules.tables import tables

Crossing = tuple[bytes, frozenset[bytes]]
"""The cards that a move carries, and those under them on its two piles. It is the same both ways."""


class Pile(NamedTuple):
    past: bytes
    cards: bytes


class Made(NamedTuple):
    move: str
    name: bytes | None
    """None for a draw, and for going to and fro: players who are stuck do these alike, and copy nobody."""
    at: int
    source: Pile
    target: Pile
    """Both as they were before the move."""
    crossing: Crossing
    home: bool
    piles: tuple[bytes, ...]
    position: bytes
    """A hash of the piles after the move, in which piles of a kind may have changed places."""


def _hash(text: bytes) -> bytes:
    return blake2b(text, digest_size=8).digest()


class Line:
    """The moves that stand, from some position."""

    def __init__(self, variant: Variant, piles: Sequence[bytes]) -> None:
        self.made: list[Made] = []
        self._table = tables(variant)
        self._kinds = [kind.value.encode() for kind in self._table.kinds]
        self._piles = [Pile(kind + cards, cards) for kind, cards in zip(self._kinds, piles, strict=True)]
        self._crossed = Counter[Crossing]()

    def play(self, move: str, at: int = 0) -> Made:
        giver, taker, size = self._table.steps[move]
        source, target = self._piles[giver], self._piles[taker]
        left, carried = source.cards[:-size], source.cards[-size:]
        name = _hash(b"%b>%b>%d" % (source.past, target.past, size))
        self._piles[giver] = self._pile(giver, name + b"-", left)
        self._piles[taker] = self._pile(taker, name + b"+", target.cards + carried)
        crossing = carried, frozenset((left, target.cards))
        idle = move == DRAW or self._crossed[crossing] > 1  # A good line may well go there and back once.
        self._crossed[crossing] += 1
        home, piles = self._kinds[taker] == b"foundation", tuple(pile.cards for pile in self._piles)
        position = _hash(b"".join(sorted(map(bytes.__add__, self._kinds, piles))))
        self.made.append(
            Made(move, None if idle else name, at, source, target, crossing, home, piles, position)
        )
        return self.made[-1]

    def undo(self) -> None:
        made = self.made.pop()
        giver, taker, _ = self._table.steps[made.move]
        self._piles[giver], self._piles[taker] = made.source, made.target
        self._crossed[made.crossing] -= 1

    def _pile(self, place: int, past: bytes, cards: bytes) -> Pile:
        return Pile(past if cards else self._kinds[place], cards)


def common_start(
    variant: Variant, own: list[Made], theirs: list[Made], after: tuple[int, int]
) -> dict[int, int]:
    """By the place of each move that two lines share, its place in the other.

    `after` is the place in each of a move that led both to one position, or -1 for the deal.
    """

    def places(made: list[Made], last: int) -> dict[bytes | None, int]:
        rest = made[last + 1 :]
        line = Line(variant, made[last].piles) if last >= 0 else None
        names = [line.play(each.move).name if line else each.name for each in rest]
        return {name: at for at, name in enumerate(names, last + 1) if name and made[at].name}

    found = places(theirs, after[1])
    return {at: found[name] for name, at in places(own, after[0]).items() if name in found}
