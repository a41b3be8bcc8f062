"""Finds the club that the host means."""

from napoleon.features.identity.clubs.clubs import Clubs
from napoleon.features.identity.clubs.model import CLUB, Club
from napoleon.features.identity.players.names import likenesses
from napoleon.store.log.inventory import Inventory

from .work import AdminError, Progress, in_batches, unseen


async def list_clubs(
    inventory: Inventory, clubs: Clubs, part: str = "", progress: Progress = unseen
) -> list[Club]:
    """The open ones whose id or name holds `part` or something that looks like it, by name."""

    def matches(club: Club) -> bool:
        return part.strip() in club.id or any(a in b for b in likenesses(club.name) for a in wanted)

    wanted = likenesses(part)
    ids = [stream.partition(":")[2] for stream in await inventory.names(CLUB.kind)]
    loaded = in_batches(ids, clubs.repository.find_readable, progress("Reading", len(ids)))
    found = [club async for _, club in loaded if club and not club.closed and matches(club)]
    return sorted(found, key=lambda club: club.name.casefold())


async def find_club(inventory: Inventory, clubs: Clubs, typed: str) -> Club:
    """By id, by a link to the club, or by name. An id wins over a name that imitates it."""
    club = await clubs.repository.find(typed.strip().rpartition("/club/")[2].partition("#")[0].rstrip("/"))
    if club and not club.closed:
        return club
    alike = await list_clubs(inventory, clubs, typed)
    found = [club for club in alike if set(likenesses(club.name)).intersection(likenesses(typed))]
    if not found:
        raise AdminError(f"no open club has the id or name {typed!r}; `napoleon admin clubs` lists them")
    if len(found) > 1:
        raise AdminError(f"several clubs have a name like {typed!r}; give an id", map(label, found))
    return found[0]


def label(club: Club) -> str:
    return f"{club.name} ({club.id})"
