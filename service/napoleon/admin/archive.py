"""Archives now, and so turns archiving on for a store where it was off."""

from napoleon.server.core import Core
from napoleon.store.rebuilding import Rebuilding

from .work import AdminError


async def archive(service: Core, idle: float) -> int:
    """How many streams were archived. `idle` is in seconds."""
    store = service.store
    if not store.archive.exists:
        raise AdminError("an external Redis has no archive by default; give --archive-url, as for the nodes")
    await store.archive.bind()
    if not await store.archive.ownership.is_on():
        # Older nodes have handled some games since the upgrade, and filled in only the views that they knew.
        await Rebuilding(service.database).request()
        await store.archive.ownership.turn_on()
    count = sum([moved async for moved in service.archiver.archive_quiet(idle)])
    if count:
        await service.compaction.run()
    return count
