"""Races and matches, the leaderboards of dailies, seasons and ratings, and clubs."""

from datetime import datetime

from napoleon.protocol.clubs import ClubJoin, ClubNew, ClubReply, Clubs, ClubSummary
from napoleon.protocol.dailies import DailyAppeal, DailyUnwatch, DailyWatch, Day, Days, Standings, Today
from napoleon.protocol.matches import RatingCurve, RatingPoint, Ratings, RatingsUnwatch, RatingsWatch
from napoleon.protocol.messages import Ok
from napoleon.protocol.races import RaceNew, Races, RaceWatch
from napoleon.protocol.seasons import PlayerSeasons, Season, SeasonUnwatch, SeasonWatch

from ..club import Club
from ..connection import AUTO_ID
from ..following import Feed, open_feed
from ..game import new_key
from ..inputs import deal_number, invitation, variant_id
from ..match import find_match
from ..models import ClubState, RaceState, parse
from ..race import Race, milliseconds, open_race
from ..spreadsheet import fetch_csv
from .base import ClientBase


class CompetingCalls(ClientBase):
    async def new_race(
        self,
        variant: str,
        deal: int | str | None = None,
        *,
        seconds: int | None = None,
        exhibition: bool = False,
        private: bool = False,
        club: str | None = None,
        starts_at: int | datetime | None = None,
        capacity: int | None = None,
        bots: bool = True,
    ) -> Race:
        """Opens a race with you as its host and first entrant. `starts_at` may be in Unix milliseconds."""
        starts_at = None if starts_at is None else milliseconds(starts_at)
        terms = seconds, exhibition, private, club, starts_at, capacity, bots
        request = RaceNew(AUTO_ID, variant_id(variant), deal_number(deal), *terms, key=new_key())
        return await open_race(self._following, request)

    async def join_race(self, race_id: str) -> Race:
        race = await self.watch_race(race_id)
        await race.join()
        return race

    async def watch_race(self, race_id: str) -> Race:
        return await open_race(self._following, RaceWatch(AUTO_ID, race_id))

    async def race(self, race_id: str) -> RaceState:
        """A race as it stands, with all its entrants."""
        return await self._get(RaceState, "races", race_id)

    async def races(
        self, *, status: str = "open", club: str | None = None, limit: int = 50, offset: int = 0
    ) -> tuple[RaceState, ...]:
        """The public races, or a club's, that are `open`, `running` or `finished`."""
        return (await self._get(Races, "races", status=status, club=club, limit=limit, offset=offset)).races

    async def own_races(self, *, limit: int = 50, offset: int = 0) -> tuple[RaceState, ...]:
        """The unfinished races that you have entered, private ones included, soonest first."""
        return (await self._get(Races, "me", "races", limit=limit, offset=offset)).races

    async def match(self, variant: str | None = None) -> Race:
        """Waits for an opponent, and gives a rated race that starts by itself. Cancel it to stop waiting."""
        return await find_match(self._following, variant and variant_id(variant))

    async def ratings(
        self, *, bots: bool | None = None, club: str | None = None, limit: int = 50, offset: int = 0
    ) -> Ratings:
        """A page of the players whose ratings are not provisional, the best first."""
        bots = self._of_bots(bots)
        return await self._get(Ratings, "ratings", bots=bots, club=club, limit=limit, offset=offset)

    async def watch_ratings(self, *, bots: bool | None = None, club: str | None = None) -> Feed[Ratings]:
        """The leaderboard of ratings, live. A second call ends the first feed."""
        watch = RatingsWatch(AUTO_ID, self._of_bots(bots), club)
        return await open_feed(
            self._following, watch, RatingsUnwatch(AUTO_ID), lambda m: parse(m["ratings"], Ratings)
        )

    async def rating_curve(self, player_id: str) -> tuple[RatingPoint, ...]:
        """A player's rating after each of their last 100 rated races, the oldest first."""
        return (await self._get(RatingCurve, "players", player_id, "ratings")).points

    async def today(self) -> Today:
        """Today's nine dailies, with your attempt at each."""
        return await self._get(Today, "daily")

    async def appeal(self, game_id: str) -> None:
        """Asks a moderator to review your held attempt."""
        await self._connection.ask(DailyAppeal(AUTO_ID, game_id), Ok)

    async def days(self, variant: str, *, limit: int = 50, offset: int = 0) -> tuple[Day, ...]:
        """A variant's dailies, newest first."""
        return (await self._get(Days, "daily", variant_id(variant), limit=limit, offset=offset)).days

    async def standings(
        self,
        variant: str,
        date: str | None = None,
        *,
        bots: bool | None = None,
        club: str | None = None,
        limit: int = 50,
        offset: int = 0,
    ) -> Standings:
        """A page of a daily's leaderboard: by default today's, and the one that you would be ranked in."""
        path = "daily", variant_id(variant), date or "today"
        return await self._get(
            Standings, *path, bots=self._of_bots(bots), club=club, limit=limit, offset=offset
        )

    async def watch_standings(
        self, variant: str, date: str | None = None, *, bots: bool | None = None, club: str | None = None
    ) -> Feed[Standings]:
        """A daily's leaderboard, live. A second call ends the first feed."""
        watch = DailyWatch(AUTO_ID, variant_id(variant), date, self._of_bots(bots), club)
        return await open_feed(
            self._following, watch, DailyUnwatch(AUTO_ID), lambda m: parse(m["daily"], Standings)
        )

    async def season(
        self,
        season: str = "week",
        *,
        variant: str | None = None,
        bots: bool | None = None,
        club: str | None = None,
        limit: int = 50,
        offset: int = 0,
    ) -> Season:
        """A page of the `week`, the `month`, or one such as `2026-W52`. `variant` may be `featured`."""
        variant, bots = variant and variant_id(variant), self._of_bots(bots)
        return await self._get(
            Season, "seasons", season, variant=variant, bots=bots, club=club, limit=limit, offset=offset
        )

    async def watch_season(
        self,
        season: str = "week",
        *,
        variant: str | None = None,
        bots: bool | None = None,
        club: str | None = None,
    ) -> Feed[Season]:
        """A season's leaderboard, live. A second call ends the first feed."""
        watch = SeasonWatch(AUTO_ID, season, variant and variant_id(variant), self._of_bots(bots), club)
        return await open_feed(
            self._following, watch, SeasonUnwatch(AUTO_ID), lambda m: parse(m["season"], Season)
        )

    async def player_seasons(self, player_id: str) -> PlayerSeasons:
        """A player's points for each day, and podium places in finished seasons."""
        return await self._get(PlayerSeasons, "players", player_id, "seasons")

    async def csv(self, table: Standings | Season | RaceState, *, score: bool = False) -> bytes:
        """A whole leaderboard as it stands now, or with `score` a rematch's score, for a spreadsheet."""
        return await fetch_csv(self._connection, table, score)

    async def new_club(self, name: str) -> Club:
        reply = await self._connection.ask(ClubNew(AUTO_ID, name, key=new_key()), ClubReply)
        return Club(self._following, reply.club)

    async def join_club(self, club: str, code: str | None = None) -> Club:
        """Joins with an invitation link, or with a club's id and its code."""
        club, code = invitation(club) if code is None else (club, code)
        return Club(
            self._following, (await self._connection.ask(ClubJoin(AUTO_ID, club, code), ClubReply)).club
        )

    async def club(self, club_id: str) -> Club:
        """One of your clubs."""
        return Club(self._following, await self._get(ClubState, "clubs", club_id))

    async def clubs(self) -> tuple[ClubSummary, ...]:
        return (await self._get(Clubs, "clubs")).clubs

    def _of_bots(self, bots: bool | None) -> bool:
        """By default, the leaderboard is the one that you would be ranked in."""
        return bool(self.player and self.player.bot) if bots is None else bots
