"""Catches a node in the middle of archiving or waking a stream, with a lock in PostgreSQL."""

import asyncio
from contextlib import asynccontextmanager

import asyncpg

from tests.support.waiting import eventually

# The lock that holds up each kind of work, and how the statement that waits for it begins.
ARCHIVING = "SHARE", "%INSERT INTO napoleon_streams%"
WAKING = "ACCESS EXCLUSIVE", "SELECT entries%"
_WAITING = "SELECT application_name FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE $1"
_TRY_SECONDS = 0.5


@asynccontextmanager
async def holding_up(postgres, work):
    """Gives the number of a node that is held up, which is its `application_name`, and a way to let it go."""
    mode, statement = work
    # Two connections, because a transaction sees the server's activity as it first found it.
    locker, watcher = await asyncpg.connect(postgres.url), await asyncpg.connect(postgres.url)

    async def catch():
        await locker.execute(f"BEGIN; LOCK TABLE napoleon_streams IN {mode} MODE")
        give_up = asyncio.get_running_loop().time() + _TRY_SECONDS
        while asyncio.get_running_loop().time() < give_up:
            if name := await watcher.fetchval(_WAITING, statement):
                return name
            await asyncio.sleep(0.01)
        await locker.execute("ROLLBACK")
        await asyncio.sleep(0.1)
        return None

    try:
        yield int(await eventually(catch, 90)), locker.terminate
    finally:
        locker.terminate()
        watcher.terminate()
