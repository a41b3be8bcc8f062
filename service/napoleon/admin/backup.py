"""Copies every stream to a file while nodes go on writing.

No lock spans the streams, so the copy is cut by time instead. A first pass finds the time of the newest
event, and the second copies all events up to it. An event's causes are never later than it, and the events of
a step share one time, so the file holds the store as it stood at one moment. That time comes from the data,
not from this machine's clock: whatever was acknowledged before the backup began is always in it.
"""

from pathlib import Path

from napoleon.eventlog.errors import UnreadableStream
from napoleon.eventlog.log import Entry
from napoleon.server.core import Core

from .backup_file import Totals, writing
from .erased import Erased
from .work import Progress, in_batches, kind_of, unseen


async def back_up(service: Core, path: Path, progress: Progress = unseen) -> tuple[Totals, dict[str, str]]:
    """What was written, and the streams that could not be copied, with the reason for each."""
    inventory = service.store.inventory
    left_out: dict[str, str] = {}
    # Nodes' clocks differ a little, so a game could make the cut while its player did not. Streams that
    # others refer to are therefore listed last, and always keep their first event.
    prerequisites = [
        kind for kind, each in reversed(service.registry.repositories.items()) if each.aggregate.prerequisite
    ]

    async def ends_at(stream: str) -> int:
        try:
            return (await inventory.end(stream)).at
        except UnreadableStream:
            return 0

    async def read(stream: str) -> list[Entry]:
        try:
            entries = await inventory.entries(stream)
        except UnreadableStream as error:
            left_out[stream] = error.cause
            return []
        least = int(kind_of(stream) in prerequisites)
        while len(entries) > least and entries[-1].at > until:
            entries.pop()
        return erased.redact(stream, entries)

    # A crash may have left an erasure ordered but not yet carried out.
    erased = Erased(service)
    await erased.find_in_store(progress)

    streams, until = await inventory.names(), 0
    async for _, at in in_batches(streams, ends_at, progress("Listing", len(streams))):
        until = max(until, at)

    advance = progress("Copying", len(streams))
    with writing(path, until) as writer:
        for kind in (None, *prerequisites):
            names = [
                name for name in await inventory.names(kind) if kind or kind_of(name) not in prerequisites
            ]
            async for stream, entries in in_batches(names, read, advance):
                if entries:
                    writer.add(stream, entries)
    return writer.totals, left_out
