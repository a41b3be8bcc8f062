"""Options that commands share, and readers for what people type after a command."""

import re
import sys
from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple
from urllib.parse import unquote

import typer

from napoleon.protocol.limits import DEFAULT_PAGE
from napoleon.rules import VARIANTS, NotationError, Variant, parse_deal, parse_variant
from napoleon.rules.notation import plain
from napoleon.rules.records_text import MAX_RECORD_BYTES
from napoleon.terminal.files import read_file

_LINK = re.compile(
    r"(.+?)/(?:game|table|race|club|puzzle|v1/games|v1/races)/([^/?#]+)(?:/record)?/?(?:[?#].*)?"
)
_CHANNEL = re.compile(r"(.+?)/(?:tv|player)(?:/([^/?#]+))?/?(?:[?#].*)?")


def complete_variant(incomplete: str) -> list[str]:
    return [variant for variant in VARIANTS if variant.startswith(incomplete.lower())]


Server = Annotated[
    str | None,
    typer.Option(
        envvar="NAPOLEON_SERVER", metavar="URL", help="The server.", show_default="http://127.0.0.1:8080"
    ),
]
Invite = Annotated[
    str | None,
    typer.Option(envvar="NAPOLEON_INVITE", metavar="CODE", help="The host's code for new players."),
]
Plain = Annotated[bool, typer.Option("--plain", help="Go line by line, even in a terminal.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Form = Literal["json", "csv"] | None
"""How a leaderboard is printed for a program; None for a person."""


def variant_and_deal(words: Sequence[str]) -> tuple[Variant, int | None]:
    """Reads `der kleine napoleon 12 196` with or without quotes."""
    text = " ".join(words)
    name, number = re.split(r"(?:^|\s)(?=(?:[-+#]|ms)?\s?\d)|(?=#)|$", plain(text), maxsplit=1)
    if not name.strip():
        raise NotationError(f"name the variant first; choose from {', '.join(VARIANTS)}")
    return parse_variant(name), parse_deal(number) if number else None


class Link(NamedTuple):
    server: str | None
    id: str


class Wanted(NamedTuple):
    """Which part of a leaderboard to show, and how."""

    server: str | None
    club: str | None
    bots: bool
    page: int | None
    form: Form
    plain: bool

    @property
    def offset(self) -> int:
        return ((self.page or 1) - 1) * DEFAULT_PAGE


def read_link(text: str, server: str | None, *, channel: bool = False) -> Link:
    """A game's or race's id, or a link to it, which names its server too. For a `channel`, a player's."""
    # What clings to a link that is copied out of a sentence.
    text = text.strip().lstrip("<(`\"'").rstrip(">)`\"'.,:;!")
    match = (_CHANNEL if channel else _LINK).fullmatch(text)
    return Link(match[1], unquote(match[2] or "")) if match else Link(server, text)


def read_input(file: str) -> bytes:
    if file == "-":
        return sys.stdin.buffer.read(MAX_RECORD_BYTES + 1) if sys.stdin else b""
    return read_file(file)
