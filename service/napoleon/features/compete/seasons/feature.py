"""The requests and routes of the seasons."""

from aiohttp import web

from napoleon.features.compete.dailies.dailies import Dailies
from napoleon.features.identity.clubs.audience import dismiss_strangers
from napoleon.features.identity.clubs.clubs import Clubs
from napoleon.features.identity.players.players import Players
from napoleon.features.play.games.games import Games
from napoleon.live.leaderboard import LeaderboardTopic, RankedPlayers, Reading
from napoleon.protocol import seasons as wire
from napoleon.runtime.turns import Turns
from napoleon.server.calls import Call
from napoleon.server.core import Core
from napoleon.server.http import query_flag, query_page
from napoleon.server.spreadsheet import Cell, long_csv, wants_csv

from .leaderboards import Leaderboard, Leaderboards
from .seasons import Seasons


def install_seasons(core: Core, players: Players, clubs: Clubs, games: Games, dailies: Dailies) -> Seasons:
    seasons = Seasons(core, games, dailies)
    leaderboards = Leaderboards(core, players, clubs, seasons)

    class SeasonTopic(LeaderboardTopic[wire.Season]):
        push_type = wire.SeasonPush

        async def reading(self) -> Reading[wire.Season]:
            changes, ranked = (
                await seasons.scores(self.id.period).changes(),
                await leaderboards.ranked(self.id),
            )
            page = await leaderboards.page(self.id, ranked)
            members = await dismiss_strangers(self, clubs, self.id.club)
            return Reading(page, ranked.place, (changes, page.standings, members))

    @core.api.request(wire.SeasonWatch)
    async def watch(call: Call, request: wire.SeasonWatch) -> wire.SeasonReply:
        viewer = call.caller.player
        leaderboard = await leaderboards.named(
            viewer, request.season, request.variant, bool(request.bots), request.club
        )
        return wire.SeasonReply(
            await core.hub.topic(SeasonTopic, leaderboard, core.tasks).first_page(call.caller)
        )

    core.unwatch(wire.SeasonUnwatch, SeasonTopic)

    @core.api.route("/v1/seasons/{season}")
    async def season(request: web.Request) -> wire.Season | web.Response:
        player, query = await players.viewing(request), request.query
        viewer, bots = player.id if player else None, query_flag(request, "bots")
        name = request.match_info["season"]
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
        player = await players.get(request.match_info["id"])
        return await seasons.of_player(player)

    return seasons


async def _as_csv(
    request: web.Request, turns: Turns, leaderboard: Leaderboard, ranked: RankedPlayers[wire.SeasonEntry]
) -> web.Response:
    async def page(offset: int, limit: int) -> list[tuple[Cell, ...]]:
        _, entries = await ranked.page(offset, limit)
        return [(e.rank, e.player.name, e.points, e.days, e.won, e.player.id) for e in entries]

    name = f"season-{leaderboard.period.id}-{leaderboard.variant or 'all'}"
    return await long_csv(request, turns, name, ("rank", "name", "points", "days", "won", "player"), page)
