"""`napoleon serve`."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

DataDir = Annotated[
    Path | None,
    typer.Option(
        envvar="NAPOLEON_DATA_DIR",
        help="Where the embedded Redis keeps its data.",
        show_default="your data folder",
    ),
]
RedisUrl = Annotated[
    str | None,
    typer.Option(envvar="NAPOLEON_REDIS_URL", help="Use this Redis or Redis Cluster, not an embedded one."),
]
Replicas = Annotated[
    int | None,
    typer.Option(
        envvar="NAPOLEON_REPLICAS",
        min=0,
        max=100,
        help="How many of Redis's replicas must have a write before it is acknowledged. 0 never waits.",
        show_default="one, on each shard that has any",
    ),
]
ArchiveUrl = Annotated[
    str | None,
    typer.Option(
        envvar="NAPOLEON_ARCHIVE_URL",
        metavar="URL",
        help="Where old games go: sqlite:///FILE or postgresql://...",
        show_default="a file in the data folder; none with --redis-url",
    ),
]
THIRTY_DAYS = 30 * 24 * 3600

_UNITS = {"k": 1 << 10, "m": 1 << 20, "g": 1 << 30, "t": 1 << 40, "": 1}
_LEAST_MEMORY = 4 << 20


def _size(text: str) -> int:
    match = re.fullmatch(r"([0-9]{1,15}(?:\.[0-9]+)?)\s*(?:([kmgt])i?)?b?", text.strip().lower())
    size = int(float(match[1]) * _UNITS[match[2] or ""]) if match else 0
    if not _LEAST_MEMORY <= size < 1 << 60:
        raise typer.BadParameter("give a size of 4MB or more, such as 512MB or 1.5GB")
    return size


def quiet_seconds(text: str) -> float:
    if not re.fullmatch(r"[0-9]{1,10}(\.[0-9]*)?", str(text).strip()):
        raise typer.BadParameter("give a number of seconds, such as 86400 for a day")
    return float(text)


def refuse_windows() -> None:
    if sys.platform == "win32":
        typer.echo(
            "napoleon: the server and its admin commands do not run on Windows; use WSL (wsl --install) or "
            "Docker, or join a server with `napoleon play --server URL`",
            err=True,
        )
        raise typer.Exit(1)


def serve(
    host: Annotated[str, typer.Option(help="Address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="Port; 0 picks a free one.")] = 8080,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address that people use. It may end in a path.")
    ] = None,
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
    replicas: Replicas = None,
    max_memory: Annotated[
        int | None,
        typer.Option(
            parser=_size,
            metavar="SIZE",
            help="The embedded Redis's ceiling, such as 512MB.",
            show_default="half of the memory",
        ),
    ] = None,
    archive_url: ArchiveUrl = None,
    archive_after: Annotated[
        float,
        typer.Option(
            parser=quiet_seconds,
            metavar="SECONDS",
            help="How long a game stays quiet before it is archived.",
            show_default="30 days",
        ),
    ] = THIRTY_DAYS,
    no_archive: Annotated[bool, typer.Option("--no-archive", help="Keep every game in Redis.")] = False,
    backup_dir: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write a verified backup here every night.")
    ] = None,
    backup_keep: Annotated[
        int, typer.Option(min=1, metavar="N", help="How many nightly backups to keep.")
    ] = 14,
    timezone: Annotated[str, typer.Option(help="Whose midnight turns the daily, e.g. Europe/Paris.")] = "UTC",
    no_draw_ahead: Annotated[
        bool,
        typer.Option(
            "--no-draw-ahead", help="Draw a daily only when its first player comes. Its par is then longer."
        ),
    ] = False,
    invite: Annotated[str | None, typer.Option(help="A code that new players must give.")] = None,
    invite_only: Annotated[
        bool,
        typer.Option(
            "--invite-only", help="New players need a single-use code from `napoleon admin invite`."
        ),
    ] = False,
    no_bots: Annotated[
        bool, typer.Option("--no-bots", help="Admit only bots that you have invited.")
    ] = False,
    no_holds: Annotated[
        bool,
        typer.Option(
            "--no-holds", help="Hold no result for review: for tests, and where nothing is at stake."
        ),
    ] = False,
    no_house_bots: Annotated[
        bool, typer.Option("--no-house-bots", help="Let those who find no match go on waiting.")
    ] = False,
    puzzles: Annotated[
        int, typer.Option(min=0, max=1000, help="Puzzles of each game that the solver makes in idle time.")
    ] = 100,
    workers: Annotated[int, typer.Option(min=1, max=256, help="Processes that serve the port.")] = 1,
    solver_processes: Annotated[
        int | None,
        typer.Option(
            min=1, help="Searches that may run at once in each worker.", show_default="2 to 4, by cores"
        ),
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(
            help="Address or network whose X-Forwarded-For counts, or none. Repeatable. Default: loopback."
        ),
    ] = None,
    allow_origin: Annotated[
        list[str] | None, typer.Option(help="Another site whose pages may connect, or '*'. Repeatable.")
    ] = None,
    no_rate_limit: Annotated[
        bool, typer.Option("--no-rate-limit", help="Lift the limits on rates and per address.")
    ] = False,
) -> None:
    """Serve the websocket, the HTTP routes and the browser client."""
    refuse_windows()
    from napoleon.hosting.run import run
    from napoleon.runtime.errors import StartupError
    from napoleon.server.settings import Settings

    try:
        run(
            Settings(
                host=host,
                port=port,
                public_url=public_url,
                data_dir=data_dir,
                redis_url=redis_url,
                replicas=replicas,
                max_memory=max_memory,
                archive_url=archive_url,
                archive_after=None if no_archive else archive_after,
                backup_dir=backup_dir and backup_dir.absolute(),
                backup_keep=backup_keep,
                timezone=timezone,
                prepare_dailies=not no_draw_ahead,
                invite=invite,
                invite_only=invite_only,
                bots=not no_bots,
                holds=not no_holds,
                house_bots=not no_house_bots,
                puzzles=puzzles,
                workers=workers,
                solver_processes=solver_processes,
                trusted_proxies=tuple(trusted_proxy or ()),
                allowed_origins=tuple(allow_origin or ()),
                rate_limits=not no_rate_limit,
                web_dir=Path(__file__).parents[2] / "web",
            )
        )
    except StartupError as error:
        typer.echo(f"napoleon: {error}", err=True)
        raise typer.Exit(1) from None
