"""The requests and the routes that ask the solver about a game."""

from collections.abc import Callable
from datetime import date
from typing import TypeVar

from aiohttp import web
from msgspec import UNSET
from msgspec.structs import asdict

from napoleon.features.compete.dailies.dailies import Dailies
from napoleon.features.identity.players.players import Players
from napoleon.features.play.games.feature import its_game
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.model import Act, GameState, Rewound, decide, require_player
from napoleon.protocol.coach import Rewind, RewindReply
from napoleon.protocol.games import Analysis, GameCommand, Hint, HintReply, Stuck, StuckReply, UpdateReply
from napoleon.rules.game import Hinted
from napoleon.rules.records import MAX_RECORD_BYTES, RecordError
from napoleon.runtime.errors import Refusal
from napoleon.runtime.workers import Asker, Priority
from napoleon.server.calls import Call
from napoleon.server.core import Core
from napoleon.server.http import read_upload, while_connected
from napoleon.solver.reasons import explain, relies_on_stock

from . import records
from .advice import Advice

T = TypeVar("T")
_UPLOAD_SECONDS = _READ_SECONDS = 30


def install_coach(core: Core, players: Players, games: Games, dailies: Dailies) -> Advice:
    advice = Advice(core.workers, core.store.transient)
    _requests(core, games, advice)
    _routes(core, players, games, dailies, advice)
    return advice


def _with_hint(reply: UpdateReply, state: GameState | None) -> HintReply:
    """Adds the hint to a reply. After later events, as in a retry, its reason and line are unknown."""
    fields = reply.game, reply.events, reply.status, reply.legal
    event = next((event for event in reply.events if event.kind != "undone"), reply.events[0])
    if event.verdict is UNSET or event.move is UNSET:
        return HintReply(*fields, verdict="unknown", move=None)  # The retry's key belongs to another command.
    hint = HintReply(*fields, verdict=event.verdict, move=event.move)
    if state and state.game.seq == event.seq and (line := state.game.plan):
        position = state.game.position
        hint.reason, hint.line = explain(position, line), line
        hint.relies_on_stock = relies_on_stock(position)
    return hint


def _with_rewind(reply: UpdateReply, state: GameState | None) -> RewindReply:
    undone = next((count for count, event in enumerate(reply.events) if event.kind != "undone"), 0)
    return RewindReply(**asdict(_with_hint(reply, state)), undone=undone)


def _requests(core: Core, games: Games, advice: Advice) -> None:
    api = core.api

    async def to_search(call: Call, request: GameCommand) -> GameState | None:
        """Refuses now what would be refused after the search. None if the request is stale or a retry."""
        player_id = call.caller.require_identity().id
        state = require_player(await games.find(request.game), player_id)
        if state.game.seq != request.seq:
            return None
        decide(state, Act(player_id, request.seq, Hinted("unknown")), core.clock())
        call.detach(holding=request.game)
        return state

    @api.request(Hint, its_game)
    async def hint(call: Call, request: Hint) -> None:
        state, stream = await to_search(call, request), games.repository.stream(request.game)
        hinted = await advice.hint(state, call.caller.asker()) if state else Hinted("unknown")
        games.commands.submit(call, request, hinted, lambda reply: _with_hint(reply, stream.state))

    @api.request(Rewind, its_game)
    async def rewind(call: Call, request: Rewind) -> None:
        state, stream = await to_search(call, request), games.repository.stream(request.game)
        rewound = await advice.rewind(state, call.caller.asker()) if state else Rewound(0, Hinted("unknown"))
        games.commands.submit(call, request, rewound, lambda reply: _with_rewind(reply, stream.state))

    @api.request(Stuck, its_game, stores=0)
    async def stuck(call: Call, request: Stuck) -> StuckReply:
        player_id = call.caller.require_identity().id
        state = require_player(await games.find(request.game), player_id)
        call.detach()
        return StuckReply(state.id, state.game.seq, await advice.is_stuck(state, call.caller.asker()))


def _routes(core: Core, players: Players, games: Games, dailies: Dailies, advice: Advice) -> None:
    api = core.api

    async def asker_of(request: web.Request, owner: str | None = None) -> Asker:
        viewer, address = await players.viewing(request), core.limits.address_of(request)
        own = viewer and owner in (None, viewer.id)
        return Asker(
            viewer.id if viewer else address, address, Priority.REVIEWING if own else Priority.ONLOOKING
        )

    async def read(request: web.Request, asker: Asker, reader: Callable[[bytes], T]) -> T:
        data = await read_upload(request, MAX_RECORD_BYTES, _UPLOAD_SECONDS)
        # Reading is brief, and must not wait behind other people's analyses.
        asker = asker._replace(priority=Priority.PLAYING)
        try:
            return await while_connected(
                request, core.workers.run(asker, reader, data, timeout=_READ_SECONDS)
            )
        except RecordError as error:
            raise Refusal("bad_request", str(error)) from None

    @api.route("/v1/games/{id}/analysis")
    async def analysis(request: web.Request) -> Analysis:
        state = await games.get(request.match_info["id"])
        asker = await asker_of(request, state.dealt.player)
        await games.fair_play.require_closed(state)
        if not state.game.outcome:
            raise Refusal("forbidden", "a game can be analysed once it has ended")
        won_daily = state.date if state.game.position.won else None
        drawn = await dailies.find(state.variant, date.fromisoformat(won_daily)) if won_daily else None
        return await while_connected(request, advice.analysis(state, asker, drawn.par if drawn else None))

    @api.route("/v1/records")
    async def open_record(request: web.Request) -> web.Response:
        body = await read(request, await asker_of(request), records.replay_json)
        return web.Response(body=body, content_type="application/json", charset="utf-8")

    @api.route("/v1/records/analysis")
    async def analyse_record(request: web.Request) -> Analysis:
        asker = await asker_of(request)
        game = await read(request, asker, records.read_game)
        async with games.turn_to_fold(request):
            state = records.state_of(*game)
        return await while_connected(request, advice.analysis(state, asker))
