"""Adds a backup's streams to a store, which may be in use, and loses nothing that is there.

Of two versions of a stream, one of which continues the other, the longer stands. So a restore can be run
again after an interruption. Any other difference is a conflict, and is found before anything is written.

The exceptions are streams that merely reserve something: a day's deal, which a new server draws by itself,
and a name. There the side that has made use of it stands, and it is a conflict only if both have.
"""

from contextlib import suppress

import msgspec

from napoleon.games.state import Dealt
from napoleon.players.player import Joined, Player, PlayerEvent, Renamed
from napoleon.server.service import Service
from napoleon.store.errors import UnreadableStream
from napoleon.store.inventory import Inventory
from napoleon.store.keys import STREAM_KINDS
from napoleon.store.rebuilding import Rebuilding
from napoleon.store.streams import Entry

from .backup_file import Archive, Record
from .people import bearer, claims_on, label
from .rebuild import rebuild
from .work import AdminError, Progress, in_batches, kind_of, unseen

_RESERVATIONS = ("day", "name")
# Days first, so that nobody begins an attempt at a deal that is about to be replaced. Races last, because a
# node would take a running race without its games for a finished one.
_PASSES = ({"day"}, set(STREAM_KINDS) - {"day", "race"}, {"race"})


async def restore(
    service: Service, archive: Archive, progress: Progress = unseen
) -> tuple[int, dict[str, str]]:
    """How many streams were written, and those that cannot be read, with the reason for each."""
    restoration = _Restoration(service, archive, progress)
    if conflicts := await restoration.compare():
        raise AdminError(
            "the backup conflicts with what this store holds, so nothing was restored; "
            "restore it into an empty folder or Redis",
            (f"{stream}: {reason}" for stream, reason in sorted(conflicts.items())),
        )
    # Marked, so that nodes project whatever has been written if this is interrupted.
    rebuilding = Rebuilding(service.database)
    async with rebuilding.working_on(await rebuilding.begin()):
        written = await restoration.write()
        _, damaged = await rebuild(service, progress)
    return written, damaged


def _diverge(ours: list[Entry], theirs: list[Entry]) -> bool:
    return any(a != b for a, b in zip(ours, theirs, strict=False))


def _day_played(first: Entry) -> str | None:
    """The day's stream, if this is the first event of a daily attempt."""
    with suppress(msgspec.DecodeError):
        dealt = msgspec.msgpack.decode(first.event, type=Dealt)
        if dealt.mode == "daily":
            return f"day:{dealt.variant}:{dealt.contest}"
    return None


def _name_borne(entries: list[Entry]) -> str:
    for entry in reversed(entries):
        with suppress(msgspec.DecodeError):
            event = msgspec.msgpack.decode(entry.event, type=PlayerEvent)
            if isinstance(event, Joined | Renamed):
                return event.name
    return ""


class _Restoration:
    def __init__(self, service: Service, archive: Archive, progress: Progress) -> None:
        self._service = service
        self._inventory = Inventory(service.database)
        self._archive = archive
        self._progress = progress
        self._kept: set[str] = set()
        """Reservations that stay as the store has them."""

    async def compare(self) -> dict[str, str]:
        """The streams in conflict, with the reason for each."""
        conflicts: dict[str, str] = {}
        disputed: set[str] = set()

        async def look(record: Record) -> None:
            try:
                if _diverge(await self._inventory.entries(record.stream), record.entries):
                    if kind_of(record.stream) in _RESERVATIONS:
                        disputed.add(record.stream)
                    else:
                        conflicts[record.stream] = "it has another history here"
            except UnreadableStream as error:
                conflicts[record.stream] = error.cause

        advance = self._progress("Comparing", self._archive.totals.streams)
        async for _ in in_batches(self._archive, look, advance):
            pass

        bearers = {s: p for s in disputed if kind_of(s) == "name" and (p := await self._bearer(s))}
        played = disputed & await self._days_played() if any(kind_of(s) == "day" for s in disputed) else set()
        self._kept = played | bearers.keys()
        return conflicts | (self._used_on_both_sides(played, bearers) if self._kept else {})

    async def write(self) -> int:
        advance = self._progress("Restoring", self._archive.totals.streams)
        count = 0
        for kinds in _PASSES:
            records = (record for record in self._archive if kind_of(record.stream) in kinds)
            async for _, written in in_batches(records, self._write, advance):
                count += written
        return count

    async def _write(self, record: Record) -> bool:
        stream, entries = record
        if stream in self._kept:
            return False
        length, missing, replace = 0, entries, False
        while not await self._inventory.put(stream, length, missing, replace=replace):
            stored = await self._inventory.entries(stream)
            length, replace = len(stored), _diverge(stored, entries)
            if replace and (
                kind_of(stream) not in _RESERVATIONS
                or (kind_of(stream) == "name" and await self._bearer(stream))
            ):
                raise AdminError(
                    f"{stream} changed here during the restore, which is unfinished; run it again"
                )
            missing = entries if replace else entries[length:]
            if not missing:
                return False
        return True

    async def _bearer(self, stream: str) -> Player | None:
        try:
            return await bearer(self._service, stream)
        except UnreadableStream:
            return None

    async def _days_played(self) -> set[str]:
        async def day_of(stream: str) -> str | None:
            with suppress(UnreadableStream):
                if first := await self._inventory.first(stream):
                    return _day_played(first)
            return None

        games = await self._inventory.names("game")
        days = in_batches(games, day_of, self._progress("Finding dailies in play", len(games)))
        return {day async for _, day in days if day}

    def _used_on_both_sides(self, played: set[str], bearers: dict[str, Player]) -> dict[str, str]:
        conflicts = {}
        for stream, entries in self._archive:
            if kind_of(stream) == "game" and (day := _day_played(entries[0])) in played:
                conflicts[str(day)] = "this daily has been played here on another deal"
            elif kind_of(stream) == "player" and bearers:
                for claim in claims_on(_name_borne(entries)) & bearers.keys():
                    if stream != f"player:{bearers[claim].id}":
                        conflicts[f"player:{bearers[claim].id}"] = (
                            f"{label(bearers[claim])} has the name of a player in the backup; "
                            "`napoleon admin rename` settles that"
                        )
        return conflicts
