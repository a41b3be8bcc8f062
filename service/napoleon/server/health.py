"""The server at a glance, in words. What each node counts for itself comes from the one that answers."""

import shutil
from collections.abc import AsyncIterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from napoleon.eventlog.errors import ArchiveUnavailable
from napoleon.runtime.clock import HOUR, SECOND
from napoleon.runtime.errors import Refusal
from napoleon.store.backup_status import read_status
from napoleon.store.embedded.server import data_folder
from napoleon.store.redis.capacity import memory_in_use
from napoleon.store.redis.preflight import check_writable

from .core import Core


class Fact(NamedTuple):
    name: str
    value: str


Findings = AsyncIterator[Fact | str]
"""A string is a problem."""

_NEARLY_FULL = 0.9
_LITTLE_DISK = 1 << 30
_OVERDUE = 36 * HOUR


def _size(size: int) -> str:
    return f"{size / (1 << 30):,.1f} GB" if size >= 1 << 30 else f"{max(size / (1 << 20), 0.1):,.1f} MB"


async def health(core: Core) -> tuple[list[Fact], list[str]]:
    """The facts and the problems."""
    found = [each for part in (_storage, _archive, _replicas, _backup, _work) async for each in part(core)]
    return [each for each in found if isinstance(each, Fact)], [
        each for each in found if isinstance(each, str)
    ]


async def _storage(core: Core) -> Findings:
    database = core.database
    used = sum([int((await database.info(shard, "memory"))["used_memory"]) for shard in database.primaries])
    share = await memory_in_use(database)
    yield Fact(
        "Memory", f"{_size(used)}, {share:.0%} of the ceiling" if share else f"{_size(used)}, no ceiling"
    )
    if share >= _NEARLY_FULL:
        yield "Redis's memory is nearly full. At the ceiling, nobody can move."
    folders: dict[str, Path | None] = {
        "Disk": data_folder(core.settings.data_dir) if core.settings.embedded else None,
        "Disk for backups": core.settings.backup_dir,
    }
    if not core.settings.embedded:
        yield Fact("Disk", "That of your own Redis, which cannot be seen from here")
    for name, folder in folders.items():
        if folder and folder.is_dir():
            disk = shutil.disk_usage(folder)
            yield Fact(name, f"{_size(disk.free)} free of {_size(disk.total)}")
            if disk.free < _LITTLE_DISK:
                yield f"Only {_size(disk.free)} is free on the disk of {folder}."
    try:
        await check_writable(database)
    except Refusal:
        yield "Redis is refusing to store anything, so nobody can move. The server's log says why."
    if core.compaction.missing_bytes and (pending := await core.compaction.report()):
        yield f"{pending}."


async def _archive(core: Core) -> Findings:
    if not core.store.archive.exists:
        yield Fact("Archive", "None; every game stays in memory")
        return
    try:
        await core.store.archive.ping()
    except ArchiveUnavailable:
        yield Fact("Archive", "Not answering")
        yield "The archive does not answer, so old games cannot be shown. Play goes on."
    else:
        yield Fact("Archive", "Working" if core.settings.archive_after is not None else "Only read")


async def _replicas(core: Core) -> Findings:
    shards = core.database.replicas.values()
    needed = min((shard.needed for shard in shards), default=0)
    yield Fact("Replicas", f"Each move waits for {needed}" if needed else "None is waited for")
    for shard in shards:
        if shard.missing:
            yield f"Redis at {shard.label} is going on without its replica, so a failover could lose moves."


async def _backup(core: Core) -> Findings:
    status = await read_status(core.database)
    if status.succeeded_at:
        at = datetime.fromtimestamp(status.succeeded_at / SECOND, core.settings.zone())
        yield Fact("Last backup", f"{at:%Y-%m-%d %H:%M}, {_size(status.size)}, verified")
    else:
        yield Fact("Last backup", "None yet" if core.settings.backup_dir else "None; serve with --backup-dir")
    if status.problem:
        yield f"The last nightly backup failed: {status.problem}."
    elif status.succeeded_at and core.clock() - status.succeeded_at > _OVERDUE:
        yield "No nightly backup has been made for over a day."


async def _work(core: Core) -> Findings:
    if core.delivery.is_stuck:
        yield "Some tables or lists could not be brought up to date. The server's log says why."
