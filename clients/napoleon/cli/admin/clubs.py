"""`napoleon admin clubs`, `rename-club`, `transfer-club`, `close-club` and `cancel-race`."""

from typing import TYPE_CHECKING, Annotated

import typer

from ..arguments import read_link
from .running import Data, complain, say, with_data, with_service

if TYPE_CHECKING:
    from napoleon.hosting.wiring import Service

Which = Annotated[str, typer.Argument(metavar="CLUB", help="The club's id, link or name.")]


@with_data
def clubs(
    data: Data, text: Annotated[str, typer.Argument(metavar="[TEXT]", help="Part of a name or an id.")] = ""
) -> None:
    """List the clubs, or find some."""
    found = data.run(lambda service: service.host.directory.clubs(text))
    # The name comes last, so that it cannot pass for another column.
    say(*(f"{club.id}  owner {club.owner}  members {len(club.members):<3}  {club.name}" for club in found))
    if not found:
        complain("There are none.")


@with_service
async def rename_club(
    service: "Service",
    which: Which,
    name: Annotated[str, typer.Argument(metavar="NAME", help="The new name.")],
) -> str:
    """Give a club another name."""
    return await service.host.actions.run("rename-club", which, name)


@with_service
async def transfer_club(
    service: "Service",
    which: Which,
    heir: Annotated[str, typer.Argument(metavar="PLAYER", help="A member's id or name.")],
) -> str:
    """Hand a club to one of its members."""
    return await service.host.actions.run("transfer-club", which, heir)


@with_service
async def cancel_race(
    service: "Service", race: Annotated[str, typer.Argument(metavar="RACE", help="The race's id or link.")]
) -> str:
    """Call off a race that has not started."""
    return await service.host.actions.run("cancel-race", read_link(race, None).id)


@with_service
async def close_club(service: "Service", which: Which) -> str:
    """Close a club for good. Its members keep their games and points."""
    return await service.host.actions.run("close-club", which)
