"""Entering ended attempts in their week and month, and reading a player's days back."""

from collections.abc import Sequence
from datetime import date, timedelta

from napoleon.dailies.dailies import Dailies
from napoleon.dailies.points import WINNING_POINTS, featured, points
from napoleon.games.games import Games
from napoleon.games.model import GameState
from napoleon.players.model import Player
from napoleon.protocol.seasons import PlayerSeasons, Podium, ScoredDay
from napoleon.runtime.tasks import gather
from napoleon.server.core import Core
from napoleon.store.index import Index
from napoleon.store.season_scores import SeasonScores, totals

from .period import Period, month_of, week_of

_PODIUM = 3


def periods_of(state: GameState) -> list[Period]:
    """An attempt belongs to the day on which it began, whenever it ends."""
    if not (state.date and state.game.outcome):
        return []
    day = date.fromisoformat(state.date)
    return [week_of(day), month_of(day)]


class Seasons:
    def __init__(self, core: Core, games: Games, dailies: Dailies) -> None:
        self._core = core
        self._games = games
        self._dailies = dailies
        self._months = Index(core.database, "seasons", "months")

    def scores(self, period: Period) -> SeasonScores:
        return SeasonScores(self._core.database, period.subject, WINNING_POINTS)

    def is_finished(self, period: Period) -> bool:
        return self._core.clock() >= self._core.calendar.closes_at(period.last)

    async def project(self, state: GameState) -> None:
        if not (state.date and state.game.outcome):
            return
        day, dealt, best = date.fromisoformat(state.date), state.dealt, state.best
        earned, verdict = None, await self._games.verdict(state)
        if verdict.counts:
            par = await self._dailies.par(state.variant, day) if state.game.outcome == "won" else 0
            earned = points(state.variant, best.home, best.moves, par)
        first = day.replace(day=1)
        await self._months.add({str(first): first.toordinal()})
        await gather(
            self.scores(period).put(
                dealt.player,
                (day - period.first).days,
                dealt.variant,
                earned,
                featured=featured(day) == dealt.variant,
                bot=dealt.bot,
                version=verdict.version,
            )
            for period in periods_of(state)
        )

    async def points_on(self, day: date, players: Sequence[str]) -> dict[str, int]:
        """Of those who have ended an attempt at any daily of that day."""
        week = week_of(day)
        await self._core.registry.settled(week.subject)
        number, days = (day - week.first).days, await self.scores(week).days(players)
        return {player: own[number] for player, own in zip(players, days, strict=True) if number in own}

    async def of_player(self, player: Player) -> PlayerSeasons:
        months = [month_of(date.fromisoformat(first)) for first in await self._months.highest(0, -1)]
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
        table = self.scores(period).table(None, bots=player.bot)
        for row in await table.around(player.id, 0):
            if row.rank <= _PODIUM and (earned := totals(row.score).points):
                return Podium(period.id, row.rank, earned, await table.size())
        return None
