"""`napoleon admin clubs`, `rename-club` and `close-club`."""

from typing import TYPE_CHECKING, Annotated

import typer

from .running import complain, on_data, reporting, say
from .serve import ArchiveUrl, DataDir, RedisUrl

if TYPE_CHECKING:
    from napoleon.hosting.wiring import Service

Which = Annotated[str, typer.Argument(metavar="CLUB", help="The club's id, link or name.")]


def clubs(
    text: Annotated[str, typer.Argument(metavar="[TEXT]", help="Part of a name or an id.")] = "",
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
    archive_url: ArchiveUrl = None,
) -> None:
    """List the clubs, or find some."""
    from napoleon.admin.clubs import list_clubs

    with reporting() as progress:
        found = on_data(
            data_dir, redis_url, archive_url, lambda s: list_clubs(s.store.inventory, s.clubs, text, progress)
        )
    # The name comes last, so that it cannot pass for another column.
    say(*(f"{club.id}  owner {club.owner}  members {len(club.members):<3}  {club.name}" for club in found))
    if not found:
        complain("There are none.")


def rename_club(
    which: Which,
    name: Annotated[str, typer.Argument(metavar="NAME", help="The new name.")],
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
    archive_url: ArchiveUrl = None,
) -> None:
    """Give a club another name."""
    from napoleon.admin.clubs import find_club, label
    from napoleon.clubs.model import Renamed
    from napoleon.players.names import clean_name

    async def work(service: "Service") -> str:
        club = await find_club(service.store.inventory, service.clubs, which)
        renamed, _ = await service.clubs.repository.execute(club.id, Renamed(clean_name(name)))
        return f"{label(club)} is now {renamed.name}."

    with reporting():
        say(on_data(data_dir, redis_url, archive_url, work))


def close_club(
    which: Which, data_dir: DataDir = None, redis_url: RedisUrl = None, archive_url: ArchiveUrl = None
) -> None:
    """Close a club for good. Its members keep their games and points."""
    from napoleon.admin.clubs import find_club, label
    from napoleon.clubs.model import Closed

    async def work(service: "Service") -> str:
        club = await find_club(service.store.inventory, service.clubs, which)
        await service.clubs.repository.execute(club.id, Closed())
        return f"{label(club)} is closed."

    with reporting():
        say(on_data(data_dir, redis_url, archive_url, work))
