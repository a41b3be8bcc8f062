"""The one place that lists the features. Each is given the core, and the features that it builds on."""

import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from napoleon.admin.rebuild import CHECK_SECONDS, first_views, rebuild_outdated
from napoleon.features.compete.audit.feature import install_audit
from napoleon.features.compete.dailies.feature import install_dailies
from napoleon.features.compete.matches.feature import install_matches
from napoleon.features.compete.races.feature import install_races
from napoleon.features.compete.results.feature import install_results
from napoleon.features.compete.seasons.feature import install_seasons
from napoleon.features.identity.accounts.export import Export
from napoleon.features.identity.accounts.feature import install_accounts
from napoleon.features.identity.checks.feature import install_checks
from napoleon.features.identity.club_home.feature import install_club_home
from napoleon.features.identity.club_home.homes import Homes
from napoleon.features.identity.clubs.feature import install_clubs
from napoleon.features.identity.departures.feature import install_departures
from napoleon.features.identity.host.feature import install_host
from napoleon.features.identity.host.stepping_in import install_stepping_in
from napoleon.features.identity.moderation.feature import install_moderation
from napoleon.features.identity.players.feature import install_players
from napoleon.features.identity.profiles.feature import install_profiles
from napoleon.features.play.coach.feature import install_coach
from napoleon.features.play.games.feature import install_games
from napoleon.features.play.ghosts.feature import install_ghosts
from napoleon.features.play.lessons.feature import install_lessons
from napoleon.features.play.puzzles.feature import install_puzzles
from napoleon.features.play.shared_games.feature import install_shared_games
from napoleon.features.watch.cheers.feature import install_cheers
from napoleon.features.watch.info.feature import install_info
from napoleon.features.watch.lobby.feature import install_lobby
from napoleon.features.watch.previews.feature import install_previews
from napoleon.features.watch.tv.feature import install_tv
from napoleon.runtime.clock import Clock, steady_clock, system_steps
from napoleon.runtime.steps import WatchedClock
from napoleon.server import routes
from napoleon.server.app import serving
from napoleon.server.core import Core
from napoleon.server.node import Node
from napoleon.server.settings import Settings
from napoleon.store.redis.database import Database
from napoleon.store.redis.preflight import open_database

from . import nightly


class Service(Core):
    def __init__(self, settings: Settings, database: Database, clock: WatchedClock) -> None:
        super().__init__(settings, database, clock)
        routes.register(self)
        install_previews(self)
        install_lessons(self)
        self.players, self.admission = install_players(self)
        self.clubs = install_clubs(self, self.players)
        self.games = install_games(self, self.players)
        install_shared_games(self, self.players, self.games)
        install_ghosts(self, self.players, self.games)
        self.races = install_races(self, self.players, self.clubs, self.games)
        self.ratings = install_matches(self, self.players, self.clubs, self.games, self.races)
        self.dailies = install_dailies(self, self.players, self.clubs, self.games)
        self.puzzles = install_puzzles(self, self.players, self.games, self.dailies)
        self.histories = histories = install_profiles(
            self, self.players, self.games, self.ratings.rating, self.puzzles.rating_if_any
        )
        self.coach = install_coach(self, self.players, self.games, self.dailies)
        self.seasons = install_seasons(self, self.players, self.clubs, self.games, self.dailies)
        homes = Homes(self, self.clubs, self.games, self.seasons, self.races, histories)
        install_club_home(self, self.players, self.clubs, homes)
        export = Export(
            self, self.clubs, self.games, self.seasons, self.races, histories, self.ratings, self.puzzles
        )
        self.deletion = install_accounts(self, self.players, self.clubs, export)
        self.host = install_host(
            self, self.players, self.admission, self.clubs, self.games, histories, self.deletion
        )
        install_stepping_in(self.host, self.clubs, self.races)
        self.auditor = install_audit(
            self, self.players, self.games, self.dailies, self.seasons, histories, self.host
        )
        install_info(self, self.host.notices.for_info)
        install_moderation(self, histories)
        install_departures(self, self.players, self.clubs, self.games, self.races, histories)
        install_checks(self, self.players, self.clubs, self.games, self.races)
        install_lobby(self, self.games, self.races)
        install_tv(self, self.players, self.games, histories)
        install_cheers(self, self.games)
        install_results(self, self.players, self.games, histories)


@asynccontextmanager
async def open_service(
    settings: Settings, redis_url: str, clock: Clock = steady_clock, steps: Clock = system_steps
) -> AsyncIterator[Service]:
    """A service on a running Redis, with its background work not yet started."""
    database = await open_database(redis_url, 0 if settings.embedded else settings.replicas)
    try:
        service = Service(settings, database, WatchedClock(clock, steps))
        try:
            await service.store.archive.open()
            yield service
        finally:
            await service.close()
    finally:
        await database.close()


@asynccontextmanager
async def running_node(
    settings: Settings,
    redis_url: str,
    listeners: Sequence[socket.socket],
    clock: Clock = steady_clock,
    steps: Clock = system_steps,
) -> AsyncIterator[Node]:
    async with open_service(settings, redis_url, clock, steps) as service:
        service.tasks.every(CHECK_SECONDS, lambda: rebuild_outdated(service))
        if settings.backup_dir:
            service.every(nightly.CHECK_SECONDS, nightly.Nightly(service, redis_url).run_if_due)
        await first_views(service)
        async with serving(service, listeners) as node:
            yield node
