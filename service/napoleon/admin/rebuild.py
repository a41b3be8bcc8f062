"""Remakes the projections from the streams."""

import logging

from napoleon.eventlog.errors import UnreadableStream
from napoleon.server.core import Core
from napoleon.store.rebuilding import Rebuilding

from .work import Progress, in_batches, restore_order, unseen

log = logging.getLogger(__name__)


async def rebuild(service: Core, progress: Progress = unseen) -> tuple[int, dict[str, str]]:
    """How many streams there are, and those that could not be read, with the reason for each."""
    rebuilding = Rebuilding(service.database)
    async with rebuilding.working_on(await rebuilding.begin()):
        groups = await rebuilding.projections()
        async for _ in in_batches(groups, rebuilding.delete, progress("Clearing", len(groups))):
            pass
        # Listed only now: a stream that begins later is projected by its own node, and that stays.
        return await _project_all(service, progress)


async def finish_abandoned_rebuild(service: Core) -> None:
    """For nodes to call now and then, so that an interrupted rebuild leaves nothing missing for long."""
    rebuilding = Rebuilding(service.database)
    if mark := await rebuilding.take_over():
        log.warning("filling in the views, after an upgrade or a rebuild that was interrupted")
        async with rebuilding.working_on(mark):
            await _project_all(service, unseen)
        log.info("the rebuild is finished")


async def _project_all(service: Core, progress: Progress) -> tuple[int, dict[str, str]]:
    damaged: dict[str, str] = {}

    async def project(stream: str) -> None:
        try:
            await service.registry.project(stream)
        except UnreadableStream as error:
            damaged[error.stream] = error.cause
        except (ValueError, LookupError) as error:
            damaged[stream] = str(error)

    streams = sorted(await service.store.inventory.names(), key=lambda name: -restore_order(service, name))
    async for _ in in_batches(streams, project, progress("Projecting", len(streams))):
        pass
    return len(streams), damaged
