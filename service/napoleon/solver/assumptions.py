"""What the solver's proofs take for granted about a variant."""

from functools import cache

from napoleon.rules import Variant
from napoleon.rules.variants import Foundation, Kind


class UnsupportedVariant(ValueError):
    """The variant has a rule under which the solver could call a winnable position lost."""


@cache
def require_supported(variant: Variant) -> None:
    if unmet := [assumption for assumption, holds in _assumptions(variant).items() if not holds]:
        raise UnsupportedVariant(f"the solver cannot play {variant.name}: it assumes that {unmet[0]}")


def _assumptions(variant: Variant) -> dict[str, bool]:
    kinds, foundations = variant.pile_kinds, variant.foundations
    chosen = foundations == tuple(Foundation(suit, None) for suit in range(4))
    twins = foundations == tuple(Foundation(suit, "up") for suit in range(4) for _ in range(2))
    return {
        "each suit has one foundation for each of one or two decks": variant.decks in (1, 2)
        and sorted(suit for suit, _ in foundations) == sorted([0, 1, 2, 3] * variant.decks),
        "a direction is chosen only for four dealt foundations": all(builds for _, builds in foundations)
        or (chosen and variant.foundations_dealt),
        "rows build both ways unless runs move as one": variant.runs or set(variant.row_steps) == {-1, 1},
        "runs build down without wrapping, toward twin foundations that build up": not variant.runs
        or (variant.row_steps == (-1,) and not variant.rows_wrap and twins),
        "a game with runs has no cell or heap": not (variant.runs and variant.cells),
        "only a game with runs has a stock": variant.runs or not variant.stock,
        "a heap is the only cell": not variant.heap or variant.cells == 1,
        "a lock holds a cell, and waits for rows or reserves": all(
            kinds.get(lock.cell) is Kind.CELL
            and all(kinds.get(pile) in (Kind.ROW, Kind.RESERVE) for pile in lock.piles)
            for lock in variant.locks
        ),
        "every move home is safe only where the direction is chosen": variant.safe_moves != "once-directed"
        or chosen,
        "the ranks below make a move home safe only in a game with runs": variant.safe_moves != "both-below"
        or variant.runs,
    }
