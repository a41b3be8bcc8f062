"""The requests, routes and projections of games."""

from collections.abc import Callable
from operator import attrgetter

from aiohttp import web
from msgspec import convert

from napoleon.features.identity.players.players import Players
from napoleon.protocol import games as wire
from napoleon.protocol.messages import Ok
from napoleon.protocol.service import Variants
from napoleon.rules import VARIANTS, deal
from napoleon.rules.describe import describe
from napoleon.rules.game import Collect, Play, Resign, Undo
from napoleon.runtime.ids import derived_id, random_id
from napoleon.server.calls import Call
from napoleon.server.core import Core
from napoleon.server.http import query_page, while_connected
from napoleon.server.limits import EVENT_BYTES
from napoleon.store.views.timers import Timers

from .dealer import random_deal
from .games import Games
from .model import CASUAL, GAME, Begun, GameState, begins_or_ends, deal_for
from .offline import played_offline
from .parsing import deal_number, variant_named
from .practice import derive, is_derived
from .topic import GameTopic

its_game: Callable[[object], str] = attrgetter("game")
"""The subject of a request on a game, which keeps such requests in order."""


def install_games(core: Core, players: Players) -> Games:
    games = Games(core, players)
    core.every(1, games.spectators.share)
    core.every(10, games.backlogs.forget_sent)
    core.publish("fan_out_seconds", "Sending an update to its watchers", games.fan_out_seconds)
    core.add_timers("game-deadlines", GAME, cares=_has_a_deadline, schedule=_schedule, act=games.expire)
    _requests(core, players, games)
    _routes(core, players, games)
    return games


def _has_a_deadline(before: GameState | None, after: GameState) -> bool:
    return after.dealt.closes_at is not None and begins_or_ends(before, after)


async def _schedule(timers: Timers, state: GameState) -> None:
    if closes_at := state.dealt.closes_at:
        await (timers.cancel if state.game.outcome else timers.set)(state.id, closes_at)


def _requests(core: Core, players: Players, games: Games) -> None:
    api, submit = core.api, games.commands.submit
    api.request_by_callback(wire.Move, lambda call, r: submit(call, r, Play(r.move)), its_game)
    api.request_by_callback(wire.Undo, lambda call, r: submit(call, r, Undo()), its_game)
    api.request_by_callback(wire.Collect, lambda call, r: submit(call, r, Collect()), its_game)
    api.request_by_callback(wire.Resign, lambda call, r: submit(call, r, Resign()), its_game)

    @api.request(wire.New)
    async def new(call: Call, request: wire.New) -> Ok:
        player = await players.calling(call)
        variant, number = variant_named(request.variant), deal_number(request.deal)
        game_id = derived_id("new", player.id, request.key) if request.key else random_id()
        state = await games.find(game_id) if request.key else None
        if state is None:
            games.admit(call.caller, game_id)
            if request.offline or is_derived(request):
                prepare = played_offline if request.offline else derive
                begin = await prepare(games, request, player, call.caller.address)
                if isinstance(begin, Begun):
                    core.limits.spend(
                        call.caller.address, "bytes", player.id, EVENT_BYTES * len(begin.events)
                    )
                return await games.watch(call.caller, await games.create(game_id, begin))
            if request.winnable:
                call.detach()
                if number:
                    await games.dealer.require_winnable(variant, number, call.caller.asker())
                else:
                    number, _ = await games.dealer.winnable_deal(variant, call.caller.asker())
            dealt = deal_for(player.id, player.bot, variant, number or random_deal(), CASUAL)
            state = await games.create(game_id, dealt)
        return await games.watch(call.caller, state)

    @api.request(wire.Watch, its_game)
    async def watch(call: Call, request: wire.Watch) -> Ok:
        return await games.watch(call.caller, await games.get(request.game), request.after, request.after_at)

    core.unwatch(wire.Unwatch, GameTopic, its_game)


def _routes(core: Core, players: Players, games: Games) -> None:
    api = core.api
    listed = [describe(variant) for variant in VARIANTS.values()]
    described = convert({"variants": listed}, Variants)

    @api.route("/v1/variants")
    async def variants(request: web.Request) -> Variants:
        return described

    @api.route("/v1/deals/{variant}")
    async def spare_deal(request: web.Request) -> wire.Deal:
        variant = variant_named(request.match_info["variant"], "not_found")
        number = await while_connected(request, games.dealer.spare_deal(variant))
        return wire.Deal(str(number), deal(variant, number).to_names())

    @api.route("/v1/deals/{variant}/{number}")
    async def numbered_deal(request: web.Request) -> wire.Deal:
        variant = variant_named(request.match_info["variant"], "not_found")
        number = deal_number(request.match_info["number"])
        assert number
        return wire.Deal(str(number), deal(variant, number).to_names())

    @api.route("/v1/games")
    async def live_games(request: web.Request) -> wire.LiveGames:
        return wire.LiveGames(await games.listing.live(*query_page(request)))

    @api.route("/v1/games/{id}")
    async def game(request: web.Request) -> wire.View:
        viewer = await players.viewer_id(request)
        return await games.view(await games.get(request.match_info["id"]), viewer)

    @api.route("/v1/games/{id}/record")
    async def record(request: web.Request) -> web.Response:
        state = await games.get(request.match_info["id"])
        async with games.turn_to_fold(request, state.game.seq):
            return web.Response(text=await games.record(state))
