"""The lists of open, running and finished races: the public ones, and each club's."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from napoleon.eventlog.errors import ArchiveUnavailable
from napoleon.eventlog.projection import Projection
from napoleon.eventlog.repository import Repository
from napoleon.features.identity.players.players import Players
from napoleon.protocol import races as wire
from napoleon.protocol.limits import DEFAULT_CAPACITY
from napoleon.runtime.tasks import gather
from napoleon.server.core import Core
from napoleon.store.views.index import Index
from napoleon.store.views.views import Views

from .excerpts import excerpt
from .model import RACE, Command, Event, Race

_BATCH = 10
_MOST_COMING = 100
"""A club's soonest races are looked for among this many of its newest."""
_KEEP_SECONDS, _KEEP_FINISHED_SECONDS = 3, 30


def _list_of(race: Race) -> str | None:
    if race.abandoned:
        return None
    return "running" if race.status == "starting" else race.status


def _index(views: Views, club: str | None, status: str) -> Index:
    return Index(views, f"races:{club}" if club else "races", status)


async def _project(views: Views, race: Race) -> None:
    if race.terms.private and not race.terms.club:
        return
    club, listed = race.terms.club, _list_of(race)
    if listed:
        await _index(views, club, listed).add(
            {race.id: race.finished_at or race.starts_at or race.created_at}
        )
    for earlier in wire.LISTS[: wire.LISTS.index(listed or "running")]:
        await _index(views, club, earlier).remove(race.id)


class Listing:
    def __init__(
        self,
        core: Core,
        races: Repository[Race, Event, Command],
        players: Players,
        show: Callable[[Race], Awaitable[wire.Race]],
    ) -> None:
        self._clock = core.clock
        self._views = core.add_projection(Projection(name="races", version=1, source=RACE, project=_project))
        self._races = races
        self._players = players
        self._show = show
        self._large: dict[str, tuple[float, Race, wire.Race]] = {}
        self._reading_large = asyncio.Lock()

    async def page(self, status: str, offset: int, limit: int, club: str | None = None) -> list[wire.Race]:
        """Newest first. Only the caller can know whether its viewer is in the club."""
        return await self.show_all(await self._read(status, offset, limit, club))

    async def of_club(self, club: str, limit: int) -> tuple[wire.Race, ...]:
        """For a club's page: up to `limit` each of the running, the coming (soonest first) and the past."""
        shown = await self.page("running", 0, limit, club)
        # The page must stay up while the archive is down, and the races that have been quiet can wait.
        with suppress(ArchiveUnavailable):
            coming = await self._read("open", 0, _MOST_COMING, club)
            shown += await self.show_all(sorted(coming, key=lambda race: race.terms.starts_at or 0)[:limit])
            shown += await self.page("finished", 0, limit, club)
        # A race that started or finished between the reads is in two lists.
        return tuple({race.id: excerpt(race) for race in shown}.values())

    async def _read(self, status: str, offset: int, limit: int, club: str | None) -> list[Race]:
        index = _index(self._views, club, status)
        ids = await index.newest(offset, limit, self._clock())
        # A race that is set for much later may be archived. The lobby must stay up if the archive is down.
        found = await self._races.find_all(ids, within_reach=status != "finished")
        races = [race for race in found if _list_of(race) == status]
        await index.tidy(*(race.id for race in found if _list_of(race) != status))
        hosts = await self._players.all_shown(race.host for race in races)
        # Nobody is invited to a banned host's race, but one that has had other entrants stays listed.
        return [
            race
            for race, host in zip(races, hosts, strict=True)
            if not host.banned or (status != "open" and len(race.entrants) > 1)
        ]

    def forget(self) -> None:
        """Empties the cache of large races, which may name a banned or deleted player."""
        self._large = {}

    async def show_all(self, races: list[Race]) -> list[wire.Race]:
        shown: list[wire.Race] = []
        # A few at a time, since each brings its games into memory.
        for start in range(0, len(races), _BATCH):
            shown += await gather(map(self._listed, races[start : start + _BATCH]))
        return shown

    async def _listed(self, race: Race) -> wire.Race:
        """A large race takes hundreds of reads, so it is cached briefly: whole if open, else its leaders."""
        if len(race.entrants) <= DEFAULT_CAPACITY:
            return await self._show(race)
        async with self._reading_large:
            now = time.monotonic()
            self._large = {id_: kept for id_, kept in self._large.items() if kept[0] > now}
            if race.id not in self._large or self._large[race.id][1] != race:
                shown = await self._show(race)
                until = now + (_KEEP_FINISHED_SECONDS if race.status == "finished" else _KEEP_SECONDS)
                self._large[race.id] = until, race, shown if race.status == "open" else excerpt(shown)
            return self._large[race.id][2]
