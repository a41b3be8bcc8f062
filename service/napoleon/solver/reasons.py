"""Says what the first move of a winning line is for."""

from collections.abc import Sequence

from napoleon.rules import Position, play
from napoleon.rules.cards import RANKS
from napoleon.rules.legal import DRAW
from napoleon.rules.tables import tables
from napoleon.rules.variants import Kind

_LOOK_AHEAD = 10
_STOCK_NOTE = " This relies on the order of the hidden stock."


def explain(position: Position, line: Sequence[str]) -> str:
    """A sentence such as "Frees the 5♥ to go home." It never names a card of the stock."""
    if not line:
        raise ValueError("there is no move to explain")
    return f"{_purpose(position, line)}.{_STOCK_NOTE if relies_on_stock(position) else ''}"


def relies_on_stock(position: Position) -> bool:
    """Whether the solver knows more than the player, who can work out only the stock's last card."""
    return bool(position.variant.stock) and len(position.piles[-2]) > 1


def _purpose(position: Position, line: Sequence[str]) -> str:
    if line[0] == DRAW:
        playable = len(line) > 1 and line[1].startswith("waste-")
        return "Turns up a card that can be played" if playable else "Turns the stock toward the cards needed"
    table = tables(position.variant)
    source, target, size = table.steps[line[0]]
    after = play(position, line[0])
    if after.won:
        return "Wins the game"
    if after.direction != position.direction:
        return f"Sets the foundations to build {after.direction}"
    opened = _opened(position, after, source)
    if table.is_home[target] and not table.is_home[source]:
        return f"Brings {_card(position.tops[source])} home" + (f" and {opened}" if opened else "")
    if opened and position.piles[target]:
        return opened.capitalize()

    visible = line[1:_LOOK_AHEAD]
    if DRAW in visible:
        visible = visible[: visible.index(DRAW)]
    if table.is_home[source]:
        moved = _card(position.piles[source][-size])
        return _place_for(after, target, visible) or f"Takes {moved} off its foundation for now"
    if opened:
        return opened.capitalize()
    if after.piles[source]:
        return _uncovers(after, source, visible)
    return _place_for(after, target, visible) or f"Empties {_pile(position, source)}"


def _opened(before: Position, after: Position, source: int) -> str | None:
    """The lock or the row that a move opened, in words."""
    if unlocked := [lock.cell for lock in before.holding if lock not in after.holding]:
        return "unlocks " + ("the cells" if len(unlocked) > 1 else _pile(before, unlocked[0]))
    rows = tables(before.variant).rows
    if sum(not after.piles[row] for row in rows) > sum(not before.piles[row] for row in rows):
        return f"empties {_pile(before, source)}"
    return None


def _uncovers(position: Position, pile: int, line: Sequence[str]) -> str:
    """Follows the line for as long as it only takes cards off the pile, and says what that leads to."""
    table = tables(position.variant)
    uncovered, dug = _card(position.tops[pile]), False
    for move in line:
        source, target, size = table.steps[move]
        if target == pile:
            if table.kinds[pile] is Kind.ROW and position.piles[pile] and not dug:
                return f"Uncovers {uncovered} to take {_card(position.piles[source][-size])}"
            break
        before, position = position, play(position, move)
        if source == pile:
            if table.is_home[target]:
                return f"Digs toward {_card(before.tops[pile])}" if dug else f"Frees {uncovered} to go home"
            if opened := _opened(before, position, pile):
                verb, what = opened.split(" ", 1)
                return f"Helps to {'unlock' if verb == 'unlocks' else 'empty'} {what}"
            dug = True
    return f"Frees {uncovered}"


def _place_for(position: Position, row: int, line: Sequence[str]) -> str | None:
    """Names the card that the line builds on the row's top card, if it does so before that card leaves."""
    table = tables(position.variant)
    for move in line:
        source, target, size = table.steps[move]
        if source == row:
            break
        if target == row and table.kinds[row] is Kind.ROW:
            return f"Makes a place for {_card(position.piles[source][-size])}"
        position = play(position, move)
    return None


def _card(card: int) -> str:
    suit, rank = divmod(card, 13)
    return f"the {RANKS[rank].replace('T', '10')}{'♣♠♥♦'[suit]}"


def _pile(position: Position, pile: int) -> str:
    kinds = tables(position.variant).kinds
    kind = kinds[pile]
    return f"{kind.value} {pile - kinds.index(kind) + 1}" if kinds.count(kind) > 1 else f"the {kind.value}"
