"""Heuristics: how far each pile is from being cleared. They order a search and never decide a verdict."""

from itertools import pairwise
from typing import NamedTuple

from napoleon.rules.cards import KING
from napoleon.rules.variants import Kind

from .space import Space


class OpenCosts(NamedTuple):
    """Weights that suit any game."""

    card: float = 10
    """Each card that is not home."""
    row: float = 15
    """Each row that is not empty."""
    loose: float = 10
    """Each card of a row that is not built on the one beneath."""
    blocker: float = 10
    """Each card above one of its suit that must go home sooner."""
    cover: float = 3
    """Each card above one of any suit that is nearer to its foundation's start."""
    reserve: float = 15
    """Each card in a reserve."""
    cell: float = 10
    """Each card in a cell, the heap, the stock or the waste."""

    def of(self, kind: Kind, pile: bytes, space: Space) -> float:
        if kind is Kind.FOUNDATION or not pile:
            return 0
        cost = self.card * len(pile) + _disorder(pile, space, self.blocker, self.cover)
        if kind is Kind.ROW:
            loose = sum([card not in space.links[under] for under, card in pairwise(pile)])
            return cost + self.row + self.loose * loose
        return cost + len(pile) * (self.reserve if kind is Kind.RESERVE else self.cell)


class SquareCosts(NamedTuple):
    """For Napoleon's Square, fitted to hard deals. Lowness is how many ranks a card is below the king."""

    card: float = 20
    """Each card that is not home."""
    row: float = 35
    """Each row that is not empty."""
    second_run: float = 35
    third_run: float = 21
    further_run: float = 10
    low_base: float = 1.3
    """The lowness of a row's first card: a king makes the best use of a row."""
    low_top: float = 0.3
    """The lowness of a row's top card, which leaves little room to build."""
    low_under: float = 0.6
    """The lowness of the runs beneath each run."""
    cover: float = 1.2
    """Each card of a row above a lower one."""
    king: float = 7
    """Each king on other cards of a row."""
    stock: float = 37
    waste: float = 45
    waste_low: float = 7
    waste_king: float = 16
    waste_loose: float = 9
    """Each card of the waste that the one beneath cannot follow onto a row."""
    waste_blocker: float = 29
    """Each card of the waste above a lower one of its suit."""
    lag: float = 0.75
    """The square of how many cards a foundation lacks, so that twins rise together."""

    def of(self, kind: Kind, pile: bytes, space: Space) -> float:
        if kind is Kind.FOUNDATION:
            return self.lag * (13 - len(pile)) ** 2
        if not pile:
            return 0
        if kind is Kind.ROW:
            return self.card * len(pile) + self._of_row(pile, space)
        if kind is Kind.STOCK:
            return (self.card + self.stock) * len(pile)
        ranks = pile.translate(_RANKS)
        return (
            (self.card + self.waste) * len(pile)
            + self.waste_low * (KING * len(pile) - sum(ranks))
            + self.waste_king * ranks.count(KING)
            + self.waste_loose * (1 + sum([card != under + 1 for under, card in pairwise(pile)]))
            + _disorder(pile, space, self.waste_blocker, 0)
        )

    def _of_row(self, pile: bytes, space: Space) -> float:
        beneath = KING - pile[0] % 13
        cost = self.row + self.low_base * beneath + self.low_top * (KING - pile[-1] % 13)
        runs = iter((self.second_run, self.third_run))
        for under, card in pairwise(pile):
            if card not in space.links[under]:
                lowness = KING - card % 13
                cost += next(runs, self.further_run) + self.low_under * beneath + self.king * (not lowness)
                beneath += lowness
        return cost + _disorder(pile, space, 0, self.cover)


Costs = OpenCosts | SquareCosts

_RANKS = bytes(card % 13 for card in range(256))


def _disorder(pile: bytes, space: Space, blocker: float, cover: float) -> float:
    cost, soonest, soonest_of_suit = 0.0, 13, [13] * 4
    for card in pile:
        turn, suit = space.turns[card], card // 13
        if turn > soonest:
            cost += cover
        else:
            soonest = turn
        if turn > soonest_of_suit[suit]:
            cost += blocker
        else:
            soonest_of_suit[suit] = turn
    return cost
