"""What the route and the live tables say about a season."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from napoleon.features.identity.clubs.clubs import Clubs
from napoleon.features.identity.players.players import Players
from napoleon.features.play.games.parsing import variant_named
from napoleon.protocol.limits import DEFAULT_PAGE
from napoleon.protocol.players import PlayerRef
from napoleon.protocol.seasons import Season, SeasonEntry
from napoleon.server.core import Core
from napoleon.store.views.ranking import Ranked, Ranks

from .period import Period, parse_period
from .scores import totals
from .seasons import Seasons

_NEIGHBOURS = 2


class Table(NamedTuple):
    period: Period
    variant: str | None
    """An id, `featured`, or None for all."""
    bots: bool
    club: str | None


class Reader:
    """Make one for each use: it reads a name only once."""

    def __init__(self, heading: Season, ranks: Ranks, players: Players) -> None:
        self._heading = heading
        self._ranks = ranks
        self._players = players
        self._names: dict[str, PlayerRef] = {}

    async def page(self, offset: int = 0, limit: int = DEFAULT_PAGE) -> Season:
        """The part that is the same for every viewer."""
        total, rows = await self._ranks.page(offset, limit)
        return replace(self._heading, total=total, standings=await self._entries(rows))

    async def for_viewer(self, page: Season, viewer: str | None) -> Season:
        neighbours = await self._entries(await self._ranks.around(viewer, _NEIGHBOURS)) if viewer else ()
        you = next((entry for entry in neighbours if entry.player.id == viewer), None)
        return replace(page, you=you, neighbours=neighbours) if you else page

    async def _entries(self, rows: Sequence[Ranked]) -> tuple[SeasonEntry, ...]:
        names = self._names
        names |= await self._players.public(row.member for row in rows if row.member not in names)
        return tuple(SeasonEntry(row.rank, names[row.member], *totals(row.score)) for row in rows)


class Tables:
    def __init__(self, core: Core, players: Players, clubs: Clubs, seasons: Seasons) -> None:
        self.clubs = clubs
        self.seasons = seasons
        self._core = core
        self._players = players

    async def named(
        self, viewer: str | None, season: str, variant: str | None, bots: bool, club: str | None
    ) -> Table:
        """The table that a client asks for. Refuses a club's to a stranger."""
        period = parse_period(season, self._core.calendar.today())
        if variant not in (None, "all", "featured"):
            variant = variant_named(variant).id
        if club is not None:
            await self.clubs.for_member(club, viewer)
        return Table(period, None if variant == "all" else variant, bots, club)

    async def reader(self, table: Table) -> Reader:
        period = table.period
        before, after = period.before(), period.after(self._core.calendar.today())
        heading = Season(
            season=period.id,
            variant=table.variant,
            bots=table.bots,
            club=table.club,
            first_day=str(period.first),
            last_day=str(period.last),
            finished=self.seasons.is_finished(period),
            previous=before.id if before else None,
            next=after.id if after else None,
            total=0,
            standings=(),
        )
        ranking = self.seasons.scores(period).table(table.variant, bots=table.bots)
        ranks = (
            await self.clubs.ranks_in(ranking, await self.clubs.members(table.club))
            if table.club
            else ranking
        )
        return Reader(heading, ranks, self._players)
