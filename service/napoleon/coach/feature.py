"""The requests and the route that ask the solver about a game."""

from aiohttp import web
from msgspec import UNSET

from napoleon.games.feature import its_game
from napoleon.games.games import Games
from napoleon.games.model import Act, decide, require_player
from napoleon.players.players import Players
from napoleon.protocol.games import Analysis, Hint, HintReply, Stuck, StuckReply, UpdateReply
from napoleon.rules.game import Hinted
from napoleon.server.calls import Call
from napoleon.server.core import Core
from napoleon.server.http import while_connected
from napoleon.workers import Asker, Priority

from .advice import Advice


def _with_hint(reply: UpdateReply) -> HintReply:
    fields, event = (reply.game, reply.events, reply.status, reply.legal), reply.events[0]
    if event.verdict is UNSET or event.move is UNSET:
        return HintReply(*fields, verdict="unknown", move=None)  # The key was another command's.
    return HintReply(*fields, verdict=event.verdict, move=event.move)


def install_coach(core: Core, players: Players, games: Games) -> Advice:
    api, advice = core.api, Advice(core.workers, core.store.transient)

    @api.request(Hint, its_game)
    async def hint(call: Call, request: Hint) -> None:
        player_id = call.caller.require_identity().id
        state = require_player(await games.find(request.game), player_id)
        hinted = Hinted("unknown")
        if state.game.seq == request.seq:
            # Refuses now what would be refused after the search.
            decide(state, Act(player_id, request.seq, hinted), core.clock())
            call.detach(holding=request.game)
            hinted = await advice.hint(state, call.caller.asker())
        games.commands.submit(call, request, hinted, _with_hint)

    @api.request(Stuck, its_game)
    async def stuck(call: Call, request: Stuck) -> StuckReply:
        player_id = call.caller.require_identity().id
        state = require_player(await games.find(request.game), player_id)
        call.detach()
        return StuckReply(state.id, state.game.seq, await advice.is_stuck(state, call.caller.asker()))

    @api.route("/v1/games/{id}/analysis")
    async def analysis(request: web.Request) -> Analysis:
        viewer = await players.viewing(request)
        state = await games.get(request.match_info["id"])
        await games.fair_play.require_closed(state)
        address, own = core.limits.address_of(request), viewer and viewer.id == state.dealt.player
        asker = Asker(
            viewer.id if viewer else address, address, Priority.REVIEWING if own else Priority.ONLOOKING
        )
        return await while_connected(request, advice.analysis(state, asker))

    return advice
