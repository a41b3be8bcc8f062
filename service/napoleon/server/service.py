"""Wires the parts of a node together, and routes streams to their projections and timers."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from napoleon.contests.calendar import Calendar
from napoleon.contests.daily import Dailies
from napoleon.contests.daily_pages import DailyPages
from napoleon.contests.fair_play import FairPlay
from napoleon.contests.race_feed import RaceFeeds
from napoleon.contests.races import Races
from napoleon.contests.standings import Table
from napoleon.contests.timers import Timers
from napoleon.games.advice import Advice
from napoleon.games.commands import Commands
from napoleon.games.games import Games
from napoleon.games.listing import Listing
from napoleon.games.state import GameState
from napoleon.players.history import History
from napoleon.players.players import Players
from napoleon.runtime.clock import Clock, system_clock
from napoleon.runtime.tasks import Tasks
from napoleon.store.database import Database
from napoleon.store.outbox import Outbox
from napoleon.store.preflight import open_database
from napoleon.store.store import Store
from napoleon.workers import Workers

from .settings import Settings

_SWEEP_SECONDS = 3
_PREPARE_SECONDS = 60


class Service:
    def __init__(self, settings: Settings, database: Database, clock: Clock) -> None:
        self.settings = settings
        self.clock = clock
        self.database = database
        self.tasks = tasks = Tasks()
        self.workers = Workers(settings.solver_size())
        self.calendar = Calendar(settings.zone(), clock)
        self.store = store = Store(database, tasks)
        self.outbox = Outbox(database, tasks, self.project)
        store.streams.on_note = self.outbox.nudge

        self.players = players = Players(store, clock)
        self.games = games = Games(store, tasks, players, clock)
        self.listing = Listing(games, players, clock)
        self.commands = Commands(games, store.streams, clock)
        self.advice = Advice(games, self.commands, self.workers, store.transient, clock)
        self.dailies = Dailies(store, tasks, games, self.advice, self.calendar)
        self.daily_pages = DailyPages(database, players, games, self.listing, self.dailies, self.calendar)
        self.races = Races(store, players, games, self.advice, clock)
        self.race_feeds = RaceFeeds(store.subscriptions, tasks, players, games, self.races)
        self.fair_play = FairPlay(games, self.races, clock)
        # Apart, so that no race starts late because a day is closing on thousands of attempts.
        self.race_timers = Timers(database, "race", clock, self.races.advance)
        self.game_timers = Timers(database, "game", clock, games.expire)

    def start_background_work(self) -> None:
        self.tasks.every(_SWEEP_SECONDS, self.outbox.sweep)
        for timers in (self.race_timers, self.game_timers):
            self.tasks.every(0.01, timers.fire_and_wait)
        self.tasks.every(1, self.games.presence.share)
        if self.settings.prepare_dailies:
            self.tasks.every(_PREPARE_SECONDS, self.dailies.prepare)

    async def project(self, stream: str) -> None:
        """Brings every projection of a stream up to that stream's present state."""
        kind, _, name = stream.partition(":")
        if kind == "game":
            if state := await self.games.find(name):
                await self._project_game(state)
        elif kind == "day":
            await self.dailies.project(name)
        elif kind == "race":
            race, _ = await self.races.journal.load(name)
            if race:
                await self.races.project(race)
                if race.due_at is not None:
                    await self.race_timers.set(name, race.due_at)
                if race.status == "running":
                    await self.races.advance(name)  # Its games may all have ended before it was marked so.
        elif kind == "player" and (player := await self.players.find(name)):
            if player.ever_locked_out:
                await self.players.locked_out.post(name)
            for state in await self.games.find_all(player.voided):
                await self._project_game(state)

    async def _project_game(self, state: GameState) -> None:
        dealt, game = state.dealt, state.game
        voided = bool(game.outcome) and state.id in (await self.players.shown(dealt.player)).voided
        await History(self.database, dealt.player).record(state.summary(), game.seq, voided=voided)
        await self.listing.project(state)
        if state.date and dealt.closes_at:
            table = Table(dealt.variant, state.date, dealt.bot)
            await self.daily_pages.standings(table).project(state, voided=voided)
            change_timer = self.game_timers.cancel if game.outcome else self.game_timers.set
            await change_timer(state.id, dealt.closes_at)
        if state.race and game.outcome:
            await self.races.advance(state.race)


@asynccontextmanager
async def open_service(
    settings: Settings, redis_url: str, clock: Clock = system_clock
) -> AsyncIterator[Service]:
    """A service on a running Redis, with its background work not yet started."""
    database = await open_database(redis_url)
    try:
        service = Service(settings, database, clock)
        try:
            yield service
        finally:
            await service.tasks.close()
            await service.workers.close()
    finally:
        await database.close()
