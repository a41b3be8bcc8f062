"""Remakes projections' views from the streams, beside the old views, and then switches to them.

1. The catalog names a next generation, and from then on every node writes to that one too.
2. Every stream is projected into it.
3. It becomes the current one. Once no node can still be reading the old one, that is deleted.

A rebuild that dies leaves its next generation in the catalog, which tells a node to begin it again.
"""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress
from typing import Any

from msgspec.structs import replace

from napoleon.eventlog.errors import UnreadableStream
from napoleon.eventlog.projection import Projection
from napoleon.runtime.errors import Refusal
from napoleon.runtime.tasks import gather
from napoleon.server.core import Core
from napoleon.store.log.inventory import all_keys
from napoleon.store.redis.capacity import memory_in_use
from napoleon.store.redis.keys import generation_of
from napoleon.store.redis.lease import Lease
from napoleon.store.redis.migration import migrate
from napoleon.store.views.catalog import CACHE_SECONDS, NONE, Entries, Generations
from napoleon.store.views.views import Views

from .work import AdminError, Progress, in_batches, unseen

log = logging.getLogger(__name__)

CHECK_SECONDS = 3
_LEASE_SECONDS = 5
_RETRY_SECONDS = 300
_MOST_MEMORY = 0.9
"""The share of Redis's ceiling at which a rebuild gives up, so that play can go on with the old views."""
_SOME_NODE_BUILDS_SECONDS = 5


async def rebuild(
    service: Core, progress: Progress = unseen, names: Collection[str] = ()
) -> tuple[int, dict[str, str]]:
    """Rebuilds some projections, or all. Gives the number of streams, and why any could not be projected."""
    known = service.delivery.projections
    if unknown := [name for name in names if name not in known]:
        raise AdminError(f"there is no projection {unknown[0]!r}; there are {', '.join(sorted(known))}")
    async with sole_rebuilder(service):
        if not names:  # A projection that has been renamed or removed would keep its views for ever.
            await service.store.catalog.change(lambda entries: {n: entries[n] for n in entries if n in known})
        return await Rebuild(service, names or known, progress).run()


@asynccontextmanager
async def sole_rebuilder(service: Core) -> AsyncIterator[None]:
    """Waits for any rebuild that is under way, and keeps the nodes from beginning one."""
    lease = Lease(service.database, "rebuild", _LEASE_SECONDS)
    while not await lease.take():  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    async with lease.kept():
        yield


async def withdraw_views(service: Core) -> None:
    """For one who is about to add streams behind the projections' backs. Readers get `unavailable`."""
    await service.store.catalog.change(lambda entries: {})
    await asyncio.sleep(CACHE_SECONDS)


async def rebuild_outdated(service: Core) -> None:
    """A node calls this every `CHECK_SECONDS`."""
    projections = service.delivery.projections

    def no_newer_than_here(entries: Entries) -> Entries:
        """Has the nodes of a newer release rebuild again, since this node has written its own way."""
        own = {name: projection.version for name, projection in projections.items()}
        return {name: replace(e, version=min(e.version, own.get(name, 0))) for name, e in entries.items()}

    async def outdated() -> list[str]:
        entries = await service.store.catalog.change(no_newer_than_here)
        return [name for name in projections if state_of(projections[name], entries) != "ready"]

    lease = Lease(service.database, "rebuild", _LEASE_SECONDS)
    if await outdated() and await lease.take():
        try:
            async with lease.kept():
                if names := await outdated():
                    log.info("building views", extra={"projections": ",".join(names)})
                    await Rebuild(service, names, unseen).run()
                    log.info("the views are built")
        except AdminError as error:
            log.error("the views were not rebuilt", extra={"cause": f"{error} {error.particulars}"})
            await asyncio.sleep(_RETRY_SECONDS)


async def first_views(service: Core) -> None:
    """For a node that is starting, so that a new or small store never answers `unavailable`."""
    with suppress(TimeoutError, Refusal):
        async with asyncio.timeout(_SOME_NODE_BUILDS_SECONDS):
            for name in service.delivery.projections:
                while (await service.store.catalog.generations(name)).current is None:  # noqa: ASYNC110
                    await asyncio.sleep(0.01)


def state_of(projection: Projection[Any, Any], entries: Entries) -> str:
    entry = entries.get(projection.name, NONE)
    if entry.current is None:
        return "missing"
    if entry.next is not None or entry.previous is not None:
        return "rebuilding"
    return "ready" if entry.version >= projection.version else "outdated"


class Rebuild:
    def __init__(self, service: Core, names: Collection[str], progress: Progress) -> None:
        self._service = service
        self._catalog = service.store.catalog
        self._progress = progress
        self._projections = {name: service.delivery.projections[name] for name in names}
        self._next = {
            name: f"@{name if projection.in_place else secrets.token_urlsafe(6)}"
            for name, projection in self._projections.items()
        }
        self._damaged: dict[str, str] = {}
        self._failures: dict[str, str] = {}
        """By projection, the first stream on which its code failed."""

    async def run(self) -> tuple[int, dict[str, str]]:
        await migrate(self._service.database)
        entries = await self._change(
            lambda name, entry: replace(entry, version=self._projections[name].version, next=self._next[name])
        )
        has_old_views = any(entries[name].current is not None for name in self._next)
        if has_old_views:
            await asyncio.sleep(CACHE_SECONDS)
        await self._delete_unused()
        try:
            count = await self._project_all(spare_memory=has_old_views)
            entries = await self._change(self._switch)
        except AdminError:
            await self._change(self._abandon)
            await asyncio.sleep(CACHE_SECONDS)
            await self._delete_unused()
            raise
        if has_old_views:
            await asyncio.sleep(CACHE_SECONDS)
            await self._change(lambda name, entry: replace(entry, previous=None))
            await asyncio.sleep(CACHE_SECONDS)
            await self._delete_unused()
        if kept := [name for name in self._next if self._next[name] != entries[name].current]:
            reasons = (f"{name}: {self._failures.get(name, 'another rebuild took over')}" for name in kept)
            raise AdminError("some projections keep their old views", reasons)
        return count, self._damaged

    def _switch(self, name: str, entry: Generations) -> Generations:
        """Views that a failure has left incomplete are better than none, but not better than the old."""
        if entry.next != self._next[name] or (name in self._failures and entry.current is not None):
            return self._abandon(name, entry)
        version = 0 if name in self._failures else entry.version  # An outdated one is built again.
        return Generations(version, current=entry.next, previous=entry.current)

    def _abandon(self, name: str, entry: Generations) -> Generations:
        return replace(entry, version=0, next=None) if entry.next == self._next[name] else entry

    async def _change(self, change: Callable[[str, Generations], Generations]) -> Entries:
        return await self._catalog.change(
            lambda entries: entries | {name: change(name, entries.get(name, NONE)) for name in self._next}
        )

    async def _project_all(self, *, spare_memory: bool) -> int:
        streams = await self._service.store.inventory.names()
        done = 0
        async for _ in in_batches(streams, self._project, self._progress("Projecting", len(streams))):
            done += 1
            if (
                spare_memory
                and done % 100 == 1
                and await memory_in_use(self._service.database) > _MOST_MEMORY
            ):
                raise AdminError("Redis has no room for new views beside the old; raise its memory ceiling")
        return len(streams)

    async def _project(self, stream: str) -> None:
        async def project(projection: Projection[Any, Views]) -> None:
            try:
                await projection.project(Views(self._service.database, self._next[projection.name]), state)
            except UnreadableStream as error:
                self._damaged[error.stream] = error.cause
            except Exception as error:
                if isinstance(error, Refusal) and error.code == "unavailable":
                    raise
                projection.errors += 1
                self._damaged[stream] = f"{projection.name} failed: {error!r}"
                self._failures.setdefault(projection.name, f"{stream}: {error!r}")

        try:
            repository, id_ = self._service.registry.locate(stream)
            own = [each for each in self._projections.values() if each.source is repository.aggregate]
            if own and (state := await repository.find(id_)) is not None:
                await gather(map(project, own))
        except UnreadableStream as error:
            self._damaged[error.stream] = error.cause

    async def _delete_unused(self) -> None:
        """The keys are listed first, so that the catalog that judges them is the newer of the two."""
        database = self._service.database
        keys = await all_keys(database, "view:*")
        used = {generation for entry in (await self._catalog.read()).values() for generation in entry.written}
        used |= {f"@{name}" for name in self._service.delivery.projections}
        unused = [key for key in keys if generation_of(key) not in used]
        async for _ in in_batches(unused, lambda key: database.call("UNLINK", key), lambda done: None):
            pass
