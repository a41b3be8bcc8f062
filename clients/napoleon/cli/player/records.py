"""`napoleon export`, `replay` and `review`."""

import os
import re
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from ..arguments import AsJson, Invite, Link, Plain, Server, read_input, read_link

Source = Annotated[
    str, typer.Argument(metavar="FILE|GAME", help="A record, - for standard input, or a game's id or link.")
]


def _record_or_game(source: str, server: str | None) -> bytes | Link:
    link = read_link(source, server)
    is_game = source != "-" and not os.path.exists(source) and re.fullmatch(r"[\w-]+", link.id)
    return link if is_game else read_input(source)


def export(
    game: Annotated[str | None, typer.Argument(metavar="[GAME]", help="A game's id or link.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", dir_okay=False, help="Write to this file.")
    ] = None,
    server: Server = None,
    everybody: Annotated[bool, typer.Option("--all", help="Every ended game, as JSON Lines.")] = False,
    player: Annotated[
        str | None,
        typer.Option("--player", metavar="PLAYER", help="The same for one player: an id, a link or `me`."),
    ] = None,
) -> None:
    """Write a game's record, or many games with their moves and times."""
    from . import exporting, running

    if (game is not None) + everybody + (player is not None) != 1:
        raise typer.BadParameter("give one of GAME, --all and --player")
    if game is not None:
        running.run(exporting.export_record(read_link(game, server), output))
        return
    link = read_link(player or "", server, channel=True)
    if not (everybody or link.id):
        raise typer.BadParameter("--player takes a player's id, a link to their page, or `me`")
    running.run(exporting.export_games(link, output))


def replay(source: Source, server: Server = None, invite: Invite = None, plain: Plain = False) -> None:
    """Step through a record or a game."""
    from . import coaching, running

    running.run(coaching.replay(_record_or_game(source, server), server, invite, plain))


def review(
    source: Source,
    as_json: AsJson = False,
    server: Server = None,
    invite: Invite = None,
    plain: Plain = False,
) -> None:
    """Find the move that lost a game, or how a win could have been shorter. A record needs no server."""
    from . import coaching, running

    found, analysis = _record_or_game(source, server), None
    if isinstance(found, bytes):
        from rich.console import Console

        from napoleon.features.play.coach.records import analyse_record

        console = Console(stderr=True)
        with console.status("Reviewing…") if console.is_terminal else nullcontext():
            analysis = analyse_record(found)
    running.run(coaching.analyse(found, analysis, server, invite, as_json, plain))
