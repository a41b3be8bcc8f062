"""Runs a command that talks to a server or fills the screen, and turns each failure into one line."""

import asyncio
import os
import sys
from collections.abc import Coroutine
from typing import Any, NoReturn

import typer

from napoleon.client import Analysis, Client, NapoleonError, Replay, Unreachable, WebSocketsBlocked
from napoleon.terminal import words
from napoleon.terminal.lines import complain, say


def run(work: Coroutine[Any, Any, bool | None]) -> None:
    """`work` returns False if the exit status should say that something was refused."""
    try:
        if asyncio.run(work) is False:
            raise typer.Exit(1)
    except WebSocketsBlocked as error:
        fail(error.message)
    except Unreachable as error:
        fail(f"{error.message}. Start one with `napoleon serve`, or name another with --server URL.")
    except NapoleonError as error:
        fail(error.message)


def fail(message: str) -> NoReturn:
    complain(f"napoleon: {message}")
    raise typer.Exit(1)


def full_screen(plain: bool) -> bool:
    on_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return on_terminal and not plain and os.environ.get("TERM") != "dumb"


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
