"""How much Redis may hold, and how near to that it is."""

import asyncio
from contextlib import suppress
from pathlib import Path

import psutil
from redis.exceptions import ResponseError

from .database import Database

_CGROUPS = Path("/sys/fs/cgroup")


def default_max_memory() -> int:
    """Half of the memory, which leaves room for the nodes, the solver and a rewrite of Redis's log."""
    return min([psutil.virtual_memory().total, *_cgroup_limits()]) // 2


async def memory_in_use(database: Database) -> float:
    """The fullest shard's share of its ceiling. Writes are refused from 1; without a ceiling it is 0."""
    shares = [0.0]
    for address in database.primaries:
        info = await database.info(address, "memory")
        if ceiling := int(info.get("maxmemory", 0)):
            shares.append(
                (int(info["used_memory"]) - int(info.get("mem_not_counted_for_evict", 0))) / ceiling
            )
    return max(shares)


async def compact_log(database: Database) -> bool:
    """Has the embedded Redis rewrite its append-only file, or each start would replay what has been archived.

    Redis does so unasked only once the file has doubled. Says whether the rewrite succeeded.
    """

    async def wait_for_rewrite() -> bool:
        while True:
            info = await database.info(None, "persistence")
            if "1" not in (info["aof_rewrite_in_progress"], info["aof_rewrite_scheduled"]):
                return info["aof_last_bgrewrite_status"] == "ok"
            await asyncio.sleep(0.05)

    await wait_for_rewrite()
    with suppress(ResponseError):  # Another has just begun, or there is no memory for one.
        await database.ask(None, "BGREWRITEAOF")
    return await wait_for_rewrite()


def _cgroup_limits() -> list[int]:
    """What a container or a systemd unit allows."""
    files = [_CGROUPS / "memory/memory.limit_in_bytes"]
    with suppress(OSError):
        own = Path(Path("/proc/self/cgroup").read_text().rpartition("::/")[2].strip())
        files += [_CGROUPS / group / "memory.max" for group in (own, *own.parents)]
    limits = []
    for file in files:
        # The file is missing, or says "max", where there is no limit.
        with suppress(OSError, ValueError):
            limits.append(int(file.read_text()))
    return limits
