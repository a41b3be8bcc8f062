"""Guesses how far a position is from a win. A guess only orders the search: it never decides a verdict."""

from itertools import pairwise
from operator import getitem
from typing import NamedTuple
from zlib import crc32

from napoleon.rules import Position
from napoleon.rules.variants import Kind

from .memo import Memo
from .space import SEPARATOR, Piles, Space

_COST_BITS = 20
_COST_MASK = (1 << _COST_BITS) - 1


class Weights(NamedTuple):
    card: int = 10
    """Each card that is not home."""
    loose: int = 10
    """Each card of a row that is not built on the one beneath."""
    blocker: int = 10
    """Each card above a card of its suit that must go home sooner."""
    cover: int = 3
    """Each card above a card of any suit that is nearer to the foundation's start."""
    row: int = 15
    """Each row that is not empty."""
    reserve: int = 15
    """Each card in a reserve."""
    cell: int = 10
    """Each card in a cell, the heap or the waste."""
    stock: int = 0
    """Each card in the stock."""
    tangle: int = 10
    """As `blocker`, in piles that nothing is built on."""
    idle: int = 0
    """Each rank that the first card of a row lies below the king, where rows build only down."""
    buried: int = 3
    """Each card above one that a foundation needs next."""
    repeat: int = 6
    """Each earlier position with the same outline, which keeps the search from shuffling on the spot."""
    step: int = 1
    """Each move made so far."""
    detour: int = 30
    """How many moves it counts as to take a card off a foundation."""
    band: int = 1
    """How many amounts of spent cells, heap or stock share a queue."""
    greed: int = 0
    """How many turns of each round go to the best position of all, whatever its queue."""


class Scorer:
    """Rates a position as the sum of its piles' ratings, so that nearly all of the work is remembered.

    A rating holds a cost in its low bits and a hash of the pile's outline above them. The outline of a row is
    what lies beneath its top chain: reversible moves leave it as it is.
    """

    def __init__(self, space: Space, position: Position, weights: Weights) -> None:
        self._space, self.weights = space, weights
        variant = space.variant
        base = position.piles[space.home.start][0] if variant.chooses_direction else 0
        sign = -1 if space.direction == "down" else 1
        self._turns = [sign * (card - base) % 13 for card in range(52)]
        rate = {
            Kind.ROW: self._rate_row,
            Kind.RESERVE: lambda pile: self._rate_stack(pile, weights.reserve),
            Kind.CELL: lambda pile: self._rate_stack(pile, weights.cell),
            Kind.HEAP: lambda pile: self._rate_stack(pile, weights.cell),
            Kind.WASTE: lambda pile: self._rate_stack(pile, weights.cell),
            Kind.STOCK: lambda pile: (weights.card + weights.stock) * len(pile) + (len(pile) << _COST_BITS),
            Kind.FOUNDATION: lambda pile: len(pile) << _COST_BITS + 8,
        }
        memos = {kind: Memo(rate[kind]) for kind in Kind}
        self._memos = [memos[kind] for kind in variant.pile_kinds.values()]

    def rate(self, piles: Piles) -> tuple[int, int]:
        """The cost, which is zero only for a win, and the outline."""
        total = sum(map(getitem, self._memos, piles))
        return total & _COST_MASK, total >> _COST_BITS

    def burial(self, piles: Piles, needs: list[int]) -> list[int]:
        """How many cards lie on the nearest copy of each needed card, where one is on the table."""
        table = SEPARATOR.join(piles[: self._space.home.start]) + SEPARATOR
        depths = []
        for card in needs:
            first = table.find(card)
            if first >= 0:
                last = table.rfind(card)
                depth = table.find(255, first) - first
                depths.append((depth if last == first else min(depth, table.find(255, last) - last)) - 1)
        return depths

    def queue(self, piles: Piles) -> int:
        """Positions compete only with those that have spent as much of the cells, heap or stock."""
        space = self._space
        if space.stock >= 0:
            return len(piles[space.stock])
        if space.heap >= 0:
            return len(piles[space.heap])
        return sum([1 for cell in space.cells if piles[cell]])

    def _disorder(self, pile: bytes, blocker: int) -> int:
        weights, cost = self.weights, 0
        soonest = [13] * 4
        for card in pile:
            turn, suit = self._turns[card], card // 13
            if turn > min(soonest):
                cost += weights.cover
            if turn > soonest[suit]:
                cost += blocker
            else:
                soonest[suit] = turn
        return cost + weights.card * len(pile)

    def _rate_stack(self, pile: bytes, each: int) -> int:
        return self._disorder(pile, self.weights.tangle) + each * len(pile) + (crc32(pile) << _COST_BITS)

    def _rate_row(self, pile: bytes) -> int:
        if not pile:
            return 0
        links, weights = self._space.links, self.weights
        loose = sum([card not in links[under] for under, card in pairwise(pile)])
        outline = crc32(pile[: -self._space.chains[pile]])
        cost = weights.row + weights.loose * loose + weights.idle * (12 - pile[0] % 13)
        return self._disorder(pile, weights.blocker) + cost + (outline << _COST_BITS)
