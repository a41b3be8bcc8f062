"""Lets one node at a time do a job. It only spares work: two at once must do no harm."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from napoleon.runtime.tasks import Tasks

from .database import Database
from .errors import Unavailable
from .keys import temp_key
from .scripts import Script

REPLACE_IF = Script(__file__, "replace_if")


class Lease:
    def __init__(self, database: Database, name: str, seconds: float) -> None:
        self._database = database
        self._key = temp_key("lease", name)
        self._holder = secrets.token_hex(8)
        self._seconds = seconds

    async def take(self) -> bool:
        """It is then held for `seconds`."""
        return bool(await self._set("NX"))

    @asynccontextmanager
    async def kept(self, *, release: bool = True) -> AsyncIterator[None]:
        """Renews a lease that has been taken. Unless it is released at the end, it runs out by itself."""
        renewals = Tasks()
        renewals.every(self._seconds / 4, self._set)
        try:
            yield
        finally:
            await renewals.close()
            if release:
                with suppress(Unavailable, TimeoutError):
                    async with asyncio.timeout(0.5):  # A Redis that hangs must not delay a node's stop.
                        await self._database.run(REPLACE_IF, [self._key], self._holder, "")

    async def _set(self, *options: str) -> object:
        life = int(self._seconds * 1000)
        return await self._database.call_even_if_full("SET", self._key, self._holder, "PX", life, *options)
