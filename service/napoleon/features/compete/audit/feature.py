"""The routes that show a moderator the evidence, and the action that releases a hold."""

from collections.abc import Callable
from functools import partial

from aiohttp import web

from napoleon.features.compete.dailies.dailies import Dailies
from napoleon.features.compete.seasons.seasons import Seasons
from napoleon.features.identity.host.actions import Order
from napoleon.features.identity.host.feature import Host
from napoleon.features.identity.players.players import Players
from napoleon.features.identity.profiles.history import Histories
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.model import GameState
from napoleon.protocol import audit as wire
from napoleon.server.core import Core
from napoleon.server.http import query_page

from .auditor import Auditor


def install_audit(
    core: Core,
    players: Players,
    games: Games,
    dailies: Dailies,
    seasons: Seasons,
    histories: Histories,
    host: Host,
) -> Callable[[], Auditor]:
    auditor = partial(Auditor, core.calendar, players, games, dailies, seasons, histories, host.reports)

    @host.actions.add("release", host.subjects.game)
    async def release(game: GameState, order: Order) -> str:
        await dailies.holds.release(game.id)
        return f"The attempt {game.id} is released."

    @core.api.route("/v1/host/holds")
    async def holds(request: web.Request) -> wire.Audit:
        await players.moderating(request)
        return await auditor().queue(*query_page(request))

    @core.api.route("/v1/host/audit/{period}")
    async def audit(request: web.Request) -> wire.Audit:
        await players.moderating(request)
        return await auditor().audit(request.match_info["period"])

    @core.api.route("/v1/host/evidence/{id}")
    async def evidence(request: web.Request) -> wire.Evidence:
        moderator = await players.moderating(request)
        return await auditor().evidence(request.match_info["id"], moderator.id)

    return auditor
