"""The requests and routes of the seasons."""

from aiohttp import web

from napoleon.features.compete.dailies.dailies import Dailies
from napoleon.features.identity.clubs.audience import player_of
from napoleon.features.identity.clubs.clubs import Clubs
from napoleon.features.identity.players.players import Players
from napoleon.features.play.games.games import Games
from napoleon.protocol import seasons as wire
from napoleon.protocol.messages import Ok
from napoleon.runtime.turns import Turns
from napoleon.server.calls import Call
from napoleon.server.core import Core
from napoleon.server.http import query_flag, query_page
from napoleon.server.spreadsheet import Cell, long_csv, wants_csv

from .seasons import Seasons
from .tables import Reader, Table, Tables
from .topic import SeasonTopic


def install_seasons(core: Core, players: Players, clubs: Clubs, games: Games, dailies: Dailies) -> Seasons:
    seasons = Seasons(core, games, dailies)
    tables = Tables(core, players, clubs, seasons)

    @core.api.request(wire.SeasonWatch)
    async def watch(call: Call, request: wire.SeasonWatch) -> wire.SeasonReply:
        viewer = player_of(call.caller)
        table = await tables.named(viewer, request.season, request.variant, bool(request.bots), request.club)
        reader = await tables.reader(table)
        shown = await reader.for_viewer(await reader.page(), viewer)
        core.hub.unsubscribe(call.caller, SeasonTopic)
        topic = core.hub.topic(SeasonTopic, table, lambda: SeasonTopic(table, core.tasks, tables))
        topic.follow(call.caller, shown)
        return wire.SeasonReply(shown)

    @core.api.request(wire.SeasonUnwatch)
    async def unwatch(call: Call, request: wire.SeasonUnwatch) -> Ok:
        core.hub.unsubscribe(call.caller, SeasonTopic)
        return Ok()

    @core.api.route("/v1/seasons/{season}")
    async def season(request: web.Request) -> wire.Season | web.Response:
        player, query = await players.viewing(request), request.query
        viewer, bots = player.id if player else None, query_flag(request, "bots")
        name = request.match_info["season"]
        table = await tables.named(viewer, name, query.get("variant"), bots, query.get("club"))
        reader = await tables.reader(table)
        if wants_csv(request):
            return await _as_csv(request, core.turns, table, reader)
        page = query_page(request)
        shared = await core.turns.shared(("season", table, page), lambda: reader.page(*page))
        return await reader.for_viewer(shared, viewer)

    @core.api.route("/v1/players/{id}/seasons")
    async def of_player(request: web.Request) -> wire.PlayerSeasons:
        player = await players.get(request.match_info["id"])
        return await seasons.of_player(player)

    return seasons


async def _as_csv(request: web.Request, turns: Turns, table: Table, reader: Reader) -> web.Response:
    async def page(offset: int, limit: int) -> list[tuple[Cell, ...]]:
        entries = (await reader.page(offset, limit)).standings
        return [(e.rank, e.player.name, e.points, e.days, e.won, e.player.id) for e in entries]

    name = f"season-{table.period.id}-{table.variant or 'all'}"
    return await long_csv(request, turns, name, ("rank", "name", "points", "days", "won", "player"), page)
