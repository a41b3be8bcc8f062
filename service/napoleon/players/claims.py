"""Keeps names unique across slots without a lock.

A name is claimed in the stream of each of its likenesses, and then taken in the player's own stream. A claim
binds while that player bears the name, or may be about to. So nothing is ever released, and a crash between
the two steps frees the name by itself.
"""

import hashlib

from msgspec import Struct

from napoleon.runtime.clock import MINUTE, Clock
from napoleon.store.keys import FORMAT_VERSION
from napoleon.store.streams import Journal, Streams, require_known_format

from .names import likenesses
from .player import Player, PlayerEvent


class Claimed(Struct, array_like=True, tag="claimed"):
    player: str
    seq: int
    """The event in the player's stream that is to take the name."""
    format: int = FORMAT_VERSION


def claimable_forms(name: str) -> dict[str, str]:
    """A name's likenesses, by the id of the stream in which each is claimed."""
    return {hashlib.sha256(form.encode(errors="replace")).hexdigest()[:32]: form for form in likenesses(name)}


def _latest(_id: str, _earlier: Claimed | None, claim: Claimed, _at: int) -> Claimed:
    require_known_format(claim.format)
    return claim


class Claims:
    def __init__(self, streams: Streams, players: Journal[Player, PlayerEvent], clock: Clock) -> None:
        self.journal = Journal[Claimed, Claimed](streams, "name", Claimed, _latest)
        self._players = players
        self._clock = clock

    async def claim(self, name: str, player_id: str, seq: int) -> bool:
        """False if the name, or one like it, is somebody else's."""
        forms = claimable_forms(name)
        while True:
            tails = {}
            # All are checked before any is claimed, so that a refusal reserves nothing.
            for digest in sorted(forms):
                claim, tails[digest] = await self.journal.load(digest)
                if (
                    claim
                    and claim.player != player_id
                    and await self._binds(claim, tails[digest].at, forms[digest])
                ):
                    return False
            for digest, tail in tails.items():
                if not await self.journal.append(
                    digest, tail, self._clock(), Claimed(player_id, seq), note=False
                ):
                    break
            else:
                return True

    async def _binds(self, claim: Claimed, claimed_at: int, form: str) -> bool:
        holder, tail = await self._players.load(claim.player)
        if holder and form in likenesses(holder.name):
            return True
        return tail.seq < claim.seq and self._clock() < claimed_at + MINUTE
