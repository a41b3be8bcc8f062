"""The archive in PostgreSQL."""

import asyncio
import os
import ssl
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import asyncpg

from .driver import Row, SqlError
from .postgres_url import read_url

_CONNECTIONS = 4
_ANSWER_SECONDS = 3
_SCHEMA_LOCK = 0x6E61706F
# SQLSTATE classes: a refused login, no such database, no such schema, no such table or no right to it.
_LASTING = ("28", "3D", "3F", "42")
_HOST_FAILURES = (OSError, asyncpg.CannotConnectNowError, asyncpg.TargetServerAttributeNotMatched)
_SILENT = "it does not answer"


def _ignore_closed_home() -> None:
    """asyncpg looks for certificates in the home folder, and fails if it may not, as under ProtectHome."""
    if not os.access(os.path.expanduser("~"), os.X_OK):
        os.environ["HOME"] = os.devnull


class Postgres:
    """Keeps its own few connections, because asyncpg's pool waits for a frozen server to take one back."""

    bytes_type = "BYTEA"

    def __init__(self, url: str, label: str) -> None:
        _ignore_closed_home()
        self._urls, self._connect_seconds = read_url(url)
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

    async def _connect(self) -> asyncpg.Connection:
        """Tries each host in turn. asyncpg would spend all the time on a silent one."""
        seconds = self._connect_seconds or _ANSWER_SECONDS
        for url in self._urls:
            try:
                # Behind a pooler, a statement's name would meet another client's.
                connection = await asyncpg.connect(url, timeout=seconds, statement_cache_size=0)
            except _HOST_FAILURES as error:
                failure = error
            else:
                # The host that answered is tried first from now on.
                self._urls = sorted(self._urls, key=url.__ne__)
                return connection
        raise failure

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[asyncpg.Connection]:
        async with self._free:
            if time.monotonic() < self._silent_until:
                raise SqlError(_SILENT, lasting=False)
            self._idle = [connection for connection in self._idle if not connection.is_closed()]
            connection = self._idle.pop() if self._idle else None
            try:
                connection = connection or await self._connect()
                async with asyncio.timeout(_ANSWER_SECONDS):
                    yield connection
                self._idle.append(connection)
                connection = None
            except TimeoutError:
                self._silent_until = time.monotonic() + _ANSWER_SECONDS
                await self.close()
                raise SqlError(_SILENT, lasting=False) from None
            except (asyncpg.ClientConfigurationError, ssl.SSLCertVerificationError) as error:
                raise SqlError(" ".join(str(error).split()), lasting=True) from None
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
