"""The archive's SQL: a row for each stream, and one that names the store to which they belong."""

import re
import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path

from napoleon.runtime.errors import StartupError

from .driver import Driver
from .sqlite import Sqlite

_SQLITE = "sqlite:///"
_POSTGRES = re.compile(r"postgres(?:ql)?://(?:[^/?#@]*@)?(?P<place>[^/?#@]*(?:/[^?#@]*)?)(?:\?[^#@]*)?")
_PUT = """
    INSERT INTO napoleon_streams (name, version, entries) VALUES ($1, $2, $3)
    ON CONFLICT (name) DO UPDATE SET version = excluded.version, entries = excluded.entries
    WHERE napoleon_streams.version = $4
"""


def sqlite_url(path: Path) -> str:
    return f"{_SQLITE}{path}"


def driver_for(url: str) -> Driver:
    """Connects to nothing yet."""
    if url.startswith(_SQLITE) and url != _SQLITE:
        return Sqlite(Path(url.removeprefix(_SQLITE)).expanduser().absolute())
    if match := _POSTGRES.fullmatch(url):
        # Imported only here, since a node without PostgreSQL should not pay for it.
        from .postgres import Postgres

        return Postgres(url, f"PostgreSQL at {match['place']}")
    raise StartupError(
        "--archive-url must look like sqlite:////absolute/file or postgresql://USER:PASSWORD@HOST/DATABASE, "
        "with special characters in the password percent-encoded"
    )


class Table:
    """Every method raises `SqlError` if the database fails."""

    def __init__(self, driver: Driver) -> None:
        self.driver = driver

    async def create(self) -> None:
        await self.driver.create(
            [
                "CREATE TABLE IF NOT EXISTS napoleon_owner (one INTEGER PRIMARY KEY, store TEXT NOT NULL)",
                "CREATE TABLE IF NOT EXISTS napoleon_streams (name TEXT PRIMARY KEY, "
                f"version BIGINT NOT NULL, entries {self.driver.bytes_type} NOT NULL)",
            ]
        )

    async def owner(self) -> str | None:
        rows = await self.driver.fetch("SELECT store FROM napoleon_owner")
        return str(rows[0][0]) if rows else None

    async def claim(self, store: str) -> None:
        """Does nothing if the archive has an owner."""
        await self.driver.write("INSERT INTO napoleon_owner VALUES (1, $1) ON CONFLICT DO NOTHING", [[store]])

    async def get(self, name: str) -> bytes | None:
        rows = await self.driver.fetch("SELECT entries FROM napoleon_streams WHERE name = $1", name)
        return rows[0][0] if rows else None

    async def versions(self, names: Sequence[str]) -> dict[str, int]:
        """A row's version is a random number that changes with each write; 0 if there is no row."""
        places = ", ".join(f"${number}" for number in range(1, len(names) + 1))
        statement = f"SELECT name, version FROM napoleon_streams WHERE name IN ({places})"
        rows = await self.driver.fetch(statement, *names) if names else ()
        return dict.fromkeys(names, 0) | {row[0]: row[1] for row in rows}

    async def put(self, packed: Mapping[str, bytes], versions: Mapping[str, int]) -> list[str]:
        """Writes the rows that still have these versions, and gives their names."""
        # In order, so that two writers cannot deadlock.
        names, version = sorted(packed), 1 + secrets.randbits(62)
        if names:
            await self.driver.write(_PUT, [(name, version, packed[name], versions[name]) for name in names])
        return [name for name, found in (await self.versions(names)).items() if found == version]
