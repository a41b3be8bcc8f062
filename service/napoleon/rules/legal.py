"""Lists the legal moves. `referee.py` judges one move and says why; a property test keeps the two equal."""

from .cards import HIDDEN, KING
from .position import Position, holds
from .tables import EMPTY, move_name, tables

DRAW = "stock-waste"


def legal_moves(position: Position) -> list[str]:
    """Every move that the rules allow, in a fixed order. A won position has none."""
    variant, piles = position.variant, position.piles
    if position.home == variant.cards:
        return []
    table = tables(variant)
    tops = [pile[-1] if pile else EMPTY for pile in piles]
    for lock in table.locks:
        if piles[lock.cell] and holds(lock, piles):
            tops[lock.cell] = HIDDEN

    moves = []
    in_play = bytes(tops)
    for target, wanted, routes in table.builds[position.direction]:
        for card in wanted[tops[target]]:
            if card in in_play:
                source = in_play.find(card)
                while source >= 0:
                    if move := routes[source]:
                        moves.append(move)
                    source = in_play.find(card, source + 1)
    for target, always, arrivals in table.spaces:
        if always or not piles[target]:
            moves += [move for source, move in arrivals if tops[source] < HIDDEN]
    if variant.runs:
        moves += _run_moves(position, in_play[: len(table.rows)])
    if variant.stock and piles[-2]:
        moves.append(DRAW)
    return moves


def _run_moves(position: Position, row_tops: bytes) -> list[str]:
    names = position.variant.pile_names
    moves = []
    for source, pile in enumerate(position.piles[: len(row_tops)]):
        size = 2
        while size <= len(pile) and pile[-size] == pile[1 - size] + 1 and pile[-size] % 13:
            card = pile[-size]
            above = EMPTY if card % 13 == KING else card + 1
            if above in row_tops or EMPTY in row_tops:
                moves += [
                    move_name(names[source], names[target], size)
                    for target, top in enumerate(row_tops)
                    if top in (above, EMPTY)
                ]
            size += 1
    return moves
