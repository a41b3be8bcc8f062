"""Servers, variants, deals and moves as people type them, in the spelling that the wire wants."""

import os
import re
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import urlsplit

from napoleon import rules
from napoleon.rules.records_moves import read_moves
from napoleon.rules.records_text import RecordError

from .errors import BadRequest

T = TypeVar("T")

DEFAULT_SERVER = "http://127.0.0.1:8080"
_SCHEMES = {"http": "http", "ws": "http", "https": "https", "wss": "https"}


def server_url(text: str | None = None) -> str:
    """A server's address in one spelling. The default is `$NAPOLEON_SERVER`, else this machine."""
    text = (text or "").strip() or os.environ.get("NAPOLEON_SERVER", "").strip() or DEFAULT_SERVER
    try:
        url = urlsplit(text if "://" in text else f"http://{text}")
        scheme, host, port = _SCHEMES[url.scheme], url.hostname, url.port
        if not host or not host.isprintable() or " " in host:
            raise ValueError(text)
        host.encode("idna")
    except (KeyError, ValueError):
        raise BadRequest(f"{text[:80]!r} is not a server's address; use one like {DEFAULT_SERVER}") from None
    host = f"[{host}]" if ":" in host else host
    if port is not None and port != (443 if scheme == "https" else 80):
        host += f":{port}"
    return f"{scheme}://{host}{url.path.rstrip('/').removesuffix('/v1/ws')}"


def _read(parse: Callable[[str], T], text: str) -> T:
    try:
        return parse(text)
    except rules.NotationError as error:
        raise BadRequest(str(error)) from None


def variant_id(text: str) -> str:
    try:
        return rules.parse_variant(text).id
    except rules.NotationError:
        # A later server may know more variants, and suggests a near miss itself.
        return text


def deal_number(deal: int | str | None) -> str | None:
    return None if deal is None else str(_read(rules.parse_deal, str(deal)))


def invitation(link: str) -> tuple[str, str]:
    """The id and the code in a link to a club."""
    if match := re.search(r"/club/([a-z0-9]+)/?(?:\?[^#]*)?#code=([a-z0-9]+)", link):
        return match[1], match[2]
    raise BadRequest("an invitation to a club is a link that ends in /club/ID#code=CODE")


def move_text(text: str) -> str:
    return _read(rules.parse_move, text)


def split_moves(text: str) -> list[str]:
    """The moves in a line as people type it, and `undo`: `1. T7 - F2, undo` gives `["t7-f2", "undo"]`."""
    try:
        return [move for _, move in read_moves([(1, text)])]
    except RecordError as error:
        raise BadRequest(error.cause) from None
