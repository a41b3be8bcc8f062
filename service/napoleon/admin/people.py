"""Finds the player whom the host means."""

from napoleon.features.identity.players.model import PLAYER, Player
from napoleon.features.identity.players.names import likenesses
from napoleon.features.identity.players.players import Players
from napoleon.store.log.inventory import Inventory

from .work import AdminError, Progress, in_batches, unseen


async def find_player(players: Players, typed: str) -> Player:
    """By id, by a link to the player's page, or by name. An id wins over a name that imitates it."""
    if player := await players.find(typed.strip().rpartition("/player/")[2].rstrip("/")):
        return player
    found = await players.bearers(typed)
    if not found:
        raise AdminError(f"no player has the id or name {typed!r}; `napoleon admin players` lists them")
    found = {player for player in found if player.name == typed.strip()} or found
    if len(found) > 1:
        raise AdminError(f"{typed!r} looks like several names; give an id", map(label, found))
    return found.pop()


async def list_players(
    inventory: Inventory, players: Players, part: str = "", progress: Progress = unseen
) -> list[Player]:
    """Those whose id or name holds `part` or something that looks like it, by name."""

    def matches(player: Player) -> bool:
        return part.strip() in player.id or any(a in b for b in likenesses(player.name) for a in wanted)

    wanted = likenesses(part)
    ids = [stream.partition(":")[2] for stream in await inventory.names(PLAYER.kind)]
    loaded = in_batches(ids, players.repository.find_readable, progress("Reading", len(ids)))
    return sorted(
        [p async for _, p in loaded if p and not p.deleted and matches(p)], key=lambda p: p.name.casefold()
    )


def label(player: Player) -> str:
    return f"{player.name} ({player.id})"
