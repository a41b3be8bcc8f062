"""Reads every stream from its first event, and judges it more strictly than a node does."""

from contextlib import suppress
from typing import Any

from napoleon.eventlog.aggregate import Step
from napoleon.eventlog.errors import UnreadableStream
from napoleon.eventlog.log import pages
from napoleon.server.core import Core
from napoleon.store.log.unconfirmed import confirm_last_step
from napoleon.store.redis.keys import stream_key

from .work import Progress, in_batches, unseen


async def check(service: Core, progress: Progress = unseen) -> tuple[int, dict[str, str]]:
    """How many streams there are, and the damaged ones, with the reason for each."""

    async def fault_in(stream: str) -> str | None:
        try:
            await _check(service, stream)
        except UnreadableStream as error:
            return error.cause
        except (ValueError, LookupError) as error:
            return str(error)
        return None

    streams = await service.store.inventory.names()
    faults = in_batches(streams, fault_in, progress("Checking", len(streams)))
    return len(streams), {stream: fault async for stream, fault in faults if fault}


async def _check(service: Core, stream: str) -> None:
    repository, id_ = service.registry.locate(stream)
    # Reads leave out a step until a replica has it, so a new stream could otherwise pass for empty.
    await confirm_last_step(service.database, stream_key(stream))
    log, aggregate = service.registry.environment.log, repository.aggregate
    history: list[Step[Any, Any]] = []
    async for page in pages(log.open(stream)):
        history += aggregate.fold(id_, history[-1][2] if history else None, page)
    if not history:
        raise ValueError("it is empty")
    aggregate.audit(history)
    state = history[-1][2]
    for other in aggregate.references(state):
        with suppress(UnreadableStream):  # The other stream is reported by its own check.
            if not await log.open(other).read(1, 1):
                raise ValueError(f"it refers to {other}, which is missing")
    for cross_check in service.upkeep.checks[aggregate.kind]:
        await cross_check(state)
