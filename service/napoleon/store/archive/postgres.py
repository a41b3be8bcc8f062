"""The archive in PostgreSQL."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import asyncpg

from .driver import Row, SqlError

_CONNECTIONS = 4
_ANSWER_SECONDS = 3
_SCHEMA_LOCK = 0x6E61706F
# SQLSTATE classes: a refused login, no such database, no such schema, no such table or no right to it.
_LASTING = ("28", "3D", "3F", "42")
_SILENT = "it does not answer"


class Postgres:
    """Keeps its own few connections, because asyncpg's pool waits for a frozen server to take one back."""

    bytes_type = "BYTEA"

    def __init__(self, url: str, label: str) -> None:
        self._url = url
        self.label = label
        self._idle: list[asyncpg.Connection] = []
        self._free = asyncio.Semaphore(_CONNECTIONS)
        self._silent_until = 0.0
        """Until then calls fail at once, so that no queue of timeouts builds up."""

    def is_absent(self) -> bool:
        return False

    async def create(self, statements: Sequence[str]) -> None:
        # Two nodes that create one table at the same moment would collide, even with IF NOT EXISTS.
        async with self._connection() as connection:
            await connection.execute(";".join([f"SELECT pg_advisory_xact_lock({_SCHEMA_LOCK})", *statements]))

    async def fetch(self, statement: str, *parameters: object) -> Sequence[Row]:
        async with self._connection() as connection:
            rows: list[Row] = await connection.fetch(statement, *parameters)
            return rows

    async def write(self, statement: str, rows: Sequence[Row]) -> None:
        async with self._connection() as connection:
            await connection.executemany(statement, rows)

    async def close(self) -> None:
        while self._idle:
            self._idle.pop().terminate()

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[asyncpg.Connection]:
        async with self._free:
            if time.monotonic() < self._silent_until:
                raise SqlError(_SILENT, lasting=False)
            self._idle = [connection for connection in self._idle if not connection.is_closed()]
            connection = self._idle.pop() if self._idle else None
            try:
                async with asyncio.timeout(_ANSWER_SECONDS):
                    connection = connection or await asyncpg.connect(self._url)
                    yield connection
                self._idle.append(connection)
                connection = None
            except TimeoutError:
                self._silent_until = time.monotonic() + _ANSWER_SECONDS
                await self.close()
                raise SqlError(_SILENT, lasting=False) from None
            except ValueError:
                # Its text may quote any part of the URL.
                raise SqlError("its URL is not valid", lasting=True) from None
            except asyncpg.PostgresError as error:
                raise SqlError(str(error), lasting=(error.sqlstate or "").startswith(_LASTING)) from None
            except (OSError, asyncpg.InterfaceError, asyncpg.InternalClientError) as error:
                raise SqlError(str(error), lasting=False) from None
            finally:
                if connection:
                    connection.terminate()
