"""Keeps a stream's last step out of sight until a replica has it.

The append marks such a step with a consumer group, named `SEQ?ID` for the seq before it and the primary's
replication id. Being part of the stream's key, the mark moves and ends with it. Only a stream's last step can
be unconfirmed, since no writer can append after a step that it has not been shown.
"""

import asyncio
from contextlib import suppress

from napoleon.runtime.tasks import Tasks
from napoleon.store.redis.database import Database
from napoleon.store.redis.endpoint import Argument
from napoleon.store.redis.errors import Unavailable
from napoleon.store.redis.pipe import Reply
from napoleon.store.redis.scripts import Script

_UNCONFIRMED, _CONFIRM = Script(__file__, "unconfirmed"), Script(__file__, "confirm")
_READER_SECONDS = 0.1
"""Ample for a healthy replica. A reader then goes on without the step."""


def unmark(database: Database, key: str, after: Argument, *announcement: Argument) -> Reply:
    return database.send_unconfirmed(key, ("EVALSHA", _CONFIRM.sha, 1, key, after, *announcement))


async def confirm_last_step(database: Database, key: str) -> None:
    """Raises `Unavailable` unless reads will from now on show all that the stream holds at present."""
    if database.replicated and (after := await _in_doubt_after(database, key)) is not None:
        await database.confirm(key)
        await unmark(database, key, after)


async def last_confirmed(database: Database, tasks: Tasks, key: str) -> int | None:
    """The last seq that a reader may be shown, or None for all that it has read."""
    if (after := await _in_doubt_after(database, key)) is None:
        return None
    confirmed = asyncio.Event()

    async def confirm() -> None:
        with suppress(Unavailable):
            await database.confirm(key)
            confirmed.set()
            await unmark(database, key, after)

    await asyncio.wait([tasks.spawn(confirm())], timeout=_READER_SECONDS)
    return None if confirmed.is_set() else after


async def _in_doubt_after(database: Database, key: str) -> int | None:
    if (mark := await database.run(_UNCONFIRMED, [key])) is None:
        return None
    after, _, primary = mark.decode().partition("?")
    if primary != database.replicas_for(key).promoted_from:
        return int(after)
    # The step has outlasted a failover, so a replica had it, and it may well have been acknowledged.
    with suppress(Unavailable):
        await unmark(database, key, after)
    return None
