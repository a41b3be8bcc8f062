"""Cards as small integers: `suit * 13 + rank`, both counted from zero."""

from collections.abc import Iterable

from .errors import NotationError

RANKS = "A23456789TJQK"
SUITS = "CSHD"
ACE, KING = 0, 12
HIDDEN = 52
"""A card that the viewer may not see."""

CARD_NAMES = (*(rank + suit for suit in SUITS for rank in RANKS), "??")
SUIT_WORDS = ("clubs", "spades", "hearts", "diamonds")
RANK_WORDS = ("ace", *map(str, range(2, 11)), "jack", "queen", "king")

_CARDS = {name: card for card, name in enumerate(CARD_NAMES)}


def card_names(cards: bytes) -> list[str]:
    return [CARD_NAMES[card] for card in cards]


def parse_cards(names: Iterable[str]) -> bytes:
    try:
        return bytes(_CARDS[name] for name in names)
    except KeyError as error:
        raise NotationError(f"{error.args[0]!r} is not a card; cards look like TH or 2C") from None


def spell(card: int) -> str:
    """A card in words: "the 10 of hearts"."""
    if card == HIDDEN:
        return "a hidden card"
    return f"the {RANK_WORDS[card % 13]} of {SUIT_WORDS[card // 13]}"


def neighbours(card: int, steps: Iterable[int], wrap: bool) -> tuple[int, ...]:
    """The cards of the same suit that lie `steps` ranks away."""
    suit, rank = divmod(card, 13)
    return tuple(suit * 13 + (rank + step) % 13 for step in steps if wrap or ACE <= rank + step <= KING)
