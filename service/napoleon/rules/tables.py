"""Look-up tables worked out once from a variant, so that listing and making moves is mostly indexing."""

from functools import cache

from msgspec import Struct

from .cards import HIDDEN, neighbours
from .variants import Direction, Foundation, Kind, Variant

EMPTY = HIDDEN + 1
"""Stands for the top card of an empty pile."""

Wanted = tuple[tuple[int, ...], ...]
"""For each top card, or `EMPTY`, the cards that may be built on it."""
Routes = tuple[str | None, ...]
"""For each source pile, the move to one target, or None where cards never go that way."""
Step = tuple[int, int, int]
"""A move's source pile, target pile and number of cards."""

_STEPS: dict[Direction | None, tuple[int, ...]] = {"up": (1,), "down": (-1,), None: (1, -1)}


class CellLock(Struct, frozen=True):
    name: str
    cell: int
    piles: tuple[int, ...]
    until_any: bool
    condition: str


def move_name(source: str, target: str, size: int = 1) -> str:
    return f"{source}-{target}x{size}" if size > 1 else f"{source}-{target}"


def _may_travel(variant: Variant, source: Kind, target: Kind, onto_empty: bool) -> bool:
    if source is Kind.STOCK or (source is Kind.FOUNDATION and variant.chooses_direction):
        return False
    if target is Kind.HEAP:
        return source is Kind.ROW
    if source is Kind.HEAP and target is Kind.ROW:
        return onto_empty
    return target in (Kind.ROW, Kind.CELL, Kind.FOUNDATION)


def _routes(variant: Variant, target: int, onto_empty: bool) -> Routes:
    name = variant.pile_names[target]
    return tuple(
        move_name(source, name)
        if source != name and _may_travel(variant, kind, variant.pile_kinds[name], onto_empty)
        else None
        for source, kind in variant.pile_kinds.items()
    )


@cache
def _wanted(steps: tuple[int, ...], wrap: bool, on_empty: tuple[int, ...]) -> Wanted:
    return (*(neighbours(card, steps, wrap) for card in range(HIDDEN)), (), on_empty)


def _foundation_wants(foundation: Foundation, direction: Direction | None) -> Wanted:
    if foundation.builds is None:
        return _wanted(_STEPS[direction], True, ())
    return _wanted(_STEPS[foundation.builds], False, (foundation.suit * 13 + foundation.first_rank,))


class Tables:
    def __init__(self, variant: Variant) -> None:
        names = variant.pile_names
        self.index = {name: index for index, name in enumerate(names)}
        self.kinds = tuple(variant.pile_kinds.values())
        self.rows = variant.indexes(Kind.ROW)
        self.foundations = variant.indexes(Kind.FOUNDATION)
        self.locks = tuple(
            CellLock(cell, self.index[cell], tuple(self.index[p] for p in piles), until == "any", condition)
            for cell, piles, until, condition in variant.locks
        )
        self.keyholders = frozenset(pile for lock in self.locks for pile in lock.piles)
        """The piles on whose emptiness a lock depends."""
        self.is_home = tuple(kind is Kind.FOUNDATION for kind in self.kinds)

        row_wants = _wanted(variant.row_steps, variant.rows_wrap, ())
        self.wanted: dict[Direction | None, dict[int, Wanted]] = {
            direction: dict.fromkeys(self.rows, row_wants)
            | {
                index: _foundation_wants(foundation, direction)
                for index, foundation in zip(self.foundations, variant.foundations, strict=True)
            }
            for direction in _STEPS
        }
        self.wanted_by_pile = {
            direction: tuple(wanted.get(pile, _wanted((), False, ())) for pile in range(len(names)))
            for direction, wanted in self.wanted.items()
        }
        self.givers = len(variant.indexes(Kind.ROW, Kind.RESERVE, Kind.CELL))
        """How many piles, counted from the first, give their top card to any pile that wants it."""
        self.has_other_moves = (
            bool(variant.heap or variant.runs or variant.stock) or not variant.chooses_direction
        )
        """Whether a board with no space can have a move that is not a giver's."""
        routes = [_routes(variant, target, onto_empty=False) for target in range(len(names))]
        self.builds = {
            direction: tuple((target, wants, routes[target]) for target, wants in wanted.items())
            for direction, wanted in self.wanted.items()
        }
        """Per direction: each pile that is built on, what it wants, and the moves to it."""
        self.spaces = tuple(
            (target, self.kinds[target] is Kind.HEAP, _routes(variant, target, onto_empty=True))
            for target in variant.indexes(Kind.ROW, Kind.CELL, Kind.HEAP)
        )
        """Each pile that takes any card when empty, whether it does so always, and the moves to it."""

        self.steps: dict[str, Step] = {
            move_name(names[source], names[target], size): (source, target, size)
            for source in range(len(names))
            for target in range(len(names))
            for size in range(1, 14 if variant.runs and source in self.rows and target in self.rows else 2)
        }
        """Every move that can be written, legal or not."""
        self.names = {step: move for move, step in self.steps.items()}


tables = cache(Tables)
