"""Deleting the projections, and the mark that lets a node finish a rebuild that was interrupted."""

import asyncio
import contextlib
import secrets
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable

from napoleon.runtime.tasks import Tasks

from .database import Database
from .errors import Unavailable
from .inventory import all_keys
from .keys import RESULTS
from .scripts import Script

_DELETE_IF = Script("delete_if")
MARK_KEY = "nap:{00}:rebuild"
# A mark of its own, because a node of format 1 would clear the other after filling only the views it knows.
UPGRADE_KEY = "nap:{00}:upgrade"
LEASE_KEY = "nap:{00}:temp:rebuild:lease"
_LEASE_SECONDS = 10
# Made together, so a scan may see just one. Left behind, the first would keep the second from coming back.
_INSEPARABLE = {part: pair for pair in (("games", "order"), ("items", "terms")) for part in pair}


class Rebuilding:
    """The mark says that projections may be missing. The lease says that somebody is seeing to it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def projections(self) -> list[set[str]]:
        """The keys of every projection that a rebuild deletes, grouped by owner."""
        groups: dict[str, set[str]] = defaultdict(set)
        for key in await all_keys(self._database, "view:*"):
            owner, _, part = key.rpartition(":")
            groups[owner].update(f"{owner}:{each}" for each in _INSEPARABLE.get(part, [part]))
        # The results only ever grow, and deleting them would send every reader back to the beginning.
        return [keys for owner, keys in groups.items() if not owner.endswith(f":view:{RESULTS}")]

    async def delete(self, keys: Iterable[str]) -> None:
        await self._database.call("UNLINK", *keys)

    async def begin(self) -> bytes:
        mark = secrets.token_hex(8).encode()
        await self._renew(mark)
        await self._database.call("SET", MARK_KEY, mark)
        return mark

    async def request(self) -> None:
        """Has some node project every stream, so that a new release's views hold the older data too."""
        await self._database.call_even_if_full("SET", UPGRADE_KEY, secrets.token_hex(8))

    async def unfinished(self) -> bytes | None:
        marks: list[bytes | None] = await self._database.call("MGET", MARK_KEY, UPGRADE_KEY)
        return next(filter(None, marks), None)

    async def take_over(self) -> bytes | None:
        """The mark of a rebuild that nobody is working on, which is now the caller's to finish."""
        mark = await self.unfinished()
        if mark and await self._database.call("SET", LEASE_KEY, mark, "NX", "EX", _LEASE_SECONDS):
            return mark
        return None

    @contextlib.asynccontextmanager
    async def working_on(self, mark: bytes) -> AsyncIterator[None]:
        """Clears the mark if the work ends well, unless a later rebuild has set its own."""
        heartbeat = Tasks()
        heartbeat.every(_LEASE_SECONDS / 4, lambda: self._renew(mark))
        try:
            yield
            for key in (MARK_KEY, UPGRADE_KEY):
                await self._database.run(_DELETE_IF, [key], mark)
        finally:
            await heartbeat.close()
            with contextlib.suppress(Unavailable, TimeoutError):
                async with asyncio.timeout(0.5):  # It runs out by itself, so it must not delay a stop.
                    await self._database.run(_DELETE_IF, [LEASE_KEY], mark)

    async def _renew(self, mark: bytes) -> None:
        await self._database.call("SET", LEASE_KEY, mark, "EX", _LEASE_SECONDS)
