"""The foundation moves that can be made for a player without costing the game."""

from collections.abc import Iterator

from .position import Position, shift
from .tables import EMPTY, Step, move_name, tables
from .variants import Kind

# Collecting runs on the server's loop, so the search for a finish must end soon even on a contrived board.
_MAX_POSITIONS = 3000


def collectable(position: Position) -> list[str]:
    """The safe moves, followed by all the rest if moves to the foundations alone then win."""
    steps = []
    while step := next((step for step in _steps_home(position) if _is_safe(position, step[0])), None):
        steps.append(step)
        position = shift(position, *step)
    if _might_finish(position):
        steps += _finish(position, set()) or ()
    names = position.variant.pile_names
    return [move_name(names[source], names[target]) for source, target, _ in steps]


def _sources(position: Position) -> tuple[int, ...]:
    return position.variant.indexes(Kind.ROW, Kind.RESERVE, Kind.CELL, Kind.HEAP, Kind.WASTE)


def _steps_home(position: Position) -> Iterator[Step]:
    table, piles = tables(position.variant), position.piles
    wanted = table.wanted[position.direction]
    needs = [(card, f) for f in table.foundations for card in wanted[f][piles[f][-1] if piles[f] else EMPTY]]
    locked = {lock.cell for lock in position.holding}
    for card, target in needs:
        for source, pile in enumerate(piles):
            in_play = pile and pile[-1] == card and source not in locked
            if in_play and table.kinds[source] not in (Kind.FOUNDATION, Kind.STOCK):
                yield source, target, 1


def _is_safe(position: Position, source: int) -> bool:
    variant = position.variant
    if variant.safe_moves == "both-below":
        suit, rank = divmod(position.piles[source][-1], 13)
        foundations = zip(variant.foundations, position.piles[variant.foundation_slice], strict=True)
        return all(len(pile) >= rank for foundation, pile in foundations if foundation.suit == suit)
    return variant.safe_moves == "once-directed" and position.direction is not None


def _might_finish(position: Position) -> bool:
    """A quick, hopeful test: could the piles be cleared if a foundation never stopped wanting a card?"""
    table, piles = tables(position.variant), position.piles
    if position.variant.stock and piles[table.index["stock"]]:
        return False
    wanted = table.wanted[position.direction]
    wants = {f: set(wanted[f][piles[f][-1] if piles[f] else EMPTY]) for f in table.foundations}
    left = [bytearray(piles[source]) for source in _sources(position)]
    progress = True
    while progress:
        progress = False
        for pile in left:
            while pile and (takers := [f for f, cards in wants.items() if pile[-1] in cards]):
                card = pile.pop()
                progress = True
                for foundation in takers:
                    wants[foundation].update(wanted[foundation][card])
    return not any(left)


def _finish(position: Position, seen: set[tuple[bytes, ...]]) -> list[Step] | None:
    """Searches, because with two decks it matters which twin goes home first, and to which foundation."""
    if position.won:
        return []
    if position.piles in seen or len(seen) >= _MAX_POSITIONS:
        return None
    seen.add(position.piles)
    steps = sorted(_steps_home(position), key=lambda step: len(position.piles[step[1]]))
    if position.variant.decks == 1 and (position.direction or not position.variant.chooses_direction):
        # With one deck and a known direction, no move home can stand in the way of another.
        steps = steps[:1]
    for step in steps:
        after = shift(position, *step)
        if (len(steps) == 1 or _might_finish(after)) and (rest := _finish(after, seen)) is not None:
            return [step, *rest]
    return None
