"""The players who wait for a match, on all nodes. A player has one entry, however many tabs they have."""

from typing import NamedTuple

from msgspec import Struct, msgpack

from napoleon.features.compete.ratings.model import Skill
from napoleon.rules import VARIANTS
from napoleon.runtime.clock import MINUTE, SECOND
from napoleon.store.redis.scripts import Script
from napoleon.store.redis.transient import Transient

_SEEK, _LEAVE = Script(__file__, "queue_seek"), Script(__file__, "queue_leave")
_OWNER, _PARTS = "matches", ("entries", "lapses", "waiting")
_TICKET_MS = 3 * SECOND
"""A ticket lapses unless it is renewed, so the players of a node that has died are soon paired no more."""
_PAIRING_MS = 10 * MINUTE
"""Longer than a match, so that nobody is in two."""
_POOLS = (None, *VARIANTS)
_POOL_WIDTH, _WIDEST_REACH = 1_000_000, 10_000
"""All pools lie in one sorted set, too far apart for any reach."""


class Ticket(Struct, frozen=True):
    player: str
    skill: Skill
    bot: bool = False
    variant: str | None = None
    listed: bool = True


class Offer(Struct, frozen=True):
    """The race that a pairing will be. Its deal and line are secret."""

    race: str
    variant: str
    deal: str
    line: tuple[str, ...]
    at: int


class Pairing(NamedTuple):
    """All that is needed to create the race, so any node can, if the one that made the pairing dies."""

    offer: Offer
    tickets: tuple[Ticket, ...]


def reach(waited_ms: int) -> int:
    """The widest gap in rating that a player accepts. It is over 2,500 before a house bot comes."""
    return min(_WIDEST_REACH, round(100 * 1.5 ** min(waited_ms / SECOND, 60)))


def _place(ticket: Ticket, variant: str | None) -> int:
    return (2 * _POOLS.index(variant) + ticket.bot) * _POOL_WIDTH + ticket.skill.value


class Queue:
    def __init__(self, transient: Transient) -> None:
        self._transient = transient

    async def seek(
        self, ticket: Ticket, waited_ms: int, offer: Offer | None, house_bot: Ticket | None = None
    ) -> Pairing | None:
        """Call it every second. Gives a pairing that another has made, or one made with this offer.

        One who will play any game is found by one who has chosen, since that one's offer suits both.
        """
        entry = ticket.player, msgpack.encode(ticket), _place(ticket, ticket.variant), reach(waited_ms)
        optional = (msgpack.encode(part) if part else b"" for part in (offer, house_bot))
        places = {_place(ticket, variant) for variant in (ticket.variant, None)}
        reply = await self._transient.run(
            _SEEK, _OWNER, _PARTS, *entry, _TICKET_MS, _PAIRING_MS, *optional, *places
        )
        return await self._pairing(reply)

    async def leave(self, player: str, over: Offer | None = None) -> Pairing | None:
        """Gives the player's pairing if it is too late, unless that is the one which is `over`."""
        reply = await self._transient.run(
            _LEAVE, _OWNER, _PARTS, player, msgpack.encode(over) if over else b""
        )
        return await self._pairing(reply)

    async def _pairing(self, reply: list[bytes] | None) -> Pairing | None:
        if not reply:
            return None
        # A failover must not undo a pairing whose race exists.
        await self._transient.confirm(_OWNER, _PARTS[0])
        tickets = tuple(msgpack.decode(ticket, type=Ticket) for ticket in reply[1:])
        return Pairing(msgpack.decode(reply[0], type=Offer), tickets)
