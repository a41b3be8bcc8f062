"""`napoleon deal`, `verify`, `export`, `replay` and `review`."""

import json
import os
import re
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from napoleon import rules
from napoleon.rules.records_text import MAX_RECORD_BYTES
from napoleon.terminal.files import read_file

from .arguments import AsJson, Invite, Link, Plain, Server, complete_variant, read_link, variant_and_deal

Source = Annotated[
    str, typer.Argument(metavar="FILE|GAME", help="A record, - for standard input, or a game's id or link.")
]


def read_input(file: str) -> bytes:
    if file == "-":
        return sys.stdin.buffer.read(MAX_RECORD_BYTES + 1) if sys.stdin else b""
    return read_file(file)


def _record_or_game(source: str, server: str | None) -> bytes | Link:
    link = read_link(source, server)
    is_game = source != "-" and not os.path.exists(source) and re.fullmatch(r"[\w-]+", link.id)
    return link if is_game else read_input(source)


def deal(
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="VARIANT NUMBER",
            help="A variant's id or name, and a deal.",
            autocompletion=complete_variant,
        ),
    ],
    as_json: AsJson = False,
) -> None:
    """Print a deal's opening board, stock included."""
    variant, number = variant_and_deal(words)
    if number is None:
        raise typer.BadParameter("give a deal number after the variant")
    position = rules.deal(variant, number)
    piles = position.to_names()
    if as_json:
        print(json.dumps({"variant": variant.id, "deal": str(number), "piles": piles}))
        return
    print(f"{variant.name}, deal {number}; the last card of a pile is in play")
    width = max(map(len, piles))
    for pile, cards in piles.items():
        print(f"{pile:<{width}}  {' '.join(cards) or '--'}{' (locked)' if pile in position.locked else ''}")


def verify(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A record, or - for standard input.")],
    as_json: AsJson = False,
) -> None:
    """Check a record move by move. Needs no server."""
    from napoleon.rules.records import read_record

    record = read_record(read_input(file))
    game, variant = record.game, record.variant
    if as_json:
        result = {"status": game.status, "home": game.position.home, "moves": game.moves}
        print(json.dumps({"variant": variant.id, "deal": str(record.deal), **result}))
    else:
        print(
            f"{variant.name}, deal {record.deal}: {game.status}, "
            f"{game.position.home} of {variant.cards} cards "
            f"home after {game.moves} move{'s' * (game.moves != 1)}{', with hints' * game.hinted}"
        )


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
    from . import exporting, sessions

    if (game is not None) + everybody + (player is not None) != 1:
        raise typer.BadParameter("give one of GAME, --all and --player")
    if game is not None:
        sessions.run(sessions.export(read_link(game, server), output))
        return
    link = read_link(player or "", server, channel=True)
    if not (everybody or link.id):
        raise typer.BadParameter("--player takes a player's id, a link to their page, or `me`")
    sessions.run(exporting.export_games(link, output))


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

        from napoleon.coach.records import analyse_record

        console = Console(stderr=True)
        with console.status("Reviewing…") if console.is_terminal else nullcontext():
            analysis = analyse_record(found)
    running.run(coaching.analyse(found, analysis, server, invite, as_json, plain))
