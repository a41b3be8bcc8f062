"""Reads variant names, deal numbers and moves as people type them."""

import re
import unicodedata
from difflib import get_close_matches

from .errors import NotationError
from .tables import move_name
from .variants import VARIANTS, Variant

MAX_DEAL = 10**20
FIRST_LONG_DEAL = 32000
"""From here on, deals are shuffled by Python's generator instead of Microsoft's."""

_PILE = r"([a-z][0-9]{1,3}|stock|waste)"
_MOVE = re.compile(rf"{_PILE}-{_PILE}(?:x([1-9][0-9]{{0,2}}))?")
_DEAL = re.compile(r"#? *(ms *)?([0-9]+(?:[ ,._'\u2019-]+[0-9]+)*)")
_LOOKALIKES = {
    "\N{MINUS SIGN}": "-",
    "\N{HYPHEN BULLET}": "-",
    "\N{RIGHTWARDS ARROW}": "-",
    "\N{MULTIPLICATION SIGN}": "x",
}
_BY_CATEGORY = {"Pd": "-", "Cf": ""}


def plain(text: str) -> str:
    """Text in lower case, with odd dashes, spaces and invisible marks undone."""
    if not text.isascii():
        text = "".join(
            _LOOKALIKES.get(char) or _BY_CATEGORY.get(unicodedata.category(char), char)
            for char in unicodedata.normalize("NFKC", text)
        )
    return " ".join(text.lower().split())


def quoted(text: str) -> str:
    """Somebody's text, short and safe enough for a message."""
    return repr(text if len(text) <= 40 else text[:40] + "…")


def _letters(text: str) -> str:
    return re.sub(r"[\W_\N{MODIFIER LETTER APOSTROPHE}\N{COMBINING ACUTE ACCENT}]", "", plain(text))


_BY_LETTERS = {_letters(variant.id): variant for variant in VARIANTS.values()}


def parse_variant(text: str) -> Variant:
    """The variant with this id or display name, in any case. A near miss is suggested in the error."""
    letters = _letters(text)
    if variant := _BY_LETTERS.get(letters):
        return variant
    near = [name for name in _BY_LETTERS if len(letters) > 3 and letters in name]
    if len(near) != 1:
        near = get_close_matches(letters[:40], _BY_LETTERS, n=1)
    advice = f"did you mean {_BY_LETTERS[near[0]].id}?" if near else f"choose from {', '.join(VARIANTS)}"
    raise NotationError(f"there is no variant {quoted(text)}; {advice}")


def parse_deal(text: str) -> int:
    """A deal number, with an optional `#` and separators between its digits: `#12,196`.

    PySolFC shows the numbers under 32000 with `ms` in front, so `#ms12196` is the same deal.
    """
    match = _DEAL.fullmatch(plain(text))
    digits = re.sub(r"\D", "", match[2]).lstrip("0") if match else ""
    if not match or not digits or len(digits) > 21 or int(digits) > MAX_DEAL:
        raise NotationError(f"{quoted(text)} is not a deal number: use a whole number from 1 to 10^20")
    if match[1] and int(digits) >= FIRST_LONG_DEAL:
        raise NotationError(
            f"{quoted(text)} is not dealt here: from {FIRST_LONG_DEAL} up, PySolFC's ms is another shuffle"
        )
    return int(digits)


def parse_move(text: str) -> str:
    """A move in its standard spelling: `T3 - F1` gives `t3-f1`."""
    return move_name(*split_move(re.sub(r"-+>?", "-", plain(text).replace(" ", "")), shown=text))


def split_move(move: str, shown: str | None = None) -> tuple[str, str, int]:
    """The source, target and number of cards of a move in its standard spelling."""
    match = _MOVE.fullmatch(move)
    if match is None:
        raise NotationError(
            f"{quoted(move if shown is None else shown)} is not a move; "
            "moves look like t3-f1, t3-t5x3 or stock-waste"
        )
    return match[1], match[2], int(match[3] or 1)
