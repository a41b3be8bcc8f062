"""`napoleon admin`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..arguments import AsJson, read_link
from .audit import audit
from .clubs import cancel_race, close_club, clubs, rename_club, transfer_club
from .invites import invite, invites, uninvite
from .running import Data, complain, say, with_data, with_service
from .serve import THIRTY_DAYS, quiet_seconds

if TYPE_CHECKING:
    from napoleon.hosting.wiring import Service

admin = typer.Typer(
    help="Look after a server's players and data. It need not be running.", no_args_is_help=True
)
for command in (audit, invite, invites, uninvite, clubs, rename_club, transfer_club, close_club, cancel_race):
    admin.command()(command)

Who = Annotated[str, typer.Argument(metavar="PLAYER", help="The player's id or name.")]


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def _conclude(summary: str, damaged: dict[str, str], verdict: str = "damaged") -> None:
    say(*(f"{stream}: {reason}" for stream, reason in sorted(damaged.items())))
    say(f"{summary}; {len(damaged):,} {verdict}." if damaged else f"{summary}.")
    if damaged:
        raise typer.Exit(1)


@admin.command()
@with_data
def players(
    data: Data,
    text: Annotated[str, typer.Argument(metavar="[TEXT]", help="Part of a name or an id.")] = "",
    as_json: AsJson = False,
) -> None:
    """List the players, or find some."""
    found = data.run(lambda service: service.host.directory.players(text))
    if as_json:
        listed = [{"id": p.id, "name": p.name, "bot": p.bot, "banned": p.banned} for p in found]
        print(json.dumps({"players": listed}))
        return
    # The name comes last, so that it cannot pass for another column.
    for player in found:
        bot, banned = "bot" if player.bot else "", "banned" if player.banned else ""
        say(f"{player.id}  {bot:3}  {banned:6}  {player.name}")
    complain(f"{_count(len(found), 'player')}.")


@admin.command()
@with_service
async def rename(
    service: "Service", who: Who, name: Annotated[str, typer.Argument(metavar="NAME", help="The new name.")]
) -> str:
    """Give a player another name."""
    return await service.host.actions.run("rename", who, name)


def _on_player(name: str, summary: str) -> None:
    async def command(service: "Service", who: Who) -> str:
        return await service.host.actions.run(name, who)

    admin.command(name, help=summary)(with_service(command))


def _on_game(name: str, summary: str) -> None:
    async def command(
        service: "Service",
        game: Annotated[str, typer.Argument(metavar="GAME", help="The game's id or link.")],
    ) -> str:
        return await service.host.actions.run(name, read_link(game, None).id)

    admin.command(name, help=summary)(with_service(command))


_on_player("lock-name", "Keep a player from changing their name.")
_on_player("unlock-name", "Let a player change their name again.")
_on_player("ban", "Shut a player out, take them off every table and list, and hide their name.")
_on_player("unban", "Let a banned player back in, with their name and all their results.")
_on_player("exclude", "Take a player out of every table. They can still play.")
_on_player("include", "Put an excluded player back in the tables.")
_on_game("void", "Strike a game from ranks, statistics and streaks.")
_on_game("unvoid", "Let a voided game count again.")
_on_game("release", "Rank an attempt that is held for review.")


@admin.command()
@with_service
async def moderator(
    service: "Service",
    who: Who,
    remove: Annotated[bool, typer.Option("--remove", help="Take the role away.")] = False,
) -> str:
    """Let a player use the host's page, at /host."""
    return await service.host.actions.run("unappoint" if remove else "appoint", who)


@admin.command()
@with_service
async def token(
    service: "Service",
    who: Who,
    public_url: Annotated[
        str | None,
        typer.Option(envvar="NAPOLEON_PUBLIC_URL", metavar="URL", help="The server's address, for the link."),
    ] = None,
) -> None:
    """Print a new token for a player, and a link that signs them in. All their old tokens stop working."""
    from napoleon.features.identity.host.directory import label
    from napoleon.server.settings import Settings

    address = Settings(public_url=public_url).public_url
    player = await service.host.directory.player(who)
    say(secret := await service.host.actions.run("token", player.id))
    # Scripts read the token from standard output, so nothing else goes there.
    complain(f"That is the new token of {label(player)}. It cannot be shown again.")
    complain(f"Their link: {address or f'http://{Settings.host}:{Settings.port}'}/profile#token={secret}")
    if not address:
        complain("If people reach the server at another address, begin the link with that.")


@admin.command()
@with_service
async def delete(service: "Service", who: Who) -> None:
    """Delete a player for good. Their games stay, under no name."""
    say(await service.host.actions.run("delete", who))
    await service.delivery.drained()
    if pending := await service.compaction.run_if_due():
        complain(f"{pending}.")


@admin.command()
@with_data
def backup(
    data: Data,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to write.", readable=False)],
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Copy everything to one file."""
    from napoleon.admin.backup import back_up
    from napoleon.admin.backup_file import require_free

    require_free(file, force)
    totals, left_out = data.run(lambda service: back_up(service, file, data.progress))
    summary = f"Wrote {_count(totals.events, 'event')} of {_count(totals.streams, 'stream')} to {file}"
    _conclude(summary, left_out, "could not be copied")


@admin.command()
@with_data
def restore(
    data: Data,
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A file made by `backup`; - is standard input.")
    ],
) -> None:
    """Add what a backup holds. Nothing that is there is lost."""
    from napoleon.admin.backup_file import reading
    from napoleon.admin.restore import restore as restore_backup

    with reading(file, data.progress) as source:
        written, damaged = data.run(lambda s: restore_backup(s, source, data.progress), create=True)
    present = source.totals.streams - written
    _conclude(
        f"Restored {_count(written, 'stream')}" + (f"; {present:,} here already" if present else ""), damaged
    )


@admin.command()
@with_data
def check(data: Data) -> None:
    """Read every stream and judge every move again."""
    from napoleon.admin.check import check as check_streams

    async def work(service: "Service") -> tuple[int, dict[str, str]]:
        if pending := await service.compaction.report():
            complain(f"{pending}.")
        return await check_streams(service, data.progress)

    total, damaged = data.run(work)
    _conclude(f"Checked {_count(total, 'stream')}" + ("" if damaged else "; all are sound"), damaged)


@admin.command()
@with_data
def rebuild(
    data: Data,
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[PROJECTION]...", help="Without any, all of them.")
    ] = None,
) -> None:
    """Remake standings, statistics and lists from the streams. The old ones serve meanwhile."""
    from napoleon.admin.rebuild import rebuild as rebuild_projections

    total, damaged = data.run(lambda service: rebuild_projections(service, data.progress, names or ()))
    _conclude(f"Rebuilt the projections of {_count(total, 'stream')}", damaged)


@admin.command()
@with_service
async def projections(service: "Service") -> None:
    """List the projections, with the version, the source and the state of each."""
    from napoleon.admin.rebuild import state_of

    entries = await service.store.catalog.read()
    for name, each in sorted(service.delivery.projections.items()):
        say(f"{name:16}  version {each.version}  {each.source.kind:8}  {state_of(each, entries)}")


@admin.command()
@with_data
def archive(
    data: Data,
    idle: Annotated[
        float,
        typer.Option(
            envvar="NAPOLEON_ARCHIVE_AFTER",
            parser=quiet_seconds,
            metavar="SECONDS",
            help="How long a stream must have been quiet.",
            show_default="30 days",
        ),
    ] = THIRTY_DAYS,
) -> None:
    """Move quiet streams from Redis to the archive now."""
    from napoleon.admin.archive import archive as archive_streams

    moved = data.run(lambda service: archive_streams(service, idle))
    say(f"Archived {_count(moved, 'stream')}.")
