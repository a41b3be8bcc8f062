"""How the nightly backups stand. The node that makes one writes this, and every node reads it."""

import msgspec

from napoleon.runtime.clock import DAY

from .redis.database import Database
from .redis.keys import temp_key

_KEY = temp_key("backup", "status")


class BackupStatus(msgspec.Struct, frozen=True):
    tried_at: int = 0
    problem: str | None = None
    """Why the last try failed."""
    succeeded_at: int = 0
    size: int = 0


async def read_status(database: Database) -> BackupStatus:
    stored = await database.call("GET", _KEY)
    return msgspec.json.decode(stored, type=BackupStatus) if stored else BackupStatus()


async def write_status(database: Database, status: BackupStatus) -> None:
    await database.call_even_if_full("SET", _KEY, msgspec.json.encode(status), "PX", 90 * DAY)
