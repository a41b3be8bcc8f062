"""When each player was last connected to any node, so that a race need not wait for one who has gone."""

from napoleon.runtime.clock import MINUTE, SECOND
from napoleon.server.core import Core
from napoleon.store.redis.transient import LastSeen

ABSENCE_MS = 2 * MINUTE
_RENEWAL_MS = 15 * SECOND


class Attendance:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._last_seen = LastSeen(core.database, "players")
        self._connected: set[str] = set()
        self._shared_at = self._renewed_at = 0

    async def share(self) -> None:
        """Call this every second. It writes for those who came or went, and now and then for all."""
        now, connected = self._core.clock(), self._connected_here()
        renew = now >= self._renewed_at + _RENEWAL_MS
        times = dict.fromkeys(self._connected - connected, self._shared_at)
        times |= dict.fromkeys(connected if renew else connected - self._connected, now)
        if times:
            await self._last_seen.note(times, forget_before=now - ABSENCE_MS)
        self._connected, self._shared_at = connected, now
        if renew:
            self._renewed_at = now

    async def any_present(self, player_ids: list[str]) -> bool:
        """Whether one of these has had a connection in the last `ABSENCE_MS`."""
        if not self._connected_here().isdisjoint(player_ids):
            return True
        return await self._last_seen.latest(player_ids) > self._core.clock() - ABSENCE_MS

    def _connected_here(self) -> set[str]:
        return {session.identity.id for session in self._core.sessions if session.identity}
