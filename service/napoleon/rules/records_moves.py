"""Finds the moves in the body of a record."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from .errors import NotationError
from .notation import parse_move, plain
from .records_text import RecordError

UNDO = "undo"

_PILE = r"(?:[a-z][0-9]{1,3}|stock|waste)"
_TOKEN = re.compile(
    rf"""
      (?P<move>(?:{_PILE}\s?-+>?\s?{_PILE}(?:\ ?x\ ?[0-9]+)?|{UNDO})(?![a-z0-9-]))
    | \(?[0-9]+\ ?[.):]          # a move number
    | (?<=\n)[0-9]+(?=[ ,])      # a bare one, which only at the start of a line cannot be a run's length
    | [\s,.`"'*_|\u2018-\u201e\xab\xbb\u2022\xb7]
    | (?P<other>[^\s,]+)
    """,
    re.VERBOSE,
)


def read_moves(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Each move or `undo` with its line. A move may straddle two lines, since mail wraps at a dash."""
    kept = [(number, text) for number, line in lines if (text := plain(line))]
    body = "".join(f"\n{text}" for _, text in kept)
    index = -1
    for token in _TOKEN.finditer(body):
        if word := token["move"] or token["other"]:
            try:
                yield kept[index][0], word if word == UNDO else parse_move(word)
            except NotationError as error:
                raise RecordError(str(error), kept[index][0]) from None
        index += token[0].count("\n")


def only_moves(text: str) -> bool:
    """Whether a text holds at least one move, and nothing else."""
    try:
        return bool(list(read_moves([(0, text)])))
    except RecordError:
        return False


def looks_like_moves(text: str) -> bool:
    """Whether a text is meant as moves, though a comment or a slip may follow the first two."""
    try:
        return bool(list(islice(read_moves([(0, text.partition(";")[0])]), 2)))
    except RecordError:
        return False


def starts_with_move(text: str) -> bool:
    token = _TOKEN.match(plain(text))
    return bool(token and token["move"])
