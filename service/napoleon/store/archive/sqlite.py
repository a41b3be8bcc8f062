"""The archive in a file. Its calls block, so they run in threads."""

import asyncio
import os
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from .driver import Row, SqlError

T = TypeVar("T")

_BUSY_SECONDS = 3
# A game is about half of a default page, so those would stay half empty.
_PAGE_BYTES = 16384
_LASTING = ("no such table", "not a database", "unable to open")


def _named(parameters: Row) -> dict[str, object]:
    return {str(number): value for number, value in enumerate(parameters, 1)}


class _Connection:
    """One connection with a thread of its own."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._thread = ThreadPoolExecutor(1, "archive")
        self._open: tuple[sqlite3.Connection, int] | None = None

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(self._run, work))

    async def close(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self._disconnect))
        self._thread.shutdown(wait=False)

    def _run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            with self._connect() as connection:
                return work(connection)
        except OSError as error:
            self._disconnect()
            raise SqlError(error.strerror or str(error), lasting=True) from None
        except sqlite3.Error as error:
            self._disconnect()
            raise SqlError(str(error), lasting=any(phrase in str(error) for phrase in _LASTING)) from None

    def _connect(self) -> sqlite3.Connection:
        # SQLite would go on writing to a file that has been deleted or replaced.
        inode = self._path.stat().st_ino
        if self._open is None or self._open[1] != inode:
            self._disconnect()
            connection = sqlite3.connect(f"{self._path.as_uri()}?mode=rw", timeout=_BUSY_SECONDS, uri=True)
            self._open = connection, inode
            # On macOS, only `fullfsync` empties the drive's cache, as Redis's own syncs do.
            connection.executescript(
                "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON"
            )
        return self._open[0]

    def _disconnect(self) -> None:
        if self._open:
            self._open[0].close()
            self._open = None


class Sqlite:
    bytes_type = "BLOB"

    def __init__(self, path: Path) -> None:
        self._path = path
        self.label = str(path)
        # Two, so that no reader waits while a write is synced.
        self._reader, self._writer = _Connection(path), _Connection(path)

    def is_absent(self) -> bool:
        return not os.path.lexists(self._path) and os.access(self._path.parent, os.W_OK | os.X_OK)

    async def create(self, statements: Sequence[str]) -> None:
        try:
            # Closing a file drops the locks that this process holds on it, so one that exists is not opened.
            os.close(os.open(self._path, os.O_CREAT | os.O_EXCL, 0o600))
        except FileExistsError:
            pass
        except OSError as error:
            raise SqlError(error.strerror or str(error), lasting=True) from None
        script = ";".join([f"PRAGMA page_size = {_PAGE_BYTES}", "PRAGMA journal_mode = WAL", *statements])
        await self._writer.run(lambda connection: connection.executescript(script).close())

    async def fetch(self, statement: str, *parameters: object) -> Sequence[Row]:
        return await self._reader.run(lambda c: c.execute(statement, _named(parameters)).fetchall())

    async def write(self, statement: str, rows: Sequence[Row]) -> None:
        await self._writer.run(lambda c: c.executemany(statement, map(_named, rows)).close())

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()
