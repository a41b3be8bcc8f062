"""`napoleon admin invite`, `invites` and `uninvite`."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated

import typer

from .running import Data, complain, say, with_data, with_service

if TYPE_CHECKING:
    from napoleon.hosting.wiring import Service


@with_data
def invite(
    data: Data,
    count: Annotated[int, typer.Option(min=1, max=10_000, help="How many to make.")] = 1,
    note: Annotated[str, typer.Option(help="Whom it is for. Only `admin invites` shows it.")] = "",
    bot: Annotated[bool, typer.Option("--bot", help="For a bot, even with `serve --no-bots`.")] = False,
    public_url: Annotated[
        str | None,
        typer.Option(envvar="NAPOLEON_PUBLIC_URL", metavar="URL", help="Print links to this address."),
    ] = None,
) -> None:
    """Print invite codes that each admit one player."""
    from napoleon.server.settings import Settings

    async def work(service: "Service") -> None:
        for _ in range(count):
            code = await service.host.actions.run("invite-bot" if bot else "invite", text=note)
            say(f"{address}/?invite={code}" if address and not bot else code)

    address = Settings(public_url=public_url).public_url
    data.run(work)
    complain("Each admits one player, and cannot be shown again.")
    if not address and not bot:
        complain("For a link, add /?invite= and the code to the server's address.")


@with_data
def invites(data: Data) -> None:
    """List the single-use invites, and who used each."""
    found = data.run(lambda service: service.host.directory.invites())
    for each, player in found:
        day = datetime.fromtimestamp(each.issued_at / 1000, UTC).date()
        state = "used" if player else "withdrawn" if each.withdrawn else "unused"
        details = each.note, f"({player.name})" if player else ""
        words = f"{each.id}  {day}  {'bot' if each.bot else '':3}  {state:9}", *filter(None, details)
        say("  ".join(words).rstrip())
    if not found:
        complain("There are none; `napoleon admin invite` makes one.")


@with_service
async def uninvite(
    service: "Service",
    which: Annotated[str, typer.Argument(metavar="INVITE", help="Its code, its link, or its listed id.")],
) -> str:
    """Withdraw an invite that has not been used."""
    return await service.host.actions.run("uninvite", which)
