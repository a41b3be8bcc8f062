"""Rates whole positions quickly."""

from functools import partial
from math import ceil
from operator import getitem
from zlib import crc32

from napoleon.rules.variants import Kind

from .costs import Costs
from .memo import Memo
from .space import Piles, Space

_COST_BITS = 24
_COST_MASK = (1 << _COST_BITS) - 1


class Scorer:
    """Rates a position as the sum of its piles' ratings, so that nearly all of the work is remembered.

    A rating holds a cost in its low bits and a hash of the pile's outline above them. The outline of a row is
    what lies beneath its top chain, so moves that can be taken back leave a position's outline as it is.
    """

    def __init__(self, space: Space, costs: Costs) -> None:
        memos = {kind: Memo(partial(_rate_pile, space, costs, kind)) for kind in Kind}
        self._memos = [memos[kind] for kind in space.variant.pile_kinds.values()]

    def rate(self, piles: Piles) -> tuple[int, int]:
        """The cost, which is zero only for a win, and the outline."""
        total = sum(map(getitem, self._memos, piles))
        return total & _COST_MASK, total >> _COST_BITS


def _rate_pile(space: Space, costs: Costs, kind: Kind, pile: bytes) -> int:
    if kind is Kind.FOUNDATION:
        outline = len(pile)
    else:
        outline = crc32(pile[: -space.chains[pile]] if kind is Kind.ROW else pile)
    return ceil(costs.of(kind, pile, space)) + (outline << _COST_BITS)
