"""Deleting a player, which is the one exception to append-only.

The event `forgotten` decides it, and ends the name and the tokens at once. All else is a policy on that
event, so whichever node survives finishes it. Every step can be repeated.
"""

from contextlib import suppress

from napoleon.eventlog.errors import UnreadableStream
from napoleon.eventlog.policy import Policy
from napoleon.eventlog.upkeep import Erasure
from napoleon.features.identity.clubs.clubs import Clubs
from napoleon.features.identity.players.invites import INVITE
from napoleon.features.identity.players.model import PLAYER, Forgotten, Player
from napoleon.features.identity.players.players import Players
from napoleon.features.identity.players.redaction import claims_of, is_forgotten, redact
from napoleon.server.core import Core


def _is_deleted(before: Player | None, after: Player) -> bool:
    return after.deleted


class Deletion:
    def __init__(self, core: Core, players: Players, clubs: Clubs) -> None:
        self._compaction = core.compaction
        self._inventory = core.store.inventory
        self._players = players
        self._clubs = clubs
        core.delivery.add(Policy(name="deletion", source=PLAYER, cares=_is_deleted, act=self._act))
        core.upkeep.erasures.append(Erasure(PLAYER.kind, is_forgotten, redact, self._scrub, self.finish))

    async def order(self, player_id: str) -> None:
        await self._players.change(player_id, Forgotten())

    async def finish(self, player_id: str) -> None:
        await self._scrub(player_id)
        await self._compaction.request_purge()
        await self._clubs.leave_all(player_id)

    async def _act(self, player: Player) -> None:
        if player.deleted:
            await self.finish(player.id)

    async def _scrub(self, player_id: str) -> None:
        async def rewrite(stream: str) -> None:
            await self._inventory.rewrite(stream, lambda entries: redact(stream, entries, {player_id}))

        own = PLAYER.stream(player_id)
        for stream in (*claims_of(await self._inventory.entries(own)), INVITE.stream(player_id)):
            with suppress(UnreadableStream):
                await rewrite(stream)
        # The player's own stream comes last: if this is repeated, only its names lead to the claims.
        await rewrite(own)
