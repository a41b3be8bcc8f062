"""Listing and withdrawing single-use invites."""

from napoleon.features.identity.players.admission import Admission
from napoleon.features.identity.players.invites import INVITE, Invite, Withdrawn, invite_id
from napoleon.features.identity.players.model import Player
from napoleon.features.identity.players.players import Players
from napoleon.store.log.inventory import Inventory

from .people import label
from .work import AdminError, Progress, in_batches, unseen


async def list_invites(
    inventory: Inventory, players: Players, admission: Admission, progress: Progress = unseen
) -> list[tuple[Invite, Player | None]]:
    """Oldest first, each with the player who used it."""

    async def load(id_: str) -> tuple[Invite | None, Player | None]:
        return await admission.invites.find_readable(id_), await players.repository.find_readable(id_)

    ids = [stream.partition(":")[2] for stream in await inventory.names(INVITE.kind)]
    loaded = in_batches(ids, load, progress("Reading", len(ids)))
    found = [(invite, player) async for _, (invite, player) in loaded if invite]
    return sorted(found, key=lambda pair: pair[0].issued_at)


async def withdraw(players: Players, admission: Admission, typed: str) -> None:
    invites, text = admission.invites, typed.strip().rpartition("invite=")[2]
    invite = await invites.find(invite_id(text)) or await invites.find(text)
    if invite is None:
        raise AdminError("there is no such invite; `napoleon admin invites` lists them")
    if player := await players.find(invite.id):
        raise AdminError(f"{label(player)} has used that invite; `napoleon admin ban` shuts a player out")
    await invites.execute(invite.id, Withdrawn())
