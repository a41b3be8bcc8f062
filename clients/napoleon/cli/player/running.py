"""Runs a command that talks to a server or fills the screen, and turns each failure into one line."""

import asyncio
import json
import os
import sys
from collections.abc import Coroutine
from typing import Any

import msgspec
import typer

from napoleon.client import Analysis, Client, Game, NapoleonError, Replay, Unreachable, WebSocketsBlocked
from napoleon.terminal import lines, words
from napoleon.terminal.identity import Role
from napoleon.terminal.lines import complain, say


def run(work: Coroutine[Any, Any, bool | None]) -> None:
    """`work` returns False if the exit status should say that something was refused."""
    try:
        if asyncio.run(work) is False:
            raise typer.Exit(1)
    except NapoleonError as error:
        absent = isinstance(error, Unreachable) and not isinstance(error, WebSocketsBlocked)
        advice = ". Start one with `napoleon serve`, or name another with --server URL." if absent else ""
        complain(f"napoleon: {error.message}{advice}")
        raise typer.Exit(1) from None


def print_json(value: object) -> None:
    print(json.dumps(msgspec.to_builtins(value)))


def full_screen(plain: bool) -> bool:
    on_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return on_terminal and not plain and os.environ.get("TERM") != "dumb"


def watcher(plain: bool) -> Role:
    """From a full screen one can go on to the lobby and play, so there a watcher gets a player."""
    return "visitor" if full_screen(plain) else "onlooker"


async def play_game(client: Client, game: Game, plain: bool) -> bool:
    return await (show(client, game) if full_screen(plain) else lines.play(client, game))


async def show_alone(replay: Replay, analysis: Analysis | None) -> tuple[Replay, int] | bool:
    """Shows a replay with no server. Gives the board that the user chose to play from, or else success."""
    from napoleon.terminal.app import NapoleonApp
    from napoleon.terminal.screens.base import Reviewed

    app = NapoleonApp(None, {}, Reviewed(replay, analysis))
    await app.run_async()
    return app.chosen or not app.return_code


async def show(client: Client, opening: Any = None, tab: str = "play") -> bool:
    from napoleon.terminal.app import NapoleonApp

    app = NapoleonApp(client, await client.variants(), opening, tab)
    await app.run_async()
    if app.failure:
        raise app.failure
    if game := app.played:
        link = f"{client.server}/game/{game.id}"
        say(f"{game.status.capitalize()}: {game.home} home, {words.count(game.moves, 'move')}.")
        say(
            f"Replay it with: napoleon replay {link}"
            if game.over
            else f"Go on with: napoleon play --game {link}"
        )
    return not app.return_code
