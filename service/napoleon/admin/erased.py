"""Keeps what has been erased out of a backup, and out of a store that is given an older backup."""

from collections.abc import Iterable
from contextlib import suppress

from napoleon.eventlog.errors import UnreadableStream
from napoleon.eventlog.log import Entry
from napoleon.eventlog.upkeep import Erasure
from napoleon.server.core import Core

from .work import Progress, in_batches


class Erased:
    """The subjects, such as players, whose erasure has been ordered in the store or in a backup."""

    def __init__(self, service: Core) -> None:
        self._inventory = service.store.inventory
        self._ids: dict[Erasure, set[str]] = {erasure: set() for erasure in service.upkeep.erasures}

    async def find_in_store(self, progress: Progress) -> None:
        async def look(stream: str) -> None:
            with suppress(UnreadableStream):
                self.find_in([(stream, await self._inventory.entries(stream))])

        for kind in {erasure.kind for erasure in self._ids}:
            streams = await self._inventory.names(kind)
            async for _ in in_batches(streams, look, progress("Finding deletions", len(streams))):
                pass

    def find_in(self, streams: Iterable[tuple[str, list[Entry]]]) -> None:
        for stream, entries in streams:
            kind, _, id_ = stream.partition(":")
            for erasure, ids in self._ids.items():
                if kind == erasure.kind and erasure.is_ordered(entries):
                    ids.add(id_)

    def redact(self, stream: str, entries: list[Entry]) -> list[Entry]:
        for erasure, ids in self._ids.items():
            entries = erasure.redact(stream, entries, ids) if ids else entries
        return entries

    async def for_old_backup(self, stream: str, entries: list[Entry]) -> list[Entry]:
        """As `redact`. A subject's own stream comes from the store, since that holds the order to erase."""
        kind, _, id_ = stream.partition(":")
        if any(kind == erasure.kind and id_ in ids for erasure, ids in self._ids.items()):
            entries = await self._inventory.entries(stream)
        return self.redact(stream, entries)

    async def scrub_store(self) -> None:
        for erasure, ids in self._ids.items():
            if erasure.scrub:
                for id_ in ids:
                    await erasure.scrub(id_)

    async def finish(self) -> None:
        """Completes each erasure, since a backup may have been taken before its last step."""
        for erasure, ids in self._ids.items():
            for id_ in ids:
                await erasure.finish(id_)
