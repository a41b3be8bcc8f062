"""Finds the player whom the host means."""

from napoleon.players.claims import claimable_forms
from napoleon.players.names import likenesses
from napoleon.players.player import Player
from napoleon.runtime.tasks import gather
from napoleon.server.service import Service
from napoleon.store.errors import UnreadableStream
from napoleon.store.inventory import Inventory

from .work import AdminError, Progress, in_batches, unseen


def claims_on(name: str) -> set[str]:
    """The streams in which a name is claimed."""
    return {f"name:{digest}" for digest in claimable_forms(name)}


async def bearer(service: Service, claim_stream: str) -> Player | None:
    """Whoever bears the name that a stream's claims are for."""
    claim, _ = await service.players.claims.journal.load(claim_stream.removeprefix("name:"))
    player = await service.players.find(claim.player) if claim else None
    return player if player and claim_stream in claims_on(player.name) else None


async def find_player(service: Service, typed: str) -> Player:
    """By id, by a link to the player's page, or by name. An id wins over a name that imitates it."""
    if player := await service.players.find(typed.strip().rpartition("/player/")[2].rstrip("/")):
        return player
    found = {player for player in await gather(bearer(service, s) for s in claims_on(typed)) if player}
    if not found:
        raise AdminError(f"no player has the id or name {typed!r}; `napoleon admin players` lists them")
    if len(found) > 1:
        raise AdminError(f"{typed!r} looks like several names; give an id", map(label, found))
    return found.pop()


async def list_players(service: Service, part: str = "", progress: Progress = unseen) -> list[Player]:
    """Those whose id or name holds `part` or something that looks like it, by name."""

    async def load(stream: str) -> Player | None:
        try:
            return await service.players.find(stream.removeprefix("player:"))
        except UnreadableStream:
            return None

    def matches(player: Player) -> bool:
        return part.strip() in player.id or any(a in b for b in likenesses(player.name) for a in wanted)

    wanted = likenesses(part)
    streams = await Inventory(service.database).names("player")
    loaded = in_batches(streams, load, progress("Reading", len(streams)))
    return sorted([p async for _, p in loaded if p and matches(p)], key=lambda p: p.name.casefold())


def label(player: Player) -> str:
    return f"{player.name} ({player.id})"
