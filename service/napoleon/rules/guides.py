"""How hard each game is, and how to play it. docs/solver.md has the figures behind each line."""

from typing import NamedTuple

from .variants import Variant


class Guide(NamedTuple):
    difficulty: int
    """From 1 to 3, by how seldom a deal can still be won after hasty moves."""
    label: str
    """The difficulty in a word."""
    summary: str
    strategy: tuple[str, ...]


def guide(variant: Variant) -> Guide | None:
    """None for a variant that has not been measured."""
    return _GUIDES.get(variant.id)


_EASY, _MEDIUM, _HARD = (1, "Easy"), (2, "Medium"), (3, "Hard")
_HOME_IS_SAFE = "Once the direction is set, send every card home that can go. That never loses."

_KLEINE = Guide(
    *_HARD,
    "Three deals in four can be won, and one slip often ends the game.",
    (
        "Keep the cell empty until you see how to clear a reserve. Most hasty moves into it lose.",
        "Weigh both directions before the first card goes home. One hasty choice in six loses.",
        "Build with a purpose, such as emptying a row. One aimless build in five loses.",
        _HOME_IS_SAFE,
    ),
)
_NAPOLEON = Guide(
    *_MEDIUM,
    "99 deals in 100 can be won, but a cell filled too soon is often fatal.",
    (
        "Fill a cell only when you see how to clear its reserve. Two hasty moves into a cell in five lose.",
        "Work toward an empty row first. A typical win has one within 15 moves, and clears a reserve by 20.",
        _HOME_IS_SAFE,
    ),
)
_GUIDES = {
    "der-kleine-napoleon": _KLEINE,
    "der-freie-napoleon": _KLEINE,
    "napoleon": _NAPOLEON,
    "free-napoleon": _NAPOLEON,
    "master": Guide(
        *_HARD,
        "19 deals in 20 can be won, but few survive a careless opening.",
        (
            "Clearing either reserve unlocks both cells. Until then, half of hasty moves into a cell lose.",
            "Work toward an empty row first. A typical win has one within 15 moves.",
            "Sending a card home seldom loses, but it can: a row may still need it to build on.",
        ),
    ),
    "the-little-corporal": Guide(
        *_EASY,
        "Practically every deal can be won, and most slips can be repaired.",
        (
            "Build on the rows freely. The rare games that are lost are lost on the heap.",
            "Use the heap to empty a row early. A typical win never has more than six cards on it.",
            _HOME_IS_SAFE,
        ),
    ),
    "bonaparte": Guide(
        *_MEDIUM,
        "Practically every deal can be won, if the heap stays low.",
        (
            "Build on a row before you use the heap. Nearly every losing move puts a card there.",
            "Keep the heap low. A typical win never has more than nine cards on it.",
            "A heap card that covers one due sooner in its suit will need an empty row to get out.",
            _HOME_IS_SAFE,
        ),
    ),
    "busy-cards": Guide(
        *_MEDIUM,
        "A long game. Practically every deal can be won, if the cells are spent with care.",
        (
            "A card stays in its cell until both rows below are empty. Most losing moves fill a cell.",
            "Build on the rows and send cards home first. Fewer than one such move in 100 loses.",
            "Spend the cells on emptying a row. A typical win has one after about 30 moves.",
        ),
    ),
    "napoleons-square": Guide(
        *_EASY,
        "A long, forgiving game. Nearly every deal can be won, though the hidden stock adds luck.",
        (
            "Empty a row early. A typical win has one after about 30 of its 215 moves.",
            "Do not fear the waste. In a typical win it grows to about 20 cards.",
            "A card is always safe to send home once both cards of the rank below in its suit are home.",
        ),
    ),
}
