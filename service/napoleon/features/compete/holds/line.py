"""Names a line's moves so that their order does not matter where it makes no difference.

A move's name is a hash of the last moves on its two piles, and so of every move that it depends on. Moves on
other piles leave it as it is, and all empty piles of a kind are alike. So the names that two lines have in
common are the longest start that they share, however either has ordered it.
"""

from collections import Counter
from hashlib import blake2b
from typing import NamedTuple

from napoleon.rules import Position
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


class Line:
    """The moves that stand, from a deal's opening."""

    def __init__(self, opening: Position) -> None:
        self.made: list[Made] = []
        self._table = tables(opening.variant)
        self._piles = [self._pile(place, b"%d" % place, cards) for place, cards in enumerate(opening.piles)]
        self._crossed = Counter[Crossing]()

    def play(self, move: str, at: int = 0) -> Made:
        giver, taker, size = self._table.steps[move]
        source, target = self._piles[giver], self._piles[taker]
        left, carried = source.cards[:-size], source.cards[-size:]
        name = blake2b(b"%b>%b>%d" % (source.past, target.past, size), digest_size=8).digest()
        self._piles[giver] = self._pile(giver, name + b"-", left)
        self._piles[taker] = self._pile(taker, name + b"+", target.cards + carried)
        crossing = carried, frozenset((left, target.cards))
        idle = move == DRAW or self._crossed[crossing] > 1  # A good line may well go there and back once.
        self._crossed[crossing] += 1
        self.made.append(Made(move, None if idle else name, at, source, target, crossing))
        return self.made[-1]

    def undo(self) -> None:
        made = self.made.pop()
        giver, taker, _ = self._table.steps[made.move]
        self._piles[giver], self._piles[taker] = made.source, made.target
        self._crossed[made.crossing] -= 1

    def _pile(self, place: int, past: bytes, cards: bytes) -> Pile:
        return Pile(past if cards else self._table.kinds[place].value.encode(), cards)
