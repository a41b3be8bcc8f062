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
    """Rates a position as the sum of its piles' ratings, which are cached.

    A rating holds a cost in its low bits and the pile's signature above them. A row's signature is a hash of
    what lies beneath its top chain, so positions that differ only by reversible moves share a signature.
    """

    def __init__(self, space: Space, costs: Costs) -> None:
        memos = {kind: Memo(partial(_rate_pile, space, costs, kind)) for kind in Kind}
        self._memos = [memos[kind] for kind in space.variant.pile_kinds.values()]

    def rate(self, piles: Piles) -> tuple[int, int]:
        """The cost, which is zero only for a win, and the signature."""
        total = sum(map(getitem, self._memos, piles))
        return total & _COST_MASK, total >> _COST_BITS


def _rate_pile(space: Space, costs: Costs, kind: Kind, pile: bytes) -> int:
    if kind is Kind.FOUNDATION:
        signature = len(pile)
    else:
        signature = crc32(pile[: -space.chains[pile]] if kind is Kind.ROW else pile)
    return ceil(costs.of(kind, pile, space)) + (signature << _COST_BITS)
