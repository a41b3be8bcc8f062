"""The work of `napoleon export`: one game's record, or many games as JSON Lines."""

import asyncio
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import msgspec
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from napoleon.client import Unauthorized
from napoleon.terminal import lines
from napoleon.terminal.identity import sign_in

from ..arguments import Link


async def export_record(link: Link, output: Path | None) -> None:
    async with sign_in(link.server, "onlooker") as client:
        record = await client.record(link.id)
    if output:
        await asyncio.to_thread(output.write_text, record, encoding="utf-8")
    elif sys.stdout.isatty():
        lines.say(*record.splitlines())
    else:
        sys.stdout.buffer.write(record.encode())


@contextmanager
def _writing(output: Path | None) -> Iterator[BinaryIO]:
    """An earlier file is replaced only by a whole export."""
    if output is None:
        yield sys.stdout.buffer
    elif output.exists() and not output.is_file():
        with output.open("wb") as device:
            yield device
    else:
        output = output.resolve()
        output.parent.stat()  # So that a missing folder is named, and not the draft.
        draft = output.with_name(f"{output.name}.{os.getpid()}.part")
        try:
            with draft.open("wb") as file:
                yield file
            draft.replace(output)
        finally:
            draft.unlink(missing_ok=True)


async def export_games(player: Link, output: Path | None) -> None:
    """Without the player's id, everybody's."""
    console = Console(stderr=True)
    # A bar would be torn by lines that go to the same screen.
    hidden = not console.is_terminal or (output is None and sys.stdout.isatty())
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    async with sign_in(player.server, "onlooker") as client:
        player_id = player.id or None
        if player_id == "me":
            if client.player is None:
                raise Unauthorized("you have no player here; `napoleon whoami --token TOKEN` sets one")
            player_id = client.player.id
        games = client.export_games(player_id)
        with (
            _writing(output) as file,
            Progress(*columns, console=console, disable=hidden, redirect_stdout=False) as bar,
        ):
            task = bar.add_task("Exporting", total=None)
            async for game in games:
                # All ASCII, so that no name can steer a terminal or break a line.
                file.write(json.dumps(msgspec.to_builtins(game), separators=(",", ":")).encode() + b"\n")
                bar.update(task, advance=1, total=games.total)
            bar.update(task, total=bar.tasks[0].completed)
