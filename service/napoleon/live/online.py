"""Which players have a socket open on any node, and when the others last had one."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from time import monotonic
from zlib import crc32

from napoleon.runtime.clock import MINUTE, SECOND, Clock
from napoleon.runtime.tasks import gather
from napoleon.store.redis.transient import Transient

from .hub import Viewer
from .presence import Presence

_MEMORY_MS = 3 * MINUTE
_RENEWAL_MS = 15 * SECOND
_RECOVERY_SECONDS = 3
_ROOMS = [f"online:{number}" for number in range(32)]
"""Players are spread over several rooms, so that one who comes or goes rewrites only a small part."""


def _room(player: str) -> str:
    return _ROOMS[crc32(player.encode()) % len(_ROOMS)]


class Online:
    """A node's part gives a time for each player: when they left, or a little ahead while they are here."""

    def __init__(self, transient: Transient, clock: Clock, viewers: Collection[Viewer]) -> None:
        self._presence = Presence(transient, "online", dict[str, int], _MEMORY_MS // SECOND)
        self._clock = clock
        self._viewers = viewers
        self._here: set[str] = set()
        self._times: defaultdict[str, dict[str, int]] = defaultdict(dict)
        self._looked_at = self._renewed_at = 0
        self._shared_at, self._doubt_until = clock(), 0.0

    @property
    def in_doubt(self) -> bool:
        """After an outage or a step of the clock, other nodes' players seem absent for a moment."""
        return self._clock() - self._shared_at > 3 * _RENEWAL_MS or monotonic() < self._doubt_until

    async def players(self) -> set[str]:
        """All who are online. Those of a node that has died stay for up to half a minute."""
        return await self._seen_after(self._clock(), _ROOMS)

    async def absent(self, players: Collection[str], ms: int) -> set[str]:
        """Those of the players who have had no socket open in the last `ms`, which is at most two minutes."""
        return set(players) - await self._seen_after(self._clock() - ms, set(map(_room, players)))

    async def share(self) -> None:
        """Call this every second."""
        now, here = self._clock(), self._connected()
        renew = abs(now - self._renewed_at) >= _RENEWAL_MS
        for player in self._here - here:
            self._times[_room(player)][player] = self._looked_at
        for player in here if renew else here - self._here:
            self._times[_room(player)][player] = now + 2 * _RENEWAL_MS
        for room in self._times if renew else set(map(_room, here ^ self._here)):
            self._times[room] = {id_: at for id_, at in self._times[room].items() if at > now - _MEMORY_MS}
            self._presence.set(room, self._times[room].copy())
        self._here, self._looked_at = here, now
        if renew:
            self._renewed_at = now
        await self._presence.share_due()
        if now - self._shared_at > 3 * _RENEWAL_MS:
            self._doubt_until = monotonic() + _RECOVERY_SECONDS
        self._shared_at = now

    async def _seen_after(self, time: int, rooms: Iterable[str]) -> set[str]:
        parts = (part for room in await gather(map(self._presence.parts, rooms)) for part in room)
        return self._connected() | {player for part in parts for player, at in part.items() if at > time}

    def _connected(self) -> set[str]:
        return {player for viewer in self._viewers if (player := viewer.player)}
