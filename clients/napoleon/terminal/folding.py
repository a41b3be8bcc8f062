"""Fits a long pile into the room that it has."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

_RANKS = "A23456789TJQK"
_ARROWS = {1: "↑", 12: "↓"}


class Slot(NamedTuple):
    text: str
    """A card, or what stands for several: `↓5` for five that run down in suit, `+5` for any five."""
    depth: int
    """How many cards lie from here to the top."""
    is_card: bool = True


def fold(cards: Sequence[str], room: int) -> list[Slot]:
    """At most `room` slots, bottom to top. Runs are folded first, since that hides nothing."""
    slots = [Slot(card, len(cards) - index) for index, card in enumerate(cards)]
    excess = len(cards) - room
    folds = []
    for length, start, arrow in sorted(_runs(cards), reverse=True):
        hidden = min(length - 2, excess + 1)
        if hidden > 1:
            folds.append((start + 1, hidden, arrow))
            excess -= hidden - 1
    for start, hidden, arrow in sorted(folds, reverse=True):
        slots[start : start + hidden] = [Slot(f"{arrow}{hidden}", slots[start].depth, False)]
    if excess > 0:
        kept = slots[excess + 1 :]
        slots = [Slot(f"+{len(cards) - (kept[0].depth if kept else 0)}", len(cards), False), *kept]
    return slots


def _runs(cards: Sequence[str]) -> list[tuple[int, int, str]]:
    """The length, start and arrow of each stretch that goes one way in one suit."""
    runs, start = [], 0
    for arrow, steps in groupby(_arrow(below, above) for below, above in pairwise(cards)):
        length = len(list(steps))
        if arrow:
            runs.append((length + 1, start, arrow))
        start += length
    return runs


def _arrow(below: str, above: str) -> str | None:
    if below[1] != above[1]:
        return None
    return _ARROWS.get((_RANKS.find(above[0]) - _RANKS.find(below[0])) % 13)
