"""Where the cards lie."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from .cards import card_names, parse_cards
from .errors import NotationError
from .tables import CellLock, tables
from .variants import Direction, Variant


class Position(Struct, frozen=True):
    """An immutable, hashable board. `piles` follows `variant.pile_names`, each bottom to top."""

    variant: Variant
    piles: tuple[bytes, ...]
    direction: Direction | None
    """The chosen direction: None before the choice, and in games that have none to make."""
    home: int
    """How many cards are on the foundations."""

    @classmethod
    def of(cls, variant: Variant, piles: Sequence[bytes]) -> "Position":
        foundations = piles[variant.foundation_slice]
        direction = _chosen_direction(foundations) if variant.chooses_direction else None
        return cls(variant, tuple(piles), direction, sum(map(len, foundations)))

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
        return [lock.name for lock in tables(self.variant).locks if holds(lock, self.piles)]


def holds(lock: CellLock, piles: Sequence[bytes]) -> bool:
    filled = map(piles.__getitem__, lock.piles)
    return all(filled) if lock.until_any else any(filled)


def shift(position: Position, source: int, target: int, size: int) -> Position:
    """Carries the top cards of one pile to another, without asking the rules."""
    variant = position.variant
    piles = list(position.piles)
    piles[target] += piles[source][-size:]
    piles[source] = piles[source][:-size]
    first_foundation = variant.foundation_slice.start
    if source < first_foundation and target < first_foundation:
        return Position(variant, tuple(piles), position.direction, position.home)
    return Position.of(variant, piles)


def _chosen_direction(foundations: Sequence[bytes]) -> Direction | None:
    for pile in foundations:
        if len(pile) > 1:
            return "up" if (pile[1] - pile[0]) % 13 == 1 else "down"
    return None
