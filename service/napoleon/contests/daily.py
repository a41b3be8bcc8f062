"""The daily challenge: one proven deal a day for each variant, and one attempt at it for each player."""

import asyncio
from collections.abc import Callable
from datetime import date, timedelta

from msgspec import Struct

from napoleon.games.advice import Advice
from napoleon.games.games import Games
from napoleon.games.state import Contest, GameState, deal_for
from napoleon.players.player import Player
from napoleon.protocol.errors import Refusal
from napoleon.rules import VARIANTS, Variant
from napoleon.runtime.ids import derived_id
from napoleon.runtime.tasks import Tasks
from napoleon.store.errors import UnreadableStream
from napoleon.store.index import Index
from napoleon.store.keys import FORMAT_VERSION
from napoleon.store.store import Store
from napoleon.store.streams import Journal, Tail, require_known_format

from .calendar import Calendar


class Drawn(Struct, frozen=True, array_like=True, tag="drawn"):
    """The one event of `day:VARIANT:DATE`. It is stored data: add fields only at the end."""

    deal: str
    line: tuple[str, ...]
    ends_at: int
    closes_at: int
    """Stored, so that a change of time zone cannot reopen a day whose deal is public."""
    format: int = FORMAT_VERSION


def drawn_for(calendar: Calendar, day: date, number: int, line: tuple[str, ...]) -> Drawn:
    return Drawn(str(number), line, calendar.ends_at(day), calendar.closes_at(day))


def _first(_id: str, earlier: Drawn | None, drawn: Drawn, _at: int) -> Drawn:
    require_known_format(drawn.format)
    return earlier or drawn


def attempt_id(variant: str, day: str, player_id: str) -> str:
    """Creating the game with this id is the claim on the attempt, so there can be only one."""
    return derived_id("daily", variant, day, player_id)


class Dailies:
    def __init__(self, store: Store, tasks: Tasks, games: Games, advice: Advice, calendar: Calendar) -> None:
        self.journal = Journal[Drawn, Drawn](store.streams, "day", Drawn, _first)
        self._database = store.database
        self._tasks = tasks
        self._games = games
        self._advice = advice
        self._calendar = calendar
        self._drawing: dict[tuple[Variant, date], asyncio.Task[Drawn]] = {}

    def days(self, variant: str) -> Index:
        """The dates that have a deal, tomorrow's included."""
        return Index(self._database, f"days:{variant}", "drawn")

    async def find(self, variant: Variant, day: date) -> Drawn | None:
        return (await self.journal.load(f"{variant.id}:{day}"))[0]

    async def attempt(
        self, player: Player, variant: Variant, date_text: str | None, admit: Callable[[str], None]
    ) -> GameState:
        """The player's attempt: resumed, or begun if the day is today and `admit(game_id)` allows."""
        while True:
            day = self._calendar.parse(date_text)
            game_id = attempt_id(variant.id, str(day), player.id)
            if state := await self._games.find(game_id):
                return state
            if day != self._calendar.today():
                if date_text in (None, "today"):
                    continue
                raise Refusal("not_found", f"you did not begin the daily of {day}, and that day has ended")
            admit(game_id)
            drawn = await self.find(variant, day) or await self._draw_now(variant, day)
            # The attempt's clock starts only now, and midnight may have passed while the deal was drawn.
            now = self._calendar.clock()
            if self._calendar.day_at(now) == day:
                if now >= drawn.ends_at:
                    raise Refusal(
                        "forbidden", "today's daily has ended early: the server's time zone was changed"
                    )
                contest = Contest("daily", str(day), drawn.closes_at)
                dealt = deal_for(player.id, player.bot, variant, int(drawn.deal), contest)
                return await self._games.create(game_id, dealt, now)

    async def prepare(self) -> None:
        """Draws what is missing for today and tomorrow, whenever the solver has nothing else to do."""
        today = self._calendar.today()
        for day in (today, today + timedelta(days=1)):
            for variant in VARIANTS.values():
                try:
                    if not await self.find(variant, day):
                        await self._draw(variant, day, background=True)
                except UnreadableStream:
                    continue

    async def project(self, day_id: str) -> None:
        variant, _, day = day_id.partition(":")
        await self.days(variant).add({day: date.fromisoformat(day).toordinal()})

    async def _draw_now(self, variant: Variant, day: date) -> Drawn:
        """One search serves all who wait, and goes on if the first of them leaves."""
        if (variant, day) not in self._drawing:
            task = self._drawing[variant, day] = self._tasks.spawn(self._draw(variant, day, background=False))
            task.add_done_callback(lambda _: self._drawing.pop((variant, day)))
        return await asyncio.shield(self._drawing[variant, day])

    async def _draw(self, variant: Variant, day: date, *, background: bool) -> Drawn:
        day_id = f"{variant.id}:{day}"
        number, line = await self._advice.winnable_deal(variant, f"day:{day_id}", background=background)
        drawn = drawn_for(self._calendar, day, number, line)
        # Of several nodes that draw at once, the first to store wins, and the others adopt its deal.
        while not await self.journal.append(day_id, Tail(), self._calendar.clock(), drawn):
            if stored := await self.find(variant, day):
                return stored
        return drawn
