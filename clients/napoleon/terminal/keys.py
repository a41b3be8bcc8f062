"""Which key names which pile, and which legal move two piles mean."""

from collections.abc import Iterable
from typing import NamedTuple

from napoleon.client import Board, VariantInfo
from napoleon.rules.notation import split_move

ANY_FOUNDATION = "f"
_KEYS = {
    "row": "1234567890ab",
    "reserve": "ab",
    "foundation": "ijklmnop",
    "heap": "x",
    "stock": "d",
    "waste": "w",
}


def piles_of(variant: VariantInfo, *kinds: str) -> list[str]:
    return [pile for pile, kind in variant.piles.items() if kind in kinds]


def pile_keys(variant: VariantInfo) -> dict[str, str]:
    keys = _KEYS | {"cell": "xyz" if len(piles_of(variant, "cell")) <= 3 else "tvwxyz"}
    return {
        pile: key for kind in keys for pile, key in zip(piles_of(variant, kind), keys[kind], strict=False)
    }


class Move(NamedTuple):
    source: str
    target: str
    size: int = 1

    @classmethod
    def read(cls, text: str) -> "Move":
        return cls(*split_move(text))

    def cards(self, board: Board) -> tuple[str, ...]:
        return board[self.source][-self.size :]

    def __str__(self) -> str:
        return f"{self.source}-{self.target}" + (f"x{self.size}" if self.size > 1 else "")


class Grip(NamedTuple):
    """The pile that the player has picked up."""

    pile: str
    size: int | None = None
    """How many cards; None for as many as will go."""

    def moves(self, legal: Iterable[str]) -> dict[str, Move]:
        """The legal move to each target. Of several, the one of this size, or else the longest."""
        options = [move for move in map(Move.read, legal) if move.source == self.pile]
        options.sort(key=lambda move: (move.size == self.size, move.size))
        return {move.target: move for move in options}
