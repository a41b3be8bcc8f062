"""Entering ended attempts in their week and month, and reading a player's days back."""

from collections.abc import Sequence
from datetime import date, timedelta

from napoleon.eventlog.projection import Projection
from napoleon.features.compete.dailies.dailies import Dailies
from napoleon.features.compete.dailies.points import WINNING_POINTS, featured, points
from napoleon.features.identity.players.model import Player
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.model import GAME, GameState
from napoleon.protocol.seasons import PlayerSeasons, Podium, ScoredDay
from napoleon.runtime.tasks import gather
from napoleon.server.core import Core
from napoleon.store.views.index import Index
from napoleon.store.views.views import Views

from .period import Period, month_of, week_of
from .scores import SeasonScores, totals

_PODIUM = 3


def _ends_an_attempt(before: GameState | None, after: GameState) -> bool:
    return after.game.outcome is not None and after.date is not None


def _scores(views: Views, period: Period) -> SeasonScores:
    return SeasonScores(views, f"season:{period.id}", WINNING_POINTS)


class Seasons:
    def __init__(self, core: Core, games: Games, dailies: Dailies) -> None:
        self._core = core
        self._games = games
        self._dailies = dailies
        self._views = core.add_projection(
            Projection(
                name="seasons",
                version=1,
                source=GAME,
                cares=_ends_an_attempt,
                project=self._project,
                awaits=[dailies.holds.screener],
            )
        )

    def scores(self, period: Period) -> SeasonScores:
        return _scores(self._views, period)

    def is_finished(self, period: Period) -> bool:
        return self._core.clock() >= self._core.calendar.closes_at(period.last)

    async def _project(self, views: Views, state: GameState) -> None:
        """An attempt belongs to the day on which it began, whenever it ends."""
        if not (state.date and state.game.outcome):
            return
        day, dealt, best = date.fromisoformat(state.date), state.dealt, state.best
        earned, verdict = None, await self._dailies.holds.verdict(state)
        if verdict.counts:
            par = await self._dailies.par(state.variant, day) if state.game.outcome == "won" else 0
            earned = points(state.variant, best.home, best.moves, par)
        first = day.replace(day=1)
        await Index(views, "seasons", "months").add({str(first): first.toordinal()})
        await gather(
            _scores(views, period).put(
                dealt.player,
                (day - period.first).days,
                dealt.variant,
                earned,
                featured=featured(day) == dealt.variant,
                bot=dealt.bot,
                version=verdict.version,
            )
            for period in (week_of(day), month_of(day))
        )

    async def points_on(self, day: date, players: Sequence[str]) -> dict[str, int]:
        """The day's points of each of these players who has ended an attempt at any of its dailies."""
        week = week_of(day)
        number, days = (day - week.first).days, await self.scores(week).days(players)
        return {player: own[number] for player, own in zip(players, days, strict=True) if number in own}

    async def of_player(self, player: Player) -> PlayerSeasons:
        firsts = await Index(self._views, "seasons", "months").highest(0, -1)
        months = [month_of(date.fromisoformat(first)) for first in firsts]
        by_month = await gather(self.scores(month).days([player.id]) for month in months)
        days = {
            month.first + timedelta(days=number): earned
            for month, (own,) in zip(months, by_month, strict=True)
            for number, earned in sorted(own.items(), reverse=True)
        }
        played = {period for day in days for period in (week_of(day), month_of(day))}
        finished = sorted(filter(self.is_finished, played), key=lambda p: (p.last, p.id), reverse=True)
        podiums = await gather(self._podium(period, player) for period in finished)
        return PlayerSeasons(
            str(self._core.calendar.today()),
            tuple(ScoredDay(str(day), earned, earned >= WINNING_POINTS) for day, earned in days.items()),
            tuple(filter(None, podiums)),
        )

    async def _podium(self, period: Period, player: Player) -> Podium | None:
        leaderboard = self.scores(period).ranking(None, bots=player.bot)
        for row in await leaderboard.around(player.id, 0):
            if row.rank <= _PODIUM and (earned := totals(row.score).points):
                return Podium(period.id, row.rank, earned, await leaderboard.size())
        return None
