"""Runs an admin command: opens the data, shows progress, and turns each failure into a plain reason."""

import logging
import signal
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import typer

if TYPE_CHECKING:
    from napoleon.admin.work import Advance, Progress
    from napoleon.hosting.wiring import Service

T = TypeVar("T")
_MOST_PARTICULARS = 20


def say(*lines: str, err: bool = False) -> None:
    from napoleon.terminal.words import safe

    for line in lines:
        print(safe(line), file=sys.stderr if err else sys.stdout, flush=True)


def complain(line: str) -> None:
    say(line, err=True)


def on_data(
    data_dir: Path | None,
    redis_url: str | None,
    archive_url: str | None,
    work: "Callable[[Service], Awaitable[T]]",
    *,
    create: bool = False,
) -> T:
    import asyncio

    from napoleon.hosting.access import open_data
    from napoleon.server.settings import Settings

    async def run() -> T:
        # Like Ctrl-C, so that no partial file or embedded Redis is left behind.
        if task := asyncio.current_task():
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        settings = Settings(data_dir=data_dir, redis_url=redis_url, archive_url=archive_url)
        async with open_data(settings, create=create) as service:
            return await work(service)

    # What the store would log, the command says in its own words.
    store_log = logging.getLogger("napoleon.store")
    store_log.setLevel(logging.CRITICAL)
    try:
        return asyncio.run(run())
    except asyncio.CancelledError:
        raise typer.Exit(128 + signal.SIGTERM) from None
    finally:
        store_log.setLevel(logging.NOTSET)


@contextmanager
def reporting() -> "Iterator[Progress]":
    """Progress bars go to standard error, if that is a terminal."""
    import rich.progress
    from rich.console import Console

    from napoleon.admin.work import AdminError
    from napoleon.eventlog.errors import ArchiveUnavailable, UnreadableStream
    from napoleon.protocol.errors import Refusal
    from napoleon.runtime.errors import StartupError
    from napoleon.store.errors import Unavailable

    console = Console(stderr=True)
    bars = rich.progress.Progress(console=console, disable=not console.is_terminal, redirect_stdout=False)

    def begin(label: str, total: int) -> "Advance":
        bars.start()
        task = bars.add_task(label, total=total or 1, completed=0 if total else 1)
        return lambda done: bars.advance(task, done)

    try:
        try:
            yield begin
        finally:
            if bars.live.is_started:
                bars.stop()
        return
    except AdminError as error:
        lines = [str(error), *error.particulars[:_MOST_PARTICULARS]]
        if (more := len(error.particulars) - _MOST_PARTICULARS) > 0:
            lines.append(f"and {more:,} more")
    except Unavailable as error:
        lines = [f"Redis failed: {error.cause}; run the command again once it is well"]
    except ArchiveUnavailable as error:
        lines = [f"the archive failed: {error.cause}; run the command again once it is well"]
    except UnreadableStream as error:
        lines = [f"{error.message}: {error.cause}"]
    except Refusal as error:
        lines = [error.message]
    except StartupError as error:
        lines = [str(error)]
    except OSError as error:
        lines = [f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error)]
    complain(f"napoleon: {lines[0]}")
    for line in lines[1:]:
        complain(f"  {line}")
    raise typer.Exit(1)
