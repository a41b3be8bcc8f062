"""Judges one move, and explains a refusal in a player's words."""

from itertools import pairwise

from .cards import HIDDEN, spell
from .errors import IllegalMove
from .legal import DRAW
from .notation import split_move
from .position import Position, shift
from .tables import EMPTY, Step, Tables, tables
from .variants import Kind

# Looking up an enum's member is slow enough to show in the cost of a move.
_ROW, _CELL, _HEAP = Kind.ROW, Kind.CELL, Kind.HEAP
_FOUNDATION, _STOCK, _WASTE = Kind.FOUNDATION, Kind.STOCK, Kind.WASTE


def play(position: Position, move: str) -> Position:
    """The position after a move. Raises `IllegalMove`, or `NotationError` if `move` is not a move at all."""
    return shift(position, *check(position, move))


def check(position: Position, move: str) -> Step:
    table = tables(position.variant)
    step = table.steps.get(move)
    if step is None:
        raise IllegalMove(_why_unwritable(position, move))
    if reason := _why_not_taken(position, table, move, step) or _why_not_placed(position, table, step):
        raise IllegalMove(reason)
    return step


def _why_unwritable(position: Position, move: str) -> str:
    variant = position.variant
    for pile in split_move(move)[:2]:
        if pile not in variant.pile_kinds:
            return f"{variant.name} has no pile {pile}"
    if variant.runs:
        return "only a run of up to 13 cards, going from row to row, moves as one"
    return "only one card moves at a time"


def _why_not_taken(position: Position, table: Tables, move: str, step: Step) -> str | None:
    source, target, size = step
    pile, kind = position.piles[source], table.kinds[source]
    if position.home == position.variant.cards:
        return "the game is already won"
    if source == target:
        return "a card cannot move onto its own pile"
    if not pile:
        if kind is _STOCK:
            return "the stock is empty, and there is no redeal"
        return f"there is no card in that {kind.value}"
    if kind is _STOCK:
        return None if move == DRAW else "the stock only turns its next card onto the waste"
    if pile[-1] == HIDDEN:
        return "that card is not known yet"
    if size > len(pile):
        return f"that row holds fewer than {size} cards"
    if size > 1 and any(low != high - 1 or not high % 13 for high, low in pairwise(pile[-size:])):
        return "cards move together only as a run that descends in one suit"
    if kind is _FOUNDATION and position.variant.chooses_direction:
        return "cards never leave the foundations in this game"
    if kind is _CELL:
        for lock in position.holding:
            if lock.cell == source:
                return f"the cell stays locked until {lock.condition}"
    return None


def _why_not_placed(position: Position, table: Tables, step: Step) -> str | None:
    source, target, size = step
    pile, kind, origin = position.piles[target], table.kinds[target], table.kinds[source]
    if kind is _ROW:
        if not pile:
            return None
        if origin is _HEAP:
            return "a card from the heap goes only to a foundation or an empty row"
    elif kind is _CELL:
        return "a cell holds only one card" if pile else None
    elif kind is _HEAP:
        return None
    elif kind is _WASTE:
        return None if origin is _STOCK else "the waste takes cards only from the stock"
    elif kind is not _FOUNDATION:
        return f"no card may be put on the {kind.value}"

    wanted = table.wanted[position.direction][target][pile[-1] if pile else EMPTY]
    if position.piles[source][-size] in wanted:
        return None
    choices = " or ".join(map(spell, wanted))
    if kind is _ROW:
        way = "up or down" if len(position.variant.row_steps) > 1 else "down"
        return f"rows build {way} in suit, so {spell(pile[-1])} takes {choices or 'no card'}"
    if not wanted:
        return "that foundation is complete"
    if position.direction:
        return f"the foundations build {position.direction} in this game, so that one needs {choices}"
    return f"that foundation needs {choices}"
