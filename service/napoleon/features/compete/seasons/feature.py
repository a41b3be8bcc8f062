"""The requests and routes of the seasons."""

from aiohttp import web

from napoleon.features.compete.dailies.dailies import Dailies
from napoleon.features.identity.clubs.audience import dismiss_strangers
from napoleon.features.identity.clubs.clubs import Clubs
from napoleon.features.identity.players.players import Players
from napoleon.features.play.games.games import Games
from napoleon.live.leaderboard import LeaderboardTopic, Reading
from napoleon.protocol import seasons as wire
from napoleon.protocol.limits import DEFAULT_PAGE
from napoleon.runtime.turns import Turns
from napoleon.server.calls import Call
from napoleon.server.core import Core
from napoleon.server.http import query_flag, query_page
from napoleon.server.spreadsheet import Cell, long_csv, wants_csv

from .leaderboards import Entries, Leaderboard, Leaderboards
from .seasons import Seasons


def install_seasons(core: Core, players: Players, clubs: Clubs, games: Games, dailies: Dailies) -> Seasons:
    seasons = Seasons(core, games, dailies)
    leaderboards = Leaderboards(core, players, clubs, seasons)

    class SeasonTopic(LeaderboardTopic[wire.Season]):
        push_type = wire.SeasonPush

        async def reading(self) -> Reading[wire.Season]:
            changes = await seasons.scores(self.id.period).changes()
            ranked = await leaderboards.ranked(self.id)
            page = await leaderboards.page(self.id, ranked, 0, DEFAULT_PAGE)
            members = await dismiss_strangers(self, clubs, self.id.club)
            return Reading(page, ranked.place, (changes, page.standings, members))

    @core.api.request(wire.SeasonWatch)
    async def watch(call: Call, request: wire.SeasonWatch) -> wire.SeasonReply:
        viewer, bots = call.caller.player, bool(request.bots)
        leaderboard = await leaderboards.named(viewer, request.season, request.variant, bots, request.club)
        topic = core.hub.topic(SeasonTopic, leaderboard, core.tasks)
        return wire.SeasonReply(await topic.first_page(call.caller))

    core.unwatch(wire.SeasonUnwatch, SeasonTopic)

    @core.api.route("/v1/seasons/{season}")
    async def season(request: web.Request) -> wire.Season | web.Response:
        viewer, bots = await players.viewer_id(request), query_flag(request, "bots")
        name, query = request.match_info["season"], request.query
        leaderboard = await leaderboards.named(viewer, name, query.get("variant"), bots, query.get("club"))
        ranked = await leaderboards.ranked(leaderboard)
        if wants_csv(request):
            return await _as_csv(request, core.turns, leaderboard, ranked)
        page = query_page(request)
        shared = await core.turns.shared(
            ("season", leaderboard, page), lambda: leaderboards.page(leaderboard, ranked, *page)
        )
        return (await ranked.place(viewer)).on(shared) if viewer else shared

    @core.api.route("/v1/players/{id}/seasons")
    async def of_player(request: web.Request) -> wire.PlayerSeasons:
        return await seasons.of_player(await players.get(request.match_info["id"]))

    return seasons


async def _as_csv(
    request: web.Request, turns: Turns, leaderboard: Leaderboard, ranked: Entries
) -> web.Response:
    async def page(offset: int, limit: int) -> list[tuple[Cell, ...]]:
        _, entries = await ranked.page(offset, limit)
        return [(e.rank, e.player.name, e.points, e.days, e.won, e.player.id) for e in entries]

    name = f"season-{leaderboard.period.id}-{leaderboard.variant or 'all'}"
    return await long_csv(request, turns, name, ("rank", "name", "points", "days", "won", "player"), page)
