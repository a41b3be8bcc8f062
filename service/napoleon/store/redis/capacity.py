"""How much Redis may hold, and how near to that it is."""

from contextlib import suppress
from pathlib import Path

import psutil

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
