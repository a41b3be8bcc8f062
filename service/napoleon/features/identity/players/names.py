"""Which names are allowed, and which a reader would take for the same.

Each Python version knows a different Unicode version, so the tables come from libraries instead.
"""

import secrets
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import islice, product

import regex
from pyunormalize import normalize

from napoleon.protocol.limits import MAX_NAME_LENGTH
from napoleon.runtime.errors import Refusal

# Joiners stay: Persian, Indic scripts and emoji need them. So do the tags that spell some flags.
_FORMATTING = r"[\p{Cf}--[\u200c\u200d\U000e0020-\U000e007f]]"
# Direction marks, soft hyphens and the like, which come along unseen when a name is pasted.
_DROPPED = regex.compile(rf"(?V1)[{_FORMATTING}&&\p{{Default_Ignorable_Code_Point}}]")
_FORBIDDEN = regex.compile(rf"(?V1)[\p{{Cc}}\p{{Cs}}\p{{Co}}\p{{Cn}}\p{{Zl}}\p{{Zp}}{_FORMATTING}]")
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\N{BRAILLE PATTERN BLANK}]")
_STACKED_MARKS = regex.compile(r"\p{M}{5}")
_VISIBLE = regex.compile(r"[\p{L}\p{N}\p{S}\p{P}]")
_UNFOLDED = regex.compile(r"\p{Changes_When_Casefolded}")
_GAPS = regex.compile(r"[\s\p{P}\p{M}]")
_RESERVED = ("Admin", "Administrator", "Host", "The Host", "Moderator", "Mod", "Staff", "Support", "System")
_END_OF_CASED_SCRIPTS = 0x20000
_MOST_RESPELLINGS = 16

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
    typed = _DROPPED.sub("", typed)
    if bad := _FORBIDDEN.search(typed):
        raise Refusal("bad_request", f"a name cannot hold control characters, such as U+{ord(bad[0]):04X}")
    name = " ".join(normalize("NFC", typed).split())
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal("bad_request", f"a name has at most {MAX_NAME_LENGTH} characters")
    if not _VISIBLE.search(_INVISIBLE.sub("", name)):
        raise Refusal("bad_request", "a name needs at least one visible character")
    if _STACKED_MARKS.search(name):
        raise Refusal("bad_request", "a name cannot pile up more than four marks on one letter")
    return name


def clean_text(typed: str) -> str:
    """Free text of several lines, such as a note. It loses whatever could disguise it or steer a terminal."""
    return "\n".join(_FORBIDDEN.sub("", " ".join(line.split())) for line in typed.splitlines()).strip()


def holds_any(name: str, words: Iterable[str]) -> bool:
    """Whether a name holds something that looks like one of the words, even spelt with gaps or accents."""
    forms = _letters(name)
    return any(part in form for word in words for part in _blocked_forms(word) for form in forms)


def is_reserved(name: str) -> bool:
    """Whether a name could pass for that of whoever runs the server."""
    return any(_letters(name.rstrip("0123456789")) & _blocked_forms(word) for word in _RESERVED)


@lru_cache(maxsize=4096)
def _blocked_forms(word: str) -> set[str]:
    return _letters(word)


def _letters(text: str) -> set[str]:
    return {letters for form in likenesses(text) if (letters := _GAPS.sub("", form))}


def likenesses(name: str) -> set[str]:
    """Forms of a name such that two names look alike if they share one.

    These are the skeletons of Unicode's UTS #39, with case folded before and after. Both are needed,
    because a capital I is the same letter as i, yet looks like l. A third form takes what looks like that
    capital in another script for i too, so that Greek capitals cannot spell `Kim`.
    """
    prototypes = _prototypes()
    decomposed = normalize("NFKD", _INVISIBLE.sub("", name))
    dotted = "".join(
        "i" if char not in "l1|" and prototypes.get(char) == "l" else char for char in decomposed
    )
    return _forms(name, normalize, _casefold) | _forms(dotted, normalize, _casefold, folded_first=False)


def earlier_likenesses(name: str) -> set[str]:
    """Further forms under which the first release may have claimed a name that looks like this one.

    It used Python's own tables, and took another script's capital I for l only.
    """
    forms = _forms(name, unicodedata.normalize, str.casefold)
    for form in (current := likenesses(name)):
        respellings = product(*("li" if char == "i" else char for char in form))
        forms.update(map("".join, islice(respellings, _MOST_RESPELLINGS)))
    return forms - current


def _forms(
    name: str, normal: Callable[..., str], fold: Callable[[str], str], folded_first: bool = True
) -> set[str]:
    def skeleton(text: str) -> str:
        prototypes = _prototypes()
        return normal("NFD", "".join(prototypes.get(char, char) for char in normal("NFD", text)))

    visible = normal("NFKC", _INVISIBLE.sub("", name))
    starts = (visible, skeleton(visible)) if folded_first else (skeleton(visible),)
    return {" ".join(fold(skeleton(fold(start))).split()) for start in starts}


def _casefold(text: str) -> str:
    """`str.casefold`, and the same for capitals that are newer than this Python."""
    return _UNFOLDED.sub(lambda capital: _small_letter(capital[0]), text.casefold())


@cache
def _small_letter(capital: str) -> str:
    match = regex.search(rf"(?=\p{{Ll}})(?i:{capital})", "".join(map(chr, range(_END_OF_CASED_SCRIPTS))))
    return match[0] if match else capital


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
