"""Where the cards lie."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from .cards import card_names, parse_cards
from .errors import NotationError
from .tables import EMPTY, CellLock, tables
from .variants import Direction, Variant


class Position(Struct, frozen=True):
    """An immutable, hashable board. `piles` follows `variant.pile_names`, each bottom to top."""

    variant: Variant
    piles: tuple[bytes, ...]
    direction: Direction | None
    """The chosen direction: None before the choice, and in games that have none to make."""
    home: int
    """How many cards are on the foundations."""
    # These follow from the piles, and are carried along because every move needs them.
    tops: bytes
    """Each pile's top card, or `EMPTY`."""
    holding: tuple[CellLock, ...]
    """The locks that are shut."""

    @classmethod
    def of(cls, variant: Variant, piles: Sequence[bytes]) -> "Position":
        foundations = piles[variant.foundation_slice]
        direction = _chosen_direction(foundations) if variant.chooses_direction else None
        tops = bytes(pile[-1] if pile else EMPTY for pile in piles)
        return cls(
            variant, tuple(piles), direction, sum(map(len, foundations)), tops, _holding(variant, piles)
        )

    @classmethod
    def from_names(cls, variant: Variant, piles: Mapping[str, Sequence[str]]) -> "Position":
        """Builds a position from `{"t1": ["TH", ...], ...}`. Missing piles are empty; `??` never moves."""
        if unknown := piles.keys() - variant.pile_kinds.keys():
            raise NotationError(f"{variant.name} has no pile {min(unknown)!r}")
        return cls.of(variant, [parse_cards(piles.get(name, ())) for name in variant.pile_names])

    def to_names(self) -> dict[str, list[str]]:
        """Every pile by name, the stock's cards included."""
        return dict(zip(self.variant.pile_names, map(card_names, self.piles), strict=True))

    @property
    def won(self) -> bool:
        return self.home == self.variant.cards

    @property
    def locked(self) -> list[str]:
        """The cells that a card could not leave now."""
        return [lock.name for lock in self.holding]


def holds(lock: CellLock, piles: Sequence[bytes]) -> bool:
    filled = map(piles.__getitem__, lock.piles)
    return all(filled) if lock.until_any else any(filled)


def shift(position: Position, source: int, target: int, size: int) -> Position:
    """Carries the top cards of one pile to another, without asking the rules."""
    variant, direction, home, holding = position.variant, position.direction, position.home, position.holding
    table = tables(variant)
    piles, tops = list(position.piles), bytearray(position.tops)
    giver, taker = piles[source], piles[target]
    piles[target] = taker + giver[-size:]
    piles[source] = rest = giver[:-size]
    tops[target] = giver[-1]
    tops[source] = rest[-1] if rest else EMPTY
    if (not rest and source in table.keyholders) or (not taker and target in table.keyholders):
        holding = _holding(variant, piles)
    if gained := table.is_home[target] - table.is_home[source]:
        home += gained
        if variant.chooses_direction:
            direction = _chosen_direction(piles[variant.foundation_slice])
    return Position(variant, tuple(piles), direction, home, bytes(tops), holding)


def _holding(variant: Variant, piles: Sequence[bytes]) -> tuple[CellLock, ...]:
    return tuple(lock for lock in tables(variant).locks if holds(lock, piles))


def _chosen_direction(foundations: Sequence[bytes]) -> Direction | None:
    for pile in foundations:
        if len(pile) > 1:
            return "up" if (pile[1] - pile[0]) % 13 == 1 else "down"
    return None
