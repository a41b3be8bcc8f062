"""Keeps each player's history, and serves it."""

from aiohttp import web

from napoleon.games.games import Games
from napoleon.games.model import GAME, GameState
from napoleon.games.views import summary
from napoleon.players.model import PLAYER
from napoleon.players.players import Players
from napoleon.protocol.profiles import Profile
from napoleon.server.core import Core
from napoleon.server.http import query_page

from .history import History, StoredSummary, streaks


def install_profiles(core: Core, players: Players, games: Games) -> None:
    async def record(state: GameState) -> None:
        history, game = History(core.database, state.dealt.player), StoredSummary(**summary(state))
        await history.record(game, state.game.seq, voided=await games.is_voided(state))

    core.registry.projection(GAME, record, lambda state: [PLAYER.stream(state.dealt.player)])

    @core.api.route("/v1/players/{id}")
    async def profile(request: web.Request) -> Profile:
        page = query_page(request)
        player = (await players.get(request.match_info["id"])).public()
        await core.registry.settled(PLAYER.stream(player.id))
        history = History(core.database, player.id)
        unfinished = [s for s in await games.find_all(await history.open_games(*page)) if not s.game.outcome]
        return Profile(
            player.id,
            player.name,
            player.bot,
            streak=streaks(await history.days_won(), core.calendar.today()),
            statistics=await history.statistics(),
            resumable=await games.listing.summaries(sorted(unfinished, key=lambda state: -state.at)),
            history=await history.ended_games(player, *page),
        )
