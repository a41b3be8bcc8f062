"""Which names are allowed, and which a reader would take for the same."""

import secrets
import unicodedata
from functools import cache

import regex

from napoleon.protocol.errors import Refusal
from napoleon.protocol.limits import MAX_NAME_LENGTH

# Joiners stay: Persian, Indic scripts and emoji need them. So do the tags that spell some flags.
_FORBIDDEN = regex.compile(
    r"(?V1)[[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Cn}\p{Zl}\p{Zp}]--[\u200c\u200d\U000e0020-\U000e007f]]"
)
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\N{BRAILLE PATTERN BLANK}]")
_STACKED_MARKS = regex.compile(r"\p{M}{5}")
_VISIBLE = regex.compile(r"[\p{L}\p{N}\p{S}\p{P}]")

_QUALITIES = (
    "Bold",
    "Brisk",
    "Calm",
    "Clever",
    "Daring",
    "Eager",
    "Gallant",
    "Keen",
    "Lucky",
    "Merry",
    "Steady",
)
_RANKS = (
    "Bugler",
    "Cadet",
    "Captain",
    "Corporal",
    "Dragoon",
    "Drummer",
    "Hussar",
    "Lancer",
    "Marshal",
    "Scout",
)


def generated_name(digits: int) -> str:
    number = 10 ** (digits - 1) + secrets.randbelow(9 * 10 ** (digits - 1))
    return f"{secrets.choice(_QUALITIES)} {secrets.choice(_RANKS)} {number}"


def clean_name(typed: str) -> str:
    """The name to keep for what was typed, with its spaces tidied. Refuses what is not a name."""
    if bad := _FORBIDDEN.search(typed):
        raise Refusal("bad_request", f"a name cannot hold control characters, such as U+{ord(bad[0]):04X}")
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal("bad_request", f"a name has at most {MAX_NAME_LENGTH} characters")
    if not _VISIBLE.search(_INVISIBLE.sub("", name)):
        raise Refusal("bad_request", "a name needs at least one visible character")
    if _STACKED_MARKS.search(name):
        raise Refusal("bad_request", "a name cannot pile up more than four marks on one letter")
    return name


def likenesses(name: str) -> set[str]:
    """Forms of a name such that two names look alike if they share one.

    These are the skeletons of Unicode's UTS #39, with case folded before and after. Both are needed,
    because a capital I is the same letter as i, yet looks like l.
    """
    visible = unicodedata.normalize("NFKC", _INVISIBLE.sub("", name))
    forms = _skeleton(visible.casefold()), _skeleton(_skeleton(visible).casefold())
    return {" ".join(form.casefold().split()) for form in forms}


def _skeleton(text: str) -> str:
    prototypes = _prototypes()
    mapped = "".join(prototypes.get(char, char) for char in unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFD", mapped)


@cache
def _prototypes() -> dict[str, str]:
    """Unicode's confusables. The library lists each pair both ways, and wraps right-to-left text in marks."""
    from confusable_homoglyphs.confusables import confusables_data

    prototypes = {}
    for marked, partners in confusables_data.items():
        char = marked.strip("\u200e")
        # A character with several partners is itself the prototype; in a lone pair either will do.
        if len(char) == 1 and len(partners) == 1:
            partner = partners[0]["c"]
            other = partner.strip("\u200e")
            if len(other) > 1 or len(confusables_data[partner]) > 1 or other < char:
                prototypes[char] = other
    return prototypes
