"""Runs an admin command: opens the data, shows progress, and turns each failure into a plain reason."""

import inspect
import logging
import signal
import sys
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, TypeVar

import typer

from .serve import ArchiveUrl, DataDir, RedisUrl, Replicas

if TYPE_CHECKING:
    from napoleon.admin.work import Advance
    from napoleon.hosting.wiring import Service

T = TypeVar("T")
_MOST_PARTICULARS = 20


def say(*lines: str, err: bool = False) -> None:
    from napoleon.terminal.words import safe

    for line in lines:
        print(safe(line), file=sys.stderr if err else sys.stdout, flush=True)


def complain(line: str) -> None:
    say(line, err=True)


class Data:
    """A server's data, as the options of every admin command name it."""

    def __init__(
        self,
        data_dir: DataDir = None,
        redis_url: RedisUrl = None,
        archive_url: ArchiveUrl = None,
        replicas: Replicas = None,
    ) -> None:
        from rich.console import Console
        from rich.progress import Progress

        from napoleon.server.settings import Settings

        self._settings = Settings(
            data_dir=data_dir, redis_url=redis_url, archive_url=archive_url, replicas=replicas
        )
        console = Console(stderr=True)
        self._bars = Progress(console=console, disable=not console.is_terminal, redirect_stdout=False)

    def progress(self, label: str, total: int) -> "Advance":
        """Begins a bar on standard error, if that is a terminal."""
        self._bars.start()
        task = self._bars.add_task(label, total=total or 1, completed=0 if total else 1)
        return lambda done: self._bars.advance(task, done)

    def __enter__(self) -> "Data":
        return self

    def __exit__(self, *_: object) -> None:
        if self._bars.live.is_started:
            self._bars.stop()

    def run(self, work: "Callable[[Service], Awaitable[T]]", *, create: bool = False) -> T:
        import asyncio

        from napoleon.hosting.access import open_data

        async def run() -> T:
            # Like Ctrl-C, so that no partial file or embedded Redis is left behind.
            if task := asyncio.current_task():
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
            async with open_data(self._settings, create=create) as service:
                return await work(service)

        # What the store would log, the command says in its own words.
        store_log = logging.getLogger("napoleon.store")
        store_log.setLevel(logging.CRITICAL)
        try:
            with self:
                return asyncio.run(run())
        except asyncio.CancelledError:
            raise typer.Exit(128 + signal.SIGTERM) from None
        finally:
            store_log.setLevel(logging.NOTSET)


def with_data(command: Callable[Concatenate[Data, ...], None]) -> Callable[..., None]:
    """Gives a command the options of `Data` in place of its first parameter, and explains its failures."""
    signature, options = inspect.signature(command), inspect.signature(Data).parameters

    def run(**arguments: Any) -> None:
        try:
            with Data(*map(arguments.pop, options)) as data:
                command(data, **arguments)
        except Exception as error:
            if not (lines := _explain(error)):
                raise
            say(f"napoleon: {lines[0]}", *(f"  {line}" for line in lines[1:]), err=True)
            raise typer.Exit(1) from None

    _, *own = signature.parameters.values()
    vars(run)["__signature__"] = signature.replace(parameters=[*own, *options.values()])
    run.__name__, run.__doc__ = command.__name__, command.__doc__
    return run


def with_service(
    command: "Callable[Concatenate[Service, ...], Awaitable[str | None]]",
) -> Callable[..., None]:
    """The same for a coroutine that takes the opened service. What it returns is printed."""

    @wraps(command)
    def run(data: Data, **arguments: Any) -> None:
        if outcome := data.run(lambda service: command(service, **arguments)):
            say(outcome)

    return with_data(run)


def _explain(error: Exception) -> list[str]:
    """Nothing for a failure that is not the host's to mend."""
    from napoleon.admin.work import AdminError
    from napoleon.eventlog.errors import ArchiveUnavailable, UnreadableStream
    from napoleon.runtime.errors import Refusal, StartupError
    from napoleon.store.redis.errors import Unavailable

    match error:
        case AdminError():
            more = len(error.particulars) - _MOST_PARTICULARS
            return [str(error), *error.particulars[:_MOST_PARTICULARS], *[f"and {more:,} more"] * (more > 0)]
        case Unavailable():
            return [f"Redis failed: {error.cause}; run the command again once it is well"]
        case ArchiveUnavailable():
            return [f"the archive failed: {error.cause}; run the command again once it is well"]
        case UnreadableStream():
            return [f"{error.message}: {error.cause}"]
        case Refusal() | StartupError():
            return [str(error)]
        case OSError() if not isinstance(error, BrokenPipeError):
            return [f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error)]
    return []
