"""Archives now, without waiting for a node to do it."""

from napoleon.server.core import Core

from .work import AdminError


async def archive(service: Core, idle: float) -> int:
    """How many streams were archived. `idle` is in seconds."""
    store = service.store
    if not store.archive.exists:
        raise AdminError("an external Redis has no archive by default; give --archive-url, as for the nodes")
    await store.archive.bind()
    count = sum([moved async for moved in service.archiver.archive_quiet(idle)])
    if count:
        await service.compaction.run()
    return count
