"""Drawing each day's deal, and beginning attempts at it."""

import asyncio
from contextlib import suppress
from datetime import date, timedelta
from functools import partial

from msgspec.structs import replace

from napoleon.eventlog.errors import UnreadableStream
from napoleon.eventlog.projection import Projection
from napoleon.features.compete.holds.holds import Holds
from napoleon.features.identity.players.model import Player
from napoleon.features.identity.players.players import Players
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.model import GAME, Contest, GameState, deal_for
from napoleon.rules import VARIANTS, Variant
from napoleon.runtime.errors import Refusal
from napoleon.runtime.workers import Asker, Priority
from napoleon.server.calls import Call
from napoleon.server.core import Core
from napoleon.store.views.index import Index
from napoleon.store.views.views import Views

from . import standings
from .closing import Closing
from .model import DAY, Day, Drawn, attempt_id, drawn_for
from .points import featured


async def _list_day(views: Views, day: Day) -> None:
    await Index(views, f"days:{day.variant}", "drawn").add({str(day.date): day.date.toordinal()})


class Dailies:
    def __init__(self, core: Core, players: Players, games: Games) -> None:
        self.repository = core.registry.add(DAY)
        self.holds = Holds(core, players, games)
        self.standings = core.add_projection(
            Projection(
                name="standings",
                version=1,
                source=GAME,
                cares=standings.begins_or_ends_an_attempt,
                project=partial(standings.project, self.holds),
                awaits=[self.holds.screener],
            )
        )
        self._days = core.add_projection(Projection(name="days", version=1, source=DAY, project=_list_day))
        self.closing = Closing(core, self.repository, games, self.standings)
        self._core = core
        self._games = games
        self._calendar = core.calendar
        self._drawing: dict[tuple[Variant, date], asyncio.Task[Drawn]] = {}

    def days(self, variant: str) -> Index:
        """The dates that have a deal, tomorrow's included."""
        return Index(self._days, f"days:{variant}", "drawn")

    async def find(self, variant: Variant, day: date) -> Drawn | None:
        found = await self.repository.find(f"{variant.id}:{day}")
        return found.drawn if found else None

    async def par(self, variant: Variant, day: date) -> int:
        """The par that points are counted against. If the day's stream is lost, a win earns the least."""
        drawn = await self.find(variant, day)
        return len(drawn.line) if drawn else 0

    async def attempt(self, call: Call, player: Player, variant: Variant, date_text: str | None) -> GameState:
        """The player's attempt: resumed, or begun if the day is today."""
        while True:
            day = self._calendar.parse(date_text)
            game_id = attempt_id(variant.id, str(day), player.id)
            if state := await self._games.find(game_id):
                return state
            if day != self._calendar.today():
                if date_text in (None, "today"):
                    continue
                raise Refusal("not_found", f"you did not begin the daily of {day}, and that day has ended")
            self._games.admit(call.caller, game_id)
            stored = await self.repository.find(f"{variant.id}:{day}")
            if stored and stored.closed:
                raise Refusal("forbidden", "today's daily has closed early: the server's time was changed")
            drawn = stored.drawn if stored else None
            if drawn is None:
                call.detach()
                drawn = await self._draw_now(variant, day)
            # The attempt's clock starts only now, and midnight may have passed while the deal was drawn.
            now = self._calendar.clock()
            if self._calendar.day_at(now) == day:
                if now >= drawn.ends_at:
                    raise Refusal(
                        "forbidden", "today's daily has ended early: the server's time zone was changed"
                    )
                contest = Contest("daily", str(day), drawn.closes_at)
                dealt = deal_for(player.id, player.bot, variant, int(drawn.deal), contest)
                screened = self._core.settings.holds and not player.bot
                return await self._games.create(game_id, replace(dealt, screened=screened), now)

    async def prepare(self) -> None:
        """Draws what is missing for today and tomorrow, whenever the solver has nothing else to do."""
        today = self._calendar.today()
        for day in (today, today + timedelta(days=1)):
            # On a new server the first players come for the deal of the day, and should find its par.
            for variant in sorted(VARIANTS.values(), key=lambda variant: variant.id != featured(day)):
                with suppress(UnreadableStream):
                    if not await self.find(variant, day):
                        await self._draw(variant, day, background=True)

    async def _draw_now(self, variant: Variant, day: date) -> Drawn:
        """One search serves all who wait, and goes on if the first of them leaves."""
        if (variant, day) not in self._drawing:
            task = self._core.tasks.spawn(self._draw(variant, day, background=False))
            self._drawing[variant, day] = task
            task.add_done_callback(lambda _: self._drawing.pop((variant, day)))
        return await asyncio.shield(self._drawing[variant, day])

    async def _draw(self, variant: Variant, day: date, *, background: bool) -> Drawn:
        day_id = f"{variant.id}:{day}"
        asker = Asker(f"day:{day_id}", priority=Priority.BACKGROUND if background else Priority.PLAYING)
        number, line = await self._games.dealer.winnable_deal(variant, asker)
        if background:
            line = await self._games.dealer.shortened(variant, number, line, asker)
        stored, _ = await self.repository.execute(day_id, drawn_for(self._calendar, day, number, line))
        return stored.drawn
