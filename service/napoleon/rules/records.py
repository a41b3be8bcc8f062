"""Game records: a deal and its moves, as text that people paste into mail and chat."""

import re
import textwrap
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from types import MappingProxyType
from typing import TypeVar

from msgspec import Struct

from .errors import RulesError
from .game import Ended, Event, Game, Hinted, Moved, Play, Undo, Undone, decide, evolve, fold, new_game
from .notation import parse_deal, parse_variant, plain, quoted
from .records_moves import UNDO, looks_like_moves, only_moves, read_moves, starts_with_move
from .records_text import MAX_RECORD_BYTES, RecordError, clean_lines
from .variants import Variant

__all__ = ["MAX_RECORD_BYTES", "Record", "RecordError", "read_record", "write_record"]

T = TypeVar("T")
_Lines = list[tuple[int, str]]

_OWN_HEADERS = ("variant", "deal", "result", "hinted")
_MOVE_HEADERS = ("moves", "line", "solution")
_HEADER = re.compile(r"([^:;\uff1a]{1,40})[:\uff1a](.*)")
_PYSOL_TITLE = re.compile(r"(?:pysol(?:fc)? ?[-:] ?)?(?P<variant>[^#]{1,40}?)[ ,-]*(?P<deal>#[^#]{1,40})")
_CREDIT = re.compile(r"[^;]*;\s*by\s(.*)")
_DECORATION = " \t*_`\"'\u201c\u201d"
_RESULT = re.compile(r"(won|blocked|resigned|expired)(?![\w'\u2019])")
# Read in a wrong encoding, a dash or a space becomes an accented capital, or begins a run of odd marks.
_MISREAD = re.compile(r"[\xc0-\xd6\xd8-\xde\ufffd]|[\xe0-\xef][^\0-\x7f]")
# Mail wraps lines a little beyond this, also when they are quoted.
_WIDTH = 68


class Record(Struct, frozen=True):
    """A record whose every move is legal."""

    variant: Variant
    deal: int
    headers: Mapping[str, str]
    """The further headers, such as `player`, by their names in lower case."""
    events: tuple[Event, ...]
    game: Game
    """The game after the last event."""
    makers: tuple[str, ...] = ()
    """In a shared game, a name for each event; it is empty where the record gives none."""


def write_record(
    variant: Variant,
    deal: int,
    events: Iterable[Event],
    headers: Mapping[str, str] = MappingProxyType({}),
    makers: Sequence[str] = (),
) -> str:
    """The record of a game, from the events that follow its deal. `makers` has a name for each event."""
    events = list(events)
    game = fold(new_game(variant, deal), events)
    lines = [f"Variant: {variant.id}", f"Deal: {deal}"]
    lines += [
        f"{name}: {_one_line(value)}".rstrip()
        for name, value in headers.items()
        if name.lower() not in _OWN_HEADERS
    ]
    lines.append(f"Result: {game.status}")
    if game.hinted:
        lines.append("Hinted: yes")
    moves = [e.move if isinstance(e, Moved) else UNDO for e in events if isinstance(e, Moved | Undone)]
    if moves and makers:
        names = [name for e, name in zip(events, makers, strict=True) if isinstance(e, Moved | Undone)]
        lines += ["", *_credited(moves, names)]
    elif moves:
        lines += ["", *textwrap.wrap(" ".join(moves), _WIDTH, break_on_hyphens=False)]
    return "\n".join(lines) + "\n"


def _credited(moves: Sequence[str], names: Sequence[str]) -> Iterator[str]:
    """Lines of one player's moves. The name is a comment, so that an older reader passes over it."""
    for name, made in groupby(zip(moves, names, strict=True), key=lambda pair: pair[1]):
        credit = f" ; by {_one_line(name)}"
        text, width = " ".join(move for move, _ in made), max(_WIDTH - len(credit), 20)
        yield from (line + credit for line in textwrap.wrap(text, width, break_on_hyphens=False))


def _one_line(text: str) -> str:
    unsafe = ("Cc", "Cs", "Zl", "Zp")
    return "".join(" " if unicodedata.category(char) in unsafe else char for char in text).strip()


def read_record(data: bytes | str) -> Record:
    """Reads a record and plays it through. Raises `RecordError`, which names the line and the cause."""
    lines = clean_lines(data)
    headers, body = _split(lines)
    variant = _required(headers, "variant", parse_variant, "napoleon")
    deal = _required(headers, "deal", parse_deal, "12196")

    game = new_game(variant, deal)
    events: list[Event] = []
    makers: dict[int, str] = {}
    credits = _credits(lines) if any(_is_yes(text) for _, text in headers.get("shared", ())) else {}
    if _single(headers, "hinted", _is_yes):
        events.append(Hinted("unknown"))
        game = fold(game, events)
    for count, (line, move) in enumerate(read_moves(body), 1):
        try:
            caused = decide(game, Undo() if move == UNDO else Play(move))
        except RulesError as error:
            raise RecordError(f"move {count}, {move}, is not allowed: {error}", line) from None
        if line in credits:
            makers[len(events)] = credits[line]
        events += caused
        game = fold(game, caused)
    if ending := _ending(headers, game):
        events.append(ending)
        game = evolve(game, ending)

    further = {name: values[-1][1] for name, values in headers.items() if name not in _OWN_HEADERS}
    names = tuple(makers.get(index, "") for index in range(len(events))) if makers else ()
    return Record(variant, deal, further, tuple(events), game, names)


def _is_yes(text: str) -> bool:
    return plain(text) in ("yes", "true")


def _credits(lines: list[str]) -> dict[int, str]:
    """The name in each line's `; by NAME`, by the line's number."""
    found = {number: _CREDIT.match(line) for number, line in enumerate(lines, 1)}
    return {number: credit[1].strip() for number, credit in found.items() if credit}


def _split(lines: list[str]) -> tuple[dict[str, _Lines], _Lines]:
    """Sorts lines into headers and moves, leaving out the title, comments and a mail's signature."""
    headers: dict[str, _Lines] = {}
    body: _Lines = []
    signature = max((n for n, line in enumerate(lines, 1) if line == "--"), default=0)
    bare = not any(_header(line)[0] in ("variant", "deal") for line in lines)
    for number, line in enumerate(lines, 1):
        if bare and (named := _pysol_title(line)):
            if "variant" in headers:
                raise RecordError("a second record begins here; keep one game in a file", number)
            headers |= {name: [(number, value)] for name, value in named.items()}
            continue
        in_title = "variant" not in headers and "deal" not in headers
        if number == signature and not in_title and not any(map(_is_of_the_game, lines[number:])):
            break
        name, value = _header(line)
        ascii_name, ascii_value = _header(line.encode("ascii", "ignore").decode())
        # A result may be in any language, so it is garbled only if its marks hide a claim.
        if ascii_name in _OWN_HEADERS and (name != "result" or _claim(value) != _claim(ascii_value)):
            _require_legible(line.partition(";")[0], number)
        if name in _MOVE_HEADERS and not plain(value).isdigit():
            name, line = "", value
        if name:
            if body and name in ("variant", "deal") and name in headers:
                raise RecordError("a second record begins here; keep one game in a file", number)
            if name not in (*_OWN_HEADERS, "player", "date") and not in_title and looks_like_moves(value):
                raise RecordError(
                    f"the header {quoted(name)} holds moves; put them on a line of their own, "
                    "or after a ; if they are a comment",
                    number,
                )
            headers.setdefault(name, []).append((number, value))
            continue
        text, *comments = line.split(";")
        if in_title:
            if only_moves(text):
                raise RecordError("the Variant and Deal headers must come before the moves", number)
        elif any(char.isalnum() for char in text):
            _require_legible(text, number)
            if len(comments) > 1 and all(map(only_moves, comments[:2])):
                raise RecordError("a ; begins a comment; separate moves with spaces or commas", number)
            body.append((number, text))
    return headers, body


def _require_legible(text: str, line: int) -> None:
    if word := next(filter(_MISREAD.search, text.split()), None):
        raise RecordError(
            f"{quoted(word)} looks garbled by a wrong encoding; save the original as UTF-8", line
        )


def _pysol_title(line: str) -> dict[str, str]:
    """The variant and deal of a line such as `Der kleine Napoleon #ms12196`, in place of headers."""
    if match := _PYSOL_TITLE.fullmatch(plain(line.partition(";")[0]).strip(_DECORATION)):
        with suppress(RulesError):
            return {"variant": parse_variant(match["variant"]).id, "deal": match["deal"]}
    return {}


def _is_of_the_game(line: str) -> bool:
    return looks_like_moves(line) or _header(line)[0] in (*_OWN_HEADERS, *_MOVE_HEADERS)


def _header(line: str) -> tuple[str, str]:
    """A line's header name and value; the name is empty if it is no header."""
    match = _HEADER.fullmatch(line)
    name = plain(match[1]).strip(_DECORATION + "#") if match else ""
    if not match or not name[:1].isalpha() or starts_with_move(name):
        return "", ""
    # In `**Player:** Kim` the bold ends after the colon.
    value = match[2].removeprefix("**" if match[1].count("**") == 1 else "").strip()
    # Elsewhere a semicolon may be part of somebody's name.
    if name in _OWN_HEADERS:
        value = value.partition(";")[0].strip(_DECORATION + ",\xa0").rstrip(".")
    return name, value


def _single(headers: dict[str, _Lines], name: str, parse: Callable[[str], T]) -> T | None:
    """A header's value. It may be repeated, but not contradicted."""
    values = []
    for line, text in headers.get(name, ()):
        try:
            values.append(parse(text))
        except RulesError as error:
            raise RecordError(str(error), line) from None
        if values[-1] != values[0]:
            raise RecordError(f"this {name} differs from the one on line {headers[name][0][0]}", line)
    return values[0] if values else None


def _required(headers: dict[str, _Lines], name: str, parse: Callable[[str], T], example: str) -> T:
    value = _single(headers, name, parse)
    if value is None:
        line = min((headers[other][0][0] for other in ("variant", "deal") if other in headers), default=1)
        raise RecordError(f"the {name} is missing; add a line such as '{name.title()}: {example}'", line)
    return value


def _claim(result: str) -> str:
    return match[1] if (match := _RESULT.match(plain(result))) else ""


def _ending(headers: dict[str, _Lines], game: Game) -> Ended | None:
    """The end that the Result header adds to the moves. Any other claim must follow from them."""
    claim = _single(headers, "result", _claim)
    if not claim or claim == game.status:
        return None
    if not game.outcome and claim in ("resigned", "expired"):
        return Ended("resigned" if claim == "resigned" else "expired")
    raise RecordError(
        f"the result says {claim}, but after {game.moves} moves the game is "
        f"{'still on' if game.status == 'playing' else game.status}, "
        f"with {game.position.home} of {game.position.variant.cards} cards home",
        headers["result"][0][0],
    )
