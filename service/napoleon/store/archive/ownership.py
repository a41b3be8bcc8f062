"""Ties a store to one archive, so that neither is ever used with a stranger."""

import logging
import secrets
from contextlib import suppress

from napoleon.runtime.errors import StartupError
from napoleon.store.redis.database import Database
from napoleon.store.redis.errors import Unavailable
from napoleon.store.redis.keys import ARCHIVE_KEY

from .driver import SqlError
from .table import Table

log = logging.getLogger(__name__)

NO_URL = "this store keeps old games in an archive; give its --archive-url"


class WrongArchive(StartupError):
    pass


class Ownership:
    """Redis has a hash with the fields `store`, `bound` and `seen:LABEL`; see docs/storage.md."""

    def __init__(self, database: Database, table: Table | None) -> None:
        self._database = database
        self._table = table

    async def is_bound(self) -> bool:
        return await self._field("bound") is not None

    async def check_at_start(self) -> None:
        """Raises `WrongArchive`, unless the archive is the store's, is nobody's yet, or is merely down."""
        table, bound = self._table, await self.is_bound()
        if table is None:
            if bound:
                raise WrongArchive(NO_URL)
            return
        label = table.driver.label
        try:
            if not bound:
                if table.driver.is_absent():
                    return
                await table.create()
            await self.verify(table, bound=bound)
        except SqlError as error:
            if error.lasting or not await self._field(f"seen:{label}"):
                advice = f"; {NO_URL}" if bound else ""
                raise WrongArchive(f"cannot use the archive ({label}): {error}{advice}") from None
            log.warning("starting while the archive is down", extra={"archive": label, "cause": str(error)})
        else:
            with suppress(Unavailable):
                await self._set(f"seen:{label}", "1")

    async def bind(self, table: Table) -> None:
        """Ties the two together; call it before each write. A crash between its steps does no harm."""
        if await self.is_bound():
            await self.verify(table, bound=True)
            return
        await table.create()
        await self._set("store", secrets.token_hex(16))
        await table.claim(await self._field("store") or "")
        await self.verify(table, bound=True)
        await self._set(f"seen:{table.driver.label}", "1")
        await self._set("bound", "1")

    async def verify(self, table: Table, *, bound: bool) -> None:
        owner = await table.owner()
        if owner is None and bound:
            raise SqlError("it is empty", lasting=True)
        if owner is not None and owner != await self._field("store"):
            raise SqlError("it belongs to another Redis or data folder", lasting=True)

    async def _field(self, name: str) -> str | None:
        value = await self._database.call("HGET", ARCHIVE_KEY, name)
        return None if value is None else str(value.decode())

    async def _set(self, name: str, value: str) -> None:
        await self._database.call_even_if_full("HSETNX", ARCHIVE_KEY, name, value)
