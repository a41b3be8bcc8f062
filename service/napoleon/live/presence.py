"""Who is where, over all nodes: a game's spectators, the players of a shared game, those who are online."""

import time
from typing import Generic, TypeVar

import msgspec

from napoleon.runtime.ids import random_id
from napoleon.runtime.tasks import gather
from napoleon.store.redis.transient import Transient

from .signals import Signal

Part = TypeVar("Part")


class PresenceChanged(Signal, frozen=True):
    """A node has shared its part of a room. If the room is named after a stream, its listeners hear this."""

    name: str


class Presence(Generic[Part]):
    """Each node has its own part of a room, such as a count or a dict of players, and can read the others'.

    A part lapses unless its node renews it, so the players of a node that has died leave by themselves.
    """

    def __init__(self, transient: Transient, name: str, part_type: type[Part], lapse_seconds: int) -> None:
        self._signal = PresenceChanged(name).encode()
        self._transient = transient
        self._name = name
        self._decode = msgspec.json.Decoder(part_type).decode
        self._lapse_seconds = lapse_seconds
        self._node = random_id()
        self._own: dict[str, Part] = {}
        self._share_at: dict[str, float] = {}

    def set(self, room: str, part: Part) -> bool:
        """Says whether this node's part has changed. An empty or zero part leaves the room."""
        if (part or None) == self._own.get(room):
            return False
        if part:
            self._own[room] = part
        else:
            del self._own[room]
        self._share_at[room] = 0
        return True

    def changed_by(self, signal: bytes) -> bool:
        return signal == self._signal

    async def parts(self, room: str) -> list[Part]:
        """This node's as it is now, and the others' as they were last shared."""
        others = list(map(self._decode, await self._transient.others_present(room, self._name, self._node)))
        return [self._own[room], *others] if room in self._own else others

    async def share(self, room: str) -> None:
        part = self._own.get(room)
        encoded = msgspec.json.encode(part) if part else b""
        await self._transient.be_present(
            room, self._name, self._node, encoded, self._lapse_seconds, self._signal
        )
        if self._own.get(room) is not part:
            return  # It has changed meanwhile, and is still due.
        if part:
            self._share_at[room] = time.monotonic() + self._lapse_seconds / 3
        else:
            self._share_at.pop(room, None)

    async def share_due(self) -> None:
        """Call this every second. It shares the parts that have changed, and renews the rest in time."""
        now = time.monotonic()
        await gather([self.share(room) for room, at in self._share_at.items() if at <= now])
