"""Sends long backlogs without taking the node's time or memory from those who play.

They are made one at a time, with addresses taking turns. The longest are kept for the next asker, and wait
while too much of the earlier ones is still unsent.
"""

import asyncio
from collections import OrderedDict
from time import monotonic

from napoleon.protocol.games import Event as WireEvent
from napoleon.runtime.fair_lock import FairLock
from napoleon.server.calls import Caller

from .backlog import GameStream, events_after
from .visibility import Visibility

_SHORT = 32
"""A stream's checkpoints reach back at least this many events, so a resume within them is cheap."""
_LONG = 500
_MOST_KEPT, _MOST_UNSENT = 40_000, 300_000
"""Both count events. One takes about 300 bytes when kept, and up to 100 in a frame."""
_READING_SECONDS = 10
"""After this, a peer that has not read its backlog is dropped if another needs the room."""
_ROOM_CHECK_SECONDS = 0.05
_REST_SECONDS_AN_EVENT = 1e-6
"""The rest before a long reply. It outlasts the encoding, so a move waits behind one reply at most."""


class BacklogQueue:
    def __init__(self) -> None:
        self.lock = FairLock()
        """For anything that folds a whole game to answer one request."""
        self._long_lock = FairLock()
        self._kept: OrderedDict[tuple[str, Visibility], list[WireEvent]] = OrderedDict()
        self._unsent: dict[Caller, tuple[float, int]] = {}
        """When each peer was sent a long backlog, and its length. Oldest first."""

    async def events_after(
        self, caller: Caller, stream: GameStream, after: int, after_at: int | None, visibility: Visibility
    ) -> list[WireEvent] | None:
        """As `backlog.events_after`. Send them without awaiting anything first."""
        length = stream.revision.seq
        if length - after < _SHORT:
            return await events_after(stream, after, after_at, visibility)
        if length < _LONG:
            async with self.lock.held_for(caller.address):
                return await events_after(stream, after, after_at, visibility) if caller.open else None
        async with self._long_lock.held_for(caller.address):
            if caller.open:
                await asyncio.sleep((length - after) * _REST_SECONDS_AN_EVENT)
                await self._wait_for_room()
            events = await self._whole(stream, visibility) if caller.open else None
            if not events or after > len(events) or (after and after_at not in (None, events[after - 1].at)):
                return None
            since, earlier = self._unsent.get(caller, (monotonic(), 0))
            self._unsent[caller] = since, earlier + len(events) - after
            return events[after:]

    async def forget_sent(self) -> None:
        self._unsent = {peer: entry for peer, entry in self._unsent.items() if peer.has_unsent}

    async def _whole(self, stream: GameStream, visibility: Visibility) -> list[WireEvent] | None:
        key = stream.id, visibility
        events = self._kept.pop(key, [])
        newer = await events_after(stream, len(events), events[-1].at, visibility) if events else None
        if newer is None:
            events, newer = [], await events_after(stream, 0, None, visibility)
        if newer is None:
            return None
        self._kept[key] = events = events + newer
        while sum(map(len, self._kept.values())) > _MOST_KEPT:
            self._kept.popitem(last=False)
        return events

    async def _wait_for_room(self) -> None:
        await self.forget_sent()
        while sum(length for _, length in self._unsent.values()) > _MOST_UNSENT:
            oldest, (since, _) = next(iter(self._unsent.items()))
            if monotonic() - since > _READING_SECONDS:
                oldest.drop("slow")
            else:
                await asyncio.sleep(_ROOM_CHECK_SECONDS)
            await self.forget_sent()
