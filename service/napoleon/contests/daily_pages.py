"""What the routes and live tables say about the dailies."""

from contextlib import suppress
from datetime import date

from napoleon.games.games import Games
from napoleon.games.listing import Listing
from napoleon.games.state import GameState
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
from .daily import Dailies, Drawn, attempt_id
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
        drawn = await self._drawn(variant, day)
        outcome = self._outcome(day, drawn)
        if outcome["closed"] and not drawn and not await self._dailies.find(variant, day):
            raise Refusal("not_found", f"there was no daily of {variant.name} on {day}")
        standings = self.standings(table)
        total, entries = await standings.page(offset, limit)
        playing = await self._listing.unfinished(standings.playing, 0, DEFAULT_PAGE)
        return {
            **table._asdict(),
            **outcome,
            "total": total,
            "standings": entries,
            "playing": await self._listing.summaries(playing),
        }

    async def attempt(self, table: Table, viewer: Player | None) -> GameState | None:
        if viewer is None or viewer.bot != table.bots:
            return None
        return await self._games.find_readable(attempt_id(table.variant, table.date, viewer.id))

    async def place(self, table: Table, viewer: Player | None) -> Message:
        """The viewer's own part of that page."""
        return await self.standings(table).place(await self.attempt(table, viewer))

    async def today(self, viewer: Player | None) -> Message:
        day = self._calendar.today()
        briefs = await gather(self._brief(variant, str(day), viewer) for variant in VARIANTS)
        return {
            "date": str(day),
            "ends_at": self._calendar.ends_at(day),
            "closes_at": self._calendar.closes_at(day),
            "dailies": [
                {"variant": variant, **brief} for variant, brief in zip(VARIANTS, briefs, strict=True)
            ],
        }

    async def past(self, variant: Variant, viewer: Player | None, offset: int, limit: int) -> Message:
        async def row(text: str) -> Message:
            day = date.fromisoformat(text)
            outcome = self._outcome(day, await self._drawn(variant, day))
            brief = await self._brief(variant.id, text, viewer)
            return {"date": text, "closed": outcome["closed"], "deal": outcome["deal"], **brief}

        days = await self._dailies.days(variant.id).highest(
            offset, limit, most=self._calendar.today().toordinal()
        )
        return {"days": await gather(map(row, days))}

    async def _drawn(self, variant: Variant, day: date) -> Drawn | None:
        # A day whose deal is damaged must not hide the other days, nor its own attempts while it is open.
        with suppress(UnreadableStream):
            return await self._dailies.find(variant, day)
        return None

    def _outcome(self, day: date, drawn: Drawn | None) -> Message:
        """A day's times, and the deal and a winning line, which only a closed day gives away."""
        ends_at, closes_at = self._calendar.ends_at(day), self._calendar.closes_at(day)
        if drawn:
            ends_at, closes_at = min(ends_at, drawn.ends_at), drawn.closes_at
        closed = self._calendar.clock() >= closes_at
        deal, line = (drawn.deal, drawn.line) if drawn and closed else (None, None)
        return {"ends_at": ends_at, "closes_at": closes_at, "closed": closed, "deal": deal, "line": line}

    async def _brief(self, variant: str, day: str, viewer: Player | None) -> Message:
        table = Table(variant, day, bool(viewer and viewer.bot))
        standings = self.standings(table)
        place = await standings.place(await self.attempt(table, viewer), reach=0)
        return {"total": await standings.ranking.size(), "you": place["you"]}
