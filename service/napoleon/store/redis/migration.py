"""Brings a store of an earlier format up to this one. Streams stay as they are, and views are built anew."""

from napoleon.eventlog.format import STORE_FORMAT

from .database import Database
from .keys import FORMAT_KEY, view_key


async def migrate(database: Database) -> None:
    """It can be repeated, and several nodes may do it at once."""
    if int(await database.call("GET", FORMAT_KEY) or 0) >= STORE_FORMAT:
        return
    # Readers' cursors point into the results, so these views of format 2 are carried over.
    for key in (view_key("results", part) for part in ("chunks", "late", "count")):
        await database.call_even_if_full("COPY", key, f"{key}@results")
    await database.call("UNLINK", "nap:{00}:rebuild", "nap:{00}:upgrade")
    await database.call_even_if_full("SET", FORMAT_KEY, STORE_FORMAT)
