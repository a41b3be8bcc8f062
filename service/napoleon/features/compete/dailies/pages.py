"""What the routes and live leaderboards say about the dailies."""

from contextlib import suppress
from datetime import date
from itertools import chain
from typing import NamedTuple

from napoleon.eventlog.errors import UnreadableStream
from napoleon.features.identity.clubs.clubs import Clubs
from napoleon.features.identity.players.model import Player
from napoleon.features.identity.players.players import Players
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.replays import replay
from napoleon.live.leaderboard import NEIGHBOURS, Place
from napoleon.protocol import dailies as wire
from napoleon.protocol.coach import Replay
from napoleon.protocol.limits import DEFAULT_PAGE
from napoleon.rules import VARIANTS, Variant
from napoleon.rules.game import Ended, Moved
from napoleon.runtime.errors import Refusal
from napoleon.runtime.tasks import gather
from napoleon.server.core import Core

from .dailies import Dailies
from .model import Day, Drawn, attempt_id
from .points import featured
from .standings import Leaderboard, Standings


class _Outcome(NamedTuple):
    """A day's times, and the deal and a winning line, which only a closed day gives away."""

    ends_at: int
    closes_at: int
    closed: bool
    deal: str | None
    line: tuple[str, ...] | None
    par: int | None


class DailyPages:
    def __init__(self, core: Core, players: Players, clubs: Clubs, games: Games, dailies: Dailies) -> None:
        self.clubs = clubs
        self._core = core
        self._players = players
        self._games = games
        self._dailies = dailies
        self._calendar = core.calendar

    def standings(self, leaderboard: Leaderboard) -> Standings:
        """Everyone's standings, even if the leaderboard is a club's."""

        async def par() -> int:
            drawn = await self._drawn(leaderboard)
            return len(drawn.line) if drawn else 0

        return Standings(self._dailies.standings, self._players, leaderboard, par)

    async def named(
        self, viewer: str | None, variant: Variant | None, day: str | None, bots: bool, club: str | None
    ) -> Leaderboard:
        """The leaderboard that a client asks for: without a variant, the deal of the day's.

        Refuses a club's to a stranger.
        """
        when = self._calendar.parse(day)
        leaderboard = Leaderboard(variant.id if variant else featured(when), str(when), bots, club)
        if club is not None:
            await self.clubs.for_member(club, viewer)
        return leaderboard

    async def narrowed(self, leaderboard: Leaderboard) -> Standings:
        """The standings among the members of the leaderboard's club, if it has one."""
        standings = self.standings(leaderboard)
        if leaderboard.club:
            members = await self.clubs.members(leaderboard.club)
            await self._core.turns.run(len(members), lambda: standings.keep_only(members))
        return standings

    async def page(
        self, leaderboard: Leaderboard, offset: int = 0, limit: int = DEFAULT_PAGE
    ) -> wire.Standings:
        """The part of a day's page that is the same for every viewer."""
        asked = leaderboard, offset, limit
        return await self._core.turns.shared(asked, lambda: self._read(*asked))

    async def _read(self, leaderboard: Leaderboard, offset: int, limit: int) -> wire.Standings:
        variant, day = VARIANTS[leaderboard.variant], date.fromisoformat(leaderboard.date)
        stored = await self._stored(variant, day)
        outcome = self._outcome(day, stored)
        if outcome.closed and not stored and not await self._dailies.find(variant, day):
            raise Refusal("not_found", f"there was no daily of {variant.name} on {day}")
        standings, listing = await self.narrowed(leaderboard), self._games.listing
        total, entries = await standings.page(offset, limit)
        unfinished = await listing.unfinished(standings.playing, 0, DEFAULT_PAGE)
        playing = await listing.summaries(await listing.public(unfinished))
        return wire.Standings(
            **leaderboard._asdict(),
            **outcome._asdict(),
            total=total,
            standings=entries,
            playing=playing,
            featured=featured(day) == variant.id,
        )

    async def place(
        self, leaderboard: Leaderboard, standings: Standings, player: str, reach: int = NEIGHBOURS
    ) -> Place:
        game_id = attempt_id(leaderboard.variant, leaderboard.date, player)
        attempt = await self._games.repository.find_readable(game_id)
        if attempt and attempt.dealt.bot == leaderboard.bots:
            return await standings.place(attempt, await self._dailies.holds.settled(attempt), reach)
        return Place()

    async def today(self, viewer: Player | None) -> wire.Today:
        day = self._calendar.today()
        dailies = await gather(self._summary(variant, str(day), viewer) for variant in VARIANTS)
        ends_at, closes_at = self._calendar.ends_at(day), self._calendar.closes_at(day)
        return wire.Today(str(day), ends_at, closes_at, tuple(dailies), featured(day))

    async def past(
        self, variant: Variant | None, viewer: Player | None, offset: int, limit: int
    ) -> wire.Days:
        """Without a variant, the deals of the day."""

        async def row(text: str) -> wire.Day:
            day = date.fromisoformat(text)
            own = variant or VARIANTS[featured(day)]
            outcome = self._outcome(day, await self._stored(own, day))
            summary = await self._summary(own.id, text, viewer)
            return wire.Day(
                text, outcome.closed, summary.total, outcome.deal, summary.you, outcome.par, own.id
            )

        async def featured_days(id_: str) -> list[str]:
            days = await self._dailies.days(id_).highest(0, (offset + limit) * len(VARIANTS), most=today)
            return [day for day in days if featured(date.fromisoformat(day)) == id_]

        today = self._calendar.today().toordinal()
        if variant:
            days = await self._dailies.days(variant.id).highest(offset, limit, most=today)
        else:
            days = sorted(chain(*await gather(map(featured_days, VARIANTS))), reverse=True)[offset:][:limit]
        return wire.Days(tuple(await self._core.turns.map(row, days)))

    async def winning_line(self, variant: Variant, day: date) -> Replay:
        outcome = self._outcome(day, await self._dailies.closing.find(f"{variant.id}:{day}"))
        if not outcome.closed:
            raise Refusal("forbidden", "a day's winning line stays secret until the day has closed")
        if not (outcome.deal and outcome.line):
            raise Refusal("not_found", f"there was no daily of {variant.name} on {day}")
        return replay(variant, int(outcome.deal), [*map(Moved, outcome.line), Ended("won")])

    async def _stored(self, variant: Variant, day: date) -> Day | None:
        # A day whose deal is damaged must not hide the other days, nor its own attempts while it is open.
        with suppress(UnreadableStream):
            return await self._dailies.closing.find(f"{variant.id}:{day}")
        return None

    def _outcome(self, day: date, stored: Day | None) -> _Outcome:
        drawn = stored.drawn if stored else None
        ends_at, closes_at = self._calendar.ends_at(day), self._calendar.closes_at(day)
        if drawn:
            ends_at, closes_at = min(ends_at, drawn.ends_at), drawn.closes_at
        closed = stored.closed if stored else self._calendar.clock() >= closes_at
        deal, line = (drawn.deal, drawn.line) if drawn and closed else (None, None)
        return _Outcome(ends_at, closes_at, closed, deal, line, drawn.par if drawn else None)

    async def _summary(self, variant: str, day: str, viewer: Player | None) -> wire.DailySummary:
        leaderboard = Leaderboard(variant, day, bool(viewer and viewer.bot))
        standings = self.standings(leaderboard)
        place = await self.place(leaderboard, standings, viewer.id, reach=0) if viewer else Place()
        drawn = await self._drawn(leaderboard)
        return wire.DailySummary(
            variant, await standings.ranking.size(), place.you, drawn.par if drawn else None
        )

    async def _drawn(self, leaderboard: Leaderboard) -> Drawn | None:
        day = await self._dailies.repository.find_readable(f"{leaderboard.variant}:{leaderboard.date}")
        return day.drawn if day else None
