"""Adds a backup's streams to a store, which may be in use, and loses nothing that is there.

Of two versions of a stream, one of which continues the other, the longer stands. So a restore can be run
again after an interruption. Any other difference is a conflict, and is found before anything is written.

The exceptions are streams that merely reserve something, such as a name, or a day's deal, which a new server
draws by itself. There the side that has made use of it stands, and it is a conflict only if both have.

What either side has erased, such as a deleted player's names, is left out of both.

Where there is an archive, old streams go straight to it, so a backup need not fit in Redis.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from napoleon.eventlog.errors import UnreadableStream
from napoleon.eventlog.log import START, Entry
from napoleon.eventlog.upkeep import Reservation
from napoleon.runtime.clock import SECOND
from napoleon.server.core import Core
from napoleon.server.settings import ARCHIVE_AFTER_SECONDS
from napoleon.store.archiver import NEARLY_FULL
from napoleon.store.redis.capacity import memory_in_use

from .backup_file import Backup, Record
from .erased import Erased
from .rebuild import Rebuild, sole_rebuilder, withdraw_views
from .work import AdminError, Progress, in_batches, kind_of, unseen

_BATCH = 64


async def restore(service: Core, backup: Backup, progress: Progress = unseen) -> tuple[int, dict[str, str]]:
    """How many streams were written, and those that cannot be read, with the reason for each."""
    restoration = _Restoration(service, backup, progress)
    if conflicts := await restoration.compare():
        raise AdminError(
            "the backup conflicts with what this store holds, so nothing was restored; "
            "restore it into an empty folder or Redis",
            (f"{stream}: {reason}" for stream, reason in sorted(conflicts.items())),
        )
    async with sole_rebuilder(service):
        # If this is interrupted, the nodes build the views of whatever has been written.
        if restoration.adds_something:
            await withdraw_views(service)
        written = await restoration.write()
        _, damaged = await Rebuild(service, service.delivery.projections, progress).run()
    await restoration.erased.finish()
    if written:
        await service.compaction.run()
    return written, damaged


def _diverge(ours: list[Entry], theirs: list[Entry]) -> bool:
    return any(a != b for a, b in zip(ours, theirs, strict=False))


def _state(reservation: Reservation[Any], stream: str, entries: list[Entry]) -> Any:
    """The fold of a stream that may use a reservation, as far as it can be read."""
    state = None
    with suppress(UnreadableStream):
        for entry in entries:
            [(_, _, state)] = reservation.user.fold(stream.partition(":")[2], state, [entry])
    return state


class _Restoration:
    def __init__(self, service: Core, backup: Backup, progress: Progress) -> None:
        self._service = service
        self._inventory = service.store.inventory
        self._backup = backup
        self._progress = progress
        self.erased = Erased(service)
        self.adds_something = False
        self._reservations = service.upkeep.reservations
        self._kept: set[str] = set()
        """Reservations that stay as the store has them."""
        self._unused: dict[str, int] = {}
        """Reservations that the backup's will replace, each with the length that it had when compared."""

    async def compare(self) -> dict[str, str]:
        """The streams in conflict, with the reason for each."""
        conflicts: dict[str, str] = {}
        disputed: dict[str, int] = {}
        self.erased.find_in(self._backup)
        await self.erased.find_in_store(self._progress)

        async def look(record: Record) -> None:
            try:
                stored = self.erased.redact(record.stream, await self._inventory.entries(record.stream))
                self.adds_something |= stored[: len(record.entries)] != record.entries
                if _diverge(stored, record.entries):
                    if kind_of(record.stream) in self._reservations:
                        disputed[record.stream] = len(stored)
                    else:
                        conflicts[record.stream] = "it has another history here"
            except UnreadableStream as error:
                conflicts[record.stream] = error.cause

        advance = self._progress("Comparing", self._backup.totals.streams)
        async for _ in in_batches(self._records(), look, advance):
            pass

        for kind, reservation in self._reservations.items():
            if streams := {stream for stream in disputed if kind_of(stream) == kind}:
                users = await self._users_here(reservation, streams, self._progress)
                self._kept |= users.keys()
                conflicts |= self._used_on_both_sides(reservation, users) if users else {}
        self._unused = {stream: length for stream, length in disputed.items() if stream not in self._kept}
        return conflicts

    async def write(self) -> int:
        advance = self._progress("Restoring", self._backup.totals.streams)
        count = 0
        await self.erased.scrub_store()
        orders = {kind: r.aggregate.restore_order for kind, r in self._service.registry.repositories.items()}
        for order in sorted({0, *orders.values()}):
            records = (record for record in self._records() if orders.get(kind_of(record.stream), 0) == order)
            while batch := dict(islice(records, _BATCH)):
                archived = await self._archive_old(batch)
                advance(len(archived))
                rest = (Record(*record) for record in batch.items() if record[0] not in archived)
                written = [done async for _, done in in_batches(rest, self._write, advance)]
                count += len(archived) + sum(written)
        return count

    def _records(self) -> Iterator[Record]:
        for stream, entries in self._backup:
            if left := self.erased.redact(stream, entries):
                yield Record(stream, left)

    async def _archive_old(self, batch: dict[str, list[Entry]]) -> list[str]:
        """Puts streams that the store lacks into its archive: old ones, or any if Redis is nearly full."""
        service, archive = self._service, self._service.store.archive
        if not archive.exists:
            return []
        crowded = await memory_in_use(service.database) >= NEARLY_FULL
        newest = service.clock() - ARCHIVE_AFTER_SECONDS * SECOND
        old = [
            stream
            for stream, entries in batch.items()
            if service.registry.may_archive(stream) and (crowded or entries[-1].at <= newest)
        ]

        async def if_absent(stream: str) -> list[Entry]:
            return batch[stream] if await self._inventory.end(stream) == START else []

        return await archive.move(old, if_absent, absent=True) if old else []

    async def _write(self, record: Record) -> bool:
        stream, entries = record
        if stream in self._kept:
            return False
        length, missing, replace = 0, entries, False
        while not await self._inventory.put(stream, length, missing, replace=replace):
            stored = await self._inventory.entries(stream)
            if (redacted := self.erased.redact(stream, stored)) != stored:
                await self._inventory.put(stream, len(stored), stored := redacted, replace=True)
            length, replace = len(stored), _diverge(stored, entries)
            if replace and self._unused.get(stream) != length:
                reservation = self._reservations.get(kind_of(stream))
                if not reservation or await self._users_here(reservation, {stream}, unseen):
                    raise AdminError(
                        f"{stream} changed here during the restore, which is unfinished; run it again"
                    )
            missing = entries if replace else entries[length:]
            if not missing:
                return False
        return True

    async def _users_here(
        self, reservation: Reservation[Any], reserved: set[str], progress: Progress
    ) -> dict[str, tuple[str, Any]]:
        """For each of these reservations that the store relies on: a stream that does, and its state."""

        async def load(stream: str) -> Any:
            with suppress(UnreadableStream):
                return _state(reservation, stream, await self._inventory.entries(stream))

        streams = await self._inventory.names(reservation.user.kind)
        states = in_batches(streams, load, progress("Finding what is in use", len(streams)))
        return {
            used: (stream, state)
            async for stream, state in states
            if state is not None
            for used in reserved.intersection(reservation.uses(state))
        }

    def _used_on_both_sides(
        self, reservation: Reservation[Any], users: dict[str, tuple[str, Any]]
    ) -> dict[str, str]:
        conflicts = {}
        for stream, entries in self._records():
            if kind_of(stream) == reservation.user.kind and (state := _state(reservation, stream, entries)):
                for used in users.keys() & set(reservation.uses(state)):
                    if users[used][0] != stream:
                        named, reason = reservation.conflict(users[used][1])
                        conflicts[named] = reason
        return conflicts
