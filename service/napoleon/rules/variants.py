"""The nine games, each a row of data."""

from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from typing import Any, Literal, NamedTuple

from .cards import ACE, KING

Direction = Literal["up", "down"]


class Kind(Enum):
    ROW = "row"
    RESERVE = "reserve"
    CELL = "cell"
    HEAP = "heap"
    FOUNDATION = "foundation"
    STOCK = "stock"
    WASTE = "waste"


class Foundation(NamedTuple):
    suit: int
    builds: Direction | None
    """None where the first card played chooses."""

    @property
    def first_rank(self) -> int:
        return KING if self.builds == "down" else ACE


class Lock(NamedTuple):
    """A cell keeps its card until `any` one, or `all`, of some piles are empty."""

    cell: str
    piles: tuple[str, ...]
    until: Literal["any", "all"]
    condition: str


@dataclass(frozen=True, eq=False, repr=False)
class Variant:
    """One game's rules. Piles are ordered rows, reserves, cells, foundations, stock, waste."""

    id: str
    name: str
    layout: Literal["wings", "columns", "square"]
    decks: int
    row_sizes: tuple[int, ...]
    foundations: tuple[Foundation, ...]
    reserves: int = 0
    cells: int = 0
    heap: bool = False
    locks: tuple[Lock, ...] = ()
    row_steps: tuple[int, ...] = (-1, 1)
    """The differences in rank that a row accepts, always in suit."""
    rows_wrap: bool = True
    runs: bool = False
    stock: bool = False
    foundations_dealt: bool = True
    safe_moves: Literal["once-directed", "none", "both-below"] = "once-directed"

    def __repr__(self) -> str:
        return f"<Variant {self.id}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # Variants compare by identity, so another process must get its own row of the table.
        return _by_id, (self.id,)

    @cached_property
    def cards(self) -> int:
        return 52 * self.decks

    @cached_property
    def chooses_direction(self) -> bool:
        """Whether the first card home sets the direction. Such foundations wrap and give nothing back."""
        return self.foundations[0].builds is None

    @cached_property
    def pile_kinds(self) -> dict[str, Kind]:
        numbered = (
            ("t", len(self.row_sizes), Kind.ROW),
            ("r", self.reserves, Kind.RESERVE),
            ("c", self.cells, Kind.HEAP if self.heap else Kind.CELL),
            ("f", len(self.foundations), Kind.FOUNDATION),
        )
        kinds = {f"{letter}{n + 1}": kind for letter, count, kind in numbered for n in range(count)}
        return kinds | ({"stock": Kind.STOCK, "waste": Kind.WASTE} if self.stock else {})

    @cached_property
    def pile_names(self) -> tuple[str, ...]:
        return tuple(self.pile_kinds)

    @cached_property
    def foundation_slice(self) -> slice:
        first = self.pile_names.index("f1")
        return slice(first, first + len(self.foundations))

    def indexes(self, *kinds: Kind) -> tuple[int, ...]:
        """Where the piles of these kinds stand in a position."""
        return tuple(index for index, kind in enumerate(self.pile_kinds.values()) if kind in kinds)


def _suits(builds: Direction | None, copies: int = 1) -> tuple[Foundation, ...]:
    return tuple(Foundation(suit, builds) for suit in range(4) for _ in range(copies))


def _until_one_reserve_is_empty(cell: str) -> Lock:
    return Lock(cell, ("r1", "r2"), "any", "one reserve is empty")


_KLEINE = Variant(
    "der-kleine-napoleon",
    "Der kleine Napoleon",
    "wings",
    decks=1,
    row_sizes=(5,) * 8,
    foundations=_suits(None),
    reserves=2,
    cells=1,
    locks=(_until_one_reserve_is_empty("c1"),),
)
_NAPOLEON = replace(
    _KLEINE,
    id="napoleon",
    name="Napoleon",
    cells=2,
    locks=tuple(Lock(f"c{n}", (f"r{n}",), "all", f"reserve {n} is empty") for n in (1, 2)),
)
_CORPORAL = Variant(
    "the-little-corporal",
    "The Little Corporal",
    "columns",
    decks=1,
    row_sizes=(4, *(5,) * 8, 4),
    foundations=_suits(None),
    cells=1,
    heap=True,
)

VARIANTS: dict[str, Variant] = {
    variant.id: variant
    for variant in (
        _KLEINE,
        replace(_KLEINE, id="der-freie-napoleon", name="Der freie Napoleon", layout="columns"),
        _NAPOLEON,
        replace(_NAPOLEON, id="free-napoleon", name="Free Napoleon", layout="columns"),
        replace(
            _NAPOLEON,
            id="master",
            name="Master",
            layout="columns",
            foundations=_suits("up"),
            locks=(_until_one_reserve_is_empty("c1"), _until_one_reserve_is_empty("c2")),
            safe_moves="none",
        ),
        _CORPORAL,
        replace(_CORPORAL, id="bonaparte", name="Bonaparte", row_sizes=(6,) * 8),
        Variant(
            "busy-cards",
            "Busy Cards",
            "columns",
            decks=2,
            row_sizes=(8,) * 12,
            foundations=_suits("up") + _suits("down"),
            cells=6,
            locks=tuple(
                Lock(f"c{n // 2}", (f"t{n - 1}", f"t{n}"), "all", f"rows {n - 1} and {n} are both empty")
                for n in range(2, 13, 2)
            ),
            rows_wrap=False,
            safe_moves="none",
        ),
        Variant(
            "napoleons-square",
            "Napoleon's Square",
            "square",
            decks=2,
            row_sizes=(4,) * 12,
            foundations=_suits("up", copies=2),
            row_steps=(-1,),
            rows_wrap=False,
            runs=True,
            stock=True,
            foundations_dealt=False,
            safe_moves="both-below",
        ),
    )
}


def _by_id(variant_id: str) -> Variant:
    return VARIANTS[variant_id]
