"""`napoleon puzzle`."""

import re
from typing import Annotated

import typer

from napoleon.rules import parse_variant

from ..arguments import Invite, Link, Plain, Server, complete_variant, read_link

_ID = re.compile(r"daily|[a-z2-7]{16}")


def puzzle(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[VARIANT | daily | PUZZLE]",
            help="PUZZLE is an id or a link. Without any, the next puzzle that suits you.",
            autocompletion=complete_variant,
        ),
    ] = None,
    server: Server = None,
    invite: Invite = None,
    plain: Plain = False,
) -> None:
    """Solve a puzzle: bring a card home in the fewest moves."""
    link, variant = read_link(" ".join(words or []), server), None
    if link.id and not _ID.fullmatch(link.id):
        link, variant = Link(link.server, ""), parse_variant(link.id).id

    from . import playing, running

    running.run(playing.puzzle(link, invite, variant, plain))
