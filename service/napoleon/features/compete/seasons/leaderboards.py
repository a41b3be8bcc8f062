"""What the route and the live leaderboards say about a season."""

from typing import NamedTuple

from napoleon.features.identity.clubs.clubs import Clubs
from napoleon.features.identity.players.players import Players
from napoleon.features.play.games.parsing import variant_named
from napoleon.live.leaderboard import RankedPlayers
from napoleon.protocol.players import PlayerRef
from napoleon.protocol.seasons import Season, SeasonEntry
from napoleon.server.core import Core
from napoleon.store.views.ranking import Ranked

from .period import Period, parse_period
from .scores import totals
from .seasons import Seasons

Entries = RankedPlayers[SeasonEntry]


class Leaderboard(NamedTuple):
    period: Period
    variant: str | None
    """An id, `featured`, or None for all."""
    bots: bool
    club: str | None


def _entry(row: Ranked, player: PlayerRef) -> SeasonEntry:
    return SeasonEntry(row.rank, player, *totals(row.score))


class Leaderboards:
    def __init__(self, core: Core, players: Players, clubs: Clubs, seasons: Seasons) -> None:
        self.clubs = clubs
        self.seasons = seasons
        self._core = core
        self._players = players

    async def named(
        self, viewer: str | None, season: str, variant: str | None, bots: bool, club: str | None
    ) -> Leaderboard:
        """The leaderboard that a client asks for. Refuses a club's to a stranger."""
        period = parse_period(season, self._core.calendar.today())
        if variant not in (None, "all", "featured"):
            variant = variant_named(variant).id
        if club is not None:
            await self.clubs.for_member(club, viewer)
        return Leaderboard(period, None if variant == "all" else variant, bots, club)

    async def ranked(self, leaderboard: Leaderboard) -> Entries:
        ranking = self.seasons.scores(leaderboard.period).ranking(leaderboard.variant, bots=leaderboard.bots)
        members = await self.clubs.members(leaderboard.club) if leaderboard.club else None
        ranks = ranking if members is None else await self.clubs.ranks_in(ranking, members)
        return RankedPlayers(ranks, self._players.public, _entry)

    async def page(self, leaderboard: Leaderboard, ranked: Entries, offset: int, limit: int) -> Season:
        """The part of a season's page that is the same for every viewer."""
        total, standings = await ranked.page(offset, limit)
        period = leaderboard.period
        before, after = period.before(), period.after(self._core.calendar.today())
        return Season(
            season=period.id,
            variant=leaderboard.variant,
            bots=leaderboard.bots,
            club=leaderboard.club,
            first_day=str(period.first),
            last_day=str(period.last),
            finished=self.seasons.is_finished(period),
            previous=before.id if before else None,
            next=after.id if after else None,
            total=total,
            standings=standings,
        )
