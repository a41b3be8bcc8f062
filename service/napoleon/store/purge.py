"""Gets erased data out of the embedded Redis's append-only file, which holds all that was ever written."""

import asyncio
import logging
import secrets
from time import monotonic

from .capacity import compact_log
from .database import Database
from .keys import PURGE_KEY
from .scripts import Script

log = logging.getLogger(__name__)

_DELETE_IF = Script("delete_if")
_REST = 10
"""After a rewrite, none begins for this many times as long as it took."""
_SECONDS_AFTER_FAILURE = 60


class Purge:
    """The wish for one is kept in Redis, so it outlives a crash. An external Redis is left to its host."""

    def __init__(self, database: Database, *, embedded: bool) -> None:
        self._database = database
        self._embedded = embedded
        self._running = asyncio.Lock()
        self._rests_until = 0.0

    async def request(self) -> None:
        if self._embedded:
            await self._database.call("SET", PURGE_KEY, secrets.token_hex(8))

    async def run_if_due(self) -> bool:
        """False if one is still owed."""
        async with self._running:
            mark = await self._database.call("GET", PURGE_KEY) if self._embedded else None
            if mark is None or (began := monotonic()) < self._rests_until:
                return mark is None
            if not await compact_log(self._database):
                log.warning("the append-only file was not rewritten, so it still holds a deleted name")
                self._rests_until = monotonic() + _SECONDS_AFTER_FAILURE
                return False
            self._rests_until = monotonic() + _REST * (monotonic() - began)
            await self._database.run(_DELETE_IF, [PURGE_KEY], mark)
            return True
