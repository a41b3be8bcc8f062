"""Draws piles on a grid of characters, and remembers what lies under each."""

from collections.abc import Collection
from itertools import groupby
from typing import NamedTuple

from rich.text import Text

from napoleon.client import Board, VariantInfo

from .folding import Slot, fold
from .keys import Grip, pile_keys
from .words import safe

SUITS = {"C": "♣", "S": "♠", "H": "♥", "D": "♦"}
# Every game builds in suit, so each suit has a colour of its own.
_INKS = {"C": "#005f00", "S": "#000000", "H": "#d70000", "D": "#0000d7"}
_CARD_WIDTH = 4
_FAN_STEP = 3


def face(card: str) -> str:
    return safe(card[:1] + SUITS.get(card[1:], card[1:]))


class Marks(NamedTuple):
    """What to point out on a board. Each shows without colour too."""

    held: Grip | None = None
    targets: Collection[str] = ()
    arrived: Grip | None = None


class Canvas:
    def __init__(self, variant: VariantInfo, board: Board, marks: Marks, width: int, height: int) -> None:
        self.variant, self.board, self.marks = variant, board, marks
        self.width, self.height = width, height
        self.spots: dict[tuple[int, int], Grip] = {}
        self._keys = pile_keys(variant)
        self._cells = [[(" ", "")] * width for _ in range(height)]

    def text(self) -> Text:
        text = Text(no_wrap=True, overflow="crop")
        for y, line in enumerate(self._cells):
            text.append("\n" if y else "")
            for style, cells in groupby(line, key=lambda cell: cell[1]):
                text.append("".join(char for char, _ in cells), style or None)
        return text

    def write(self, x: int, y: int, text: str, style: str = "", spot: Grip | None = None) -> int:
        """Returns the column after the text."""
        for column, char in enumerate(text, x):
            if 0 <= column < self.width and 0 <= y < self.height:
                self._cells[y][column] = char, style
                if spot:
                    self.spots[column, y] = spot
        return x + len(text)

    def label(self, x: int, y: int, pile: str) -> int:
        """A pile's key and name, with a pointer before them if it is a legal target."""
        spot, key = Grip(pile), self._keys.get(pile, " ")
        if pile in self.marks.targets:
            return self.write(x - 1, y, f"▸{key}·{safe(pile)}", "bold reverse #5fd75f", spot)
        self.write(x, y, key, "bold #ffaf00", spot)
        return self.write(x + 1, y, f"·{safe(pile)}", "dim", spot)

    def lock(self, x: int, y: int, pile: str) -> None:
        if pile in self.board.locked:
            self.write(x, y, "lock", "dim italic", Grip(pile))

    def top(self, x: int, y: int, pile: str) -> None:
        self._slot(x, y, pile, Slot(self.board[pile][-1], 1) if self.board[pile] else None)

    def column(self, x: int, y: int, pile: str) -> None:
        """A label, and the pile growing down to the bottom edge."""
        self.label(x, y, pile)
        for below in range(y + 1, self.height):
            self.write(x, below, " " * _CARD_WIDTH, spot=Grip(pile))
        for line, slot in enumerate(self._slots(pile, self.height - y - 1), y + 1):
            self._slot(x, line, pile, slot)

    def fan(self, x: int, y: int, pile: str, width: int, *, leftward: bool = False) -> int:
        """The pile growing sideways within `width` columns from `x`. Returns its top card's column."""
        slots = self._slots(pile, (width - 1) // _FAN_STEP)
        for index, slot in enumerate(slots):
            column = x + width - _CARD_WIDTH - index * _FAN_STEP if leftward else x + index * _FAN_STEP
            self._slot(column, y, pile, slot)
        return column

    def _slots(self, pile: str, room: int) -> list[Slot | None]:
        return [*fold(self.board[pile], room)] or [None]

    def _slot(self, x: int, y: int, pile: str, slot: Slot | None) -> None:
        if slot is None:
            foundation = self.variant.foundations.get(pile)
            inside = f" {SUITS.get(foundation.suit, ' ')}" if foundation else "  "
            self.write(x, y, f"[{inside}]", "#5fd75f" if pile in self.marks.targets else "dim", Grip(pile))
            return
        ink = _INKS.get(slot.text[1:], "#585858") if slot.is_card else "#585858"
        if _covers(self.marks.held, pile, slot):
            style = f"bold reverse #ffd75f on {ink}"
        else:
            paper = "#afffaf" if pile in self.marks.targets else "#ffffff"
            style = f"bold {ink} on {paper}" if slot.depth == 1 else f"{ink} on #c6c6c6"
            style += " underline" if _covers(self.marks.arrived, pile, slot) else ""
        text = face(slot.text) if slot.is_card else slot.text
        # A three-character count takes the margin, which the next card of a fan would cover.
        self.write(x, y, f"{text:>3} ", style, Grip(pile, slot.depth))


def _covers(grip: Grip | None, pile: str, slot: Slot) -> bool:
    return grip is not None and grip.pile == pile and slot.depth <= (grip.size or 1)
