"""Lists the legal moves. `referee.py` judges one move and says why; a property test keeps the two equal."""

from functools import lru_cache
from itertools import chain, compress
from operator import getitem

from .cards import HIDDEN, KING
from .position import Position
from .tables import EMPTY, Tables, tables

DRAW = "stock-waste"
_CAN_MOVE = bytes(top < HIDDEN for top in range(256))
_IS_EMPTY = bytes(top == EMPTY for top in range(256))


def legal_moves(position: Position) -> list[str]:
    """Every move that the rules allow, in a fixed order. A won position has none."""
    variant, tops = position.variant, position.tops
    if position.home == variant.cards:
        return []
    table = tables(variant)
    in_play = bytearray(tops)
    for lock in position.holding:
        in_play[lock.cell] = HIDDEN

    moves = []
    showing = set(in_play)
    for target, wanted, routes in table.builds[position.direction]:
        for card in wanted[tops[target]]:
            if card in showing:
                source = in_play.find(card)
                while source >= 0:
                    if move := routes[source]:
                        moves.append(move)
                    source = in_play.find(card, source + 1)
    if variant.heap or EMPTY in tops:
        moves += _moves_to_spaces(table, tops.translate(_IS_EMPTY), bytes(in_play.translate(_CAN_MOVE)))
    if variant.runs:
        moves += _run_moves(position, table)
    if variant.stock and position.piles[-2]:
        moves.append(DRAW)
    return moves


def can_move(position: Position) -> bool:
    """Whether there is a legal move. Most positions are settled without listing any."""
    variant, tops = position.variant, position.tops
    table = tables(variant)
    givers = bytearray(tops[: table.givers])
    for lock in position.holding:
        givers[lock.cell] = HIDDEN
    wanted = chain.from_iterable(map(getitem, table.wanted_by_pile[position.direction], tops))
    if not set(givers).isdisjoint(wanted) or (variant.stock and position.piles[-2]):
        return True
    return (table.has_other_moves or EMPTY in tops) and bool(legal_moves(position))


@lru_cache(maxsize=2048)
def _moves_to_spaces(table: Tables, empty: bytes, movable: bytes) -> tuple[str, ...]:
    """These depend on no card, so many positions share them."""
    spaces = (routes for target, always, routes in table.spaces if always or empty[target])
    return tuple(move for routes in spaces for move in compress(routes, movable) if move)


def _run_moves(position: Position, table: Tables) -> list[str]:
    row_tops = position.tops[: len(table.rows)]
    spaces = _places(row_tops, EMPTY)
    moves = []
    for source, pile in enumerate(position.piles[: len(row_tops)]):
        size = 2
        for card in pile[-2::-1]:
            if card != pile[1 - size] + 1 or not card % 13:
                break
            targets = spaces
            if card % 13 != KING and card + 1 in row_tops:
                targets = sorted(spaces + _places(row_tops, card + 1))
            for target in targets:
                moves.append(table.names[source, target, size])
            size += 1
    return moves


def _places(tops: bytes, card: int) -> list[int]:
    return [place for place, top in enumerate(tops) if top == card] if card in tops else []
