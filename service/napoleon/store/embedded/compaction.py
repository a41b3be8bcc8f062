"""Rewrites the embedded Redis's append-only file, which holds all that was ever written, erased names too.

A rewrite needs room for a second copy of the data. Redis would begin one without looking, so its own are off.
"""

import asyncio
import logging
import secrets
import shutil
from contextlib import suppress
from time import monotonic

from redis.exceptions import ResponseError

from napoleon.store.redis.database import Database
from napoleon.store.redis.keys import PURGE_KEY
from napoleon.store.redis.lease import REPLACE_IF

from .server import ROOM_TO_KEEP

log = logging.getLogger(__name__)

POLL_SECONDS = 3
_LEAST_SIZE = 64 << 20
"""A smaller file is not rewritten just for having doubled."""
_REST = 10
"""After a rewrite, none begins for this many times as long as it took."""
_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 60, 3600
_REMINDER_SECONDS = 3600
_COMMAND_BYTES = 4
"""What a byte of memory may take when written as commands. Ordinary games take about two."""


class Compaction:
    """Does nothing for an external Redis, whose files are left to its host."""

    def __init__(self, database: Database, *, embedded: bool) -> None:
        self.pending: str | None = None
        """What waits for a rewrite, as last seen."""
        self.missing_bytes = 0
        """How much more room that rewrite needs."""
        self._database = database
        self._embedded = embedded
        self._running = asyncio.Lock()
        self._rests_until = self._reminds_at = 0.0
        self._retry_seconds = _FIRST_RETRY_SECONDS

    async def request_purge(self) -> None:
        """Asks for a rewrite. The request is kept in Redis, so it outlives a crash."""
        if self._embedded:
            await self._database.call("SET", PURGE_KEY, secrets.token_hex(8))

    async def run_if_due(self) -> str | None:
        """Rewrites after a deletion, or if the file has doubled. Tells the host what is still pending."""
        async with self._running:
            mark = await self._inspect()
            if self.pending and monotonic() >= self._rests_until and await self._rewrite():
                if mark:
                    await self._database.run(REPLACE_IF, [PURGE_KEY], mark, "")
                await self._inspect()
            return self._report()

    async def report(self) -> str | None:
        """What is pending, in words for the host."""
        await self._inspect()
        return self._report()

    async def run(self) -> None:
        """Rewrites now. Call it when the data has shrunk, or each start would replay what was archived."""
        if self._embedded:
            async with self._running:
                self.pending = "holds more than the data needs"
                self.missing_bytes = await self._missing_bytes()
                await self._rewrite()

    async def _inspect(self) -> bytes | None:
        """Gives the mark of the latest deletion that is still in the file."""
        if not self._embedded:
            return None
        mark: bytes | None = await self._database.call("GET", PURGE_KEY)
        info = await self._database.info(None, "persistence")
        doubled = int(info["aof_current_size"]) >= max(_LEAST_SIZE, 2 * int(info["aof_base_size"]))
        busy = info["aof_rewrite_in_progress"] == "1"
        self.pending = "holds a deleted name" if mark else "has doubled" if doubled and not busy else None
        self.missing_bytes = await self._missing_bytes() if self.pending and not busy else 0
        if not self.pending:
            self._reminds_at = 0
        return mark

    async def _missing_bytes(self) -> int:
        _, folder = await self._database.ask(None, "CONFIG", "GET", "dir")
        _, snapshot = await self._database.ask(None, "CONFIG", "GET", "aof-use-rdb-preamble")
        memory = int((await self._database.info(None, "memory"))["used_memory"])
        present = int((await self._database.info(None, "persistence"))["aof_current_size"])
        size = min(present, memory if snapshot == b"yes" else memory * _COMMAND_BYTES)
        return max(0, size + ROOM_TO_KEEP - shutil.disk_usage(folder).free)

    async def _rewrite(self) -> bool:
        if self.missing_bytes:
            if monotonic() >= self._reminds_at:
                self._reminds_at = monotonic() + _REMINDER_SECONDS
                log.warning(self._report(), extra={"missing_bytes": self.missing_bytes})
            return False
        began = monotonic()
        await self._wait_for_rewrite()
        with suppress(ResponseError):  # Another has just begun, or there is no memory for one.
            await self._database.ask(None, "BGREWRITEAOF")
        if not await self._wait_for_rewrite():
            log.warning(
                f"Redis's append-only file still {self.pending}: a rewrite failed, and redis.log says why",
                extra={"retry_seconds": self._retry_seconds},
            )
            self._rests_until = monotonic() + self._retry_seconds
            self._retry_seconds = min(2 * self._retry_seconds, _LAST_RETRY_SECONDS)
            return False
        log.info("Redis's append-only file was rewritten")
        self._rests_until = monotonic() + _REST * (monotonic() - began)
        self.pending, self._retry_seconds = None, _FIRST_RETRY_SECONDS
        return True

    async def _wait_for_rewrite(self) -> bool:
        """Waits until no rewrite is under way, and says whether the last one succeeded."""
        while True:
            info = await self._database.info(None, "persistence")
            if "1" not in (info["aof_rewrite_in_progress"], info["aof_rewrite_scheduled"]):
                return info["aof_last_bgrewrite_status"] == "ok"
            await asyncio.sleep(0.05)

    def _report(self) -> str | None:
        if self.pending is None:
            return None
        megabytes = (self.missing_bytes >> 20) + 1
        when = f"once {megabytes} MB more are free on its disk" if self.missing_bytes else "later"
        return f"Redis's append-only file {self.pending}; the server will rewrite it {when}"
