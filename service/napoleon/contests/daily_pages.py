"""What the routes and live tables say about the dailies."""

from contextlib import suppress
from datetime import date

from napoleon.games.games import Games
from napoleon.games.listing import Listing
from napoleon.players.player import Player
from napoleon.players.players import Players
from napoleon.protocol.codec import Message
from napoleon.protocol.errors import Refusal
from napoleon.protocol.limits import DEFAULT_PAGE
from napoleon.rules import VARIANTS, Variant
from napoleon.runtime.tasks import gather
from napoleon.store.database import Database
from napoleon.store.errors import UnreadableStream

from .calendar import Calendar
from .daily import Dailies, attempt_id
from .standings import Standings, Table


class DailyPages:
    def __init__(
        self,
        database: Database,
        players: Players,
        games: Games,
        listing: Listing,
        dailies: Dailies,
        calendar: Calendar,
    ) -> None:
        self._database = database
        self._players = players
        self._games = games
        self._listing = listing
        self._dailies = dailies
        self._calendar = calendar

    def standings(self, table: Table) -> Standings:
        return Standings(self._database, self._players, table)

    async def table(self, table: Table, offset: int = 0, limit: int = DEFAULT_PAGE) -> Message:
        """The part of a day's page that is the same for every viewer."""
        variant, day = VARIANTS[table.variant], date.fromisoformat(table.date)
        standings = self.standings(table)
        outcome = await self._outcome(variant, day)
        total, entries = await standings.page(offset, limit)
        playing = await self._listing.unfinished(standings.playing, 0, DEFAULT_PAGE)
        return {
            **table._asdict(),
            **self._times(day),
            **outcome,
            "total": total,
            "standings": entries,
            "playing": await self._listing.summaries(playing),
        }

    async def place(self, table: Table, viewer: Player | None, reach: int = 2) -> Message:
        """The viewer's own part of that page."""
        if viewer and viewer.bot == table.bots:
            attempt = await self._games.find_readable(attempt_id(table.variant, table.date, viewer.id))
            if attempt:
                own, neighbours = await self.standings(table).around(attempt, reach)
                return {"you": own, "neighbours": neighbours}
        return {"you": None, "neighbours": []}

    async def today(self, viewer: Player | None) -> Message:
        day = self._calendar.today()
        briefs = await gather(self._brief(variant, str(day), viewer) for variant in VARIANTS)
        dailies = [{"variant": variant, **brief} for variant, brief in zip(VARIANTS, briefs, strict=True)]
        return {"date": str(day), **self._times(day), "dailies": dailies}

    async def past(self, variant: Variant, viewer: Player | None, offset: int, limit: int) -> Message:
        async def row(day: str) -> Message:
            closed, drawn = self._calendar.is_closed(when := date.fromisoformat(day)), None
            # A day whose deal is damaged or lost must not hide the others.
            with suppress(UnreadableStream):
                drawn = await self._dailies.find(variant, when) if closed else None
            brief = await self._brief(variant.id, day, viewer)
            return {"date": day, "closed": closed, "deal": drawn.deal if drawn else None, **brief}

        today = self._calendar.today().toordinal()
        return {
            "days": await gather(
                map(row, await self._dailies.days(variant.id).highest(offset, limit, most=today))
            )
        }

    def _times(self, day: date) -> Message:
        return {"ends_at": self._calendar.ends_at(day), "closes_at": self._calendar.closes_at(day)}

    async def _outcome(self, variant: Variant, day: date) -> Message:
        """The deal and a winning line, which only a closed day gives away."""
        if not self._calendar.is_closed(day):
            return {"closed": False, "deal": None, "line": None}
        drawn = await self._dailies.find(variant, day)
        if drawn is None:
            raise Refusal("not_found", f"there was no daily of {variant.name} on {day}")
        return {"closed": True, "deal": drawn.deal, "line": drawn.line}

    async def _brief(self, variant: str, day: str, viewer: Player | None) -> Message:
        table = Table(variant, day, bool(viewer and viewer.bot))
        place = await self.place(table, viewer, reach=0)
        return {"total": await self.standings(table).ranking.size(), "you": place["you"]}
