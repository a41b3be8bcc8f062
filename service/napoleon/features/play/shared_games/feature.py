"""The requests of shared games. The seats themselves are part of a game: see `games/seating.py`."""

from contextlib import suppress

from napoleon.features.identity.players.gone import gone_among
from napoleon.features.identity.players.players import Players
from napoleon.features.play.games.feature import its_game
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.model import GameState
from napoleon.features.play.games.seating import Join, Open, Unseat, Vacate
from napoleon.features.play.games.topic import GameTopic
from napoleon.live.hub import make_room
from napoleon.live.presence import Presence
from napoleon.protocol import tables as wire
from napoleon.protocol.messages import Ok
from napoleon.runtime.errors import Refusal
from napoleon.runtime.ids import random_id
from napoleon.server.calls import Call
from napoleon.server.core import Core
from napoleon.store.redis.errors import Unavailable

from .topic import Hands, TableTopic


async def settle_seats(players: Players, games: Games, state: GameState) -> GameState:
    """Unseats those who have been banned or deleted. An owner's heir is the guest who has sat longest."""
    if state.seating and not state.game.outcome and (gone := await gone_among(players, state.seating.seats)):
        state, _ = await games.repository.execute(state.id, Vacate(gone))
    return state


def install_shared_games(core: Core, players: Players, games: Games) -> None:
    api, execute = core.api, games.repository.execute
    presence = Presence(core.store.transient, "hands", Hands, lapse_seconds=9)
    core.every(1, presence.share_due)

    @api.request(wire.TableOpen, its_game)
    async def open_table(call: Call, request: wire.TableOpen) -> Ok:
        player = await players.calling(call)
        state, _ = await execute(request.game, Open(player.id, random_id()))
        assert state.seating
        return wire.CodeReply(state.seating.code)

    @api.request(wire.TableJoin, its_game)
    async def join(call: Call, request: wire.TableJoin) -> Ok:
        player = await players.calling(call)
        make_room(call.caller, GameTopic, request.game)
        state, _ = await execute(request.game, Join(player.id, request.code))
        return await games.watch(call.caller, await settle_seats(players, games, state))

    @api.request(wire.TableLeave, its_game)
    async def leave(call: Call, request: wire.TableLeave) -> Ok:
        asker = (await players.calling(call)).id
        leaver = asker if request.player is None else request.player
        state, _ = await execute(request.game, Unseat(asker, leaver, random_id()))
        return wire.LeftReply(
            state.seating.code if state.seating and asker == state.seating.seats[0] else None
        )

    @api.request(wire.TableWatch, its_game)
    async def watch(call: Call, request: wire.TableWatch) -> Ok:
        state, viewer = await games.get(request.game), call.caller.player
        if not state.seating or not (await games.fair_play.visibility(state, viewer)).board:
            raise Refusal("forbidden", "this is not a shared game")
        with suppress(Unavailable):
            await settle_seats(players, games, state)
        stream = games.repository.stream(state.id)
        topic = core.hub.topic(TableTopic, state.id, core.tasks, stream, players, presence)
        return wire.TableReply(await topic.follow(call.caller))

    core.unwatch(wire.TableUnwatch, TableTopic, its_game)

    # It has no subject, so that it does not wait behind a hint.
    @api.request(wire.TableHold, stores=0)
    async def hold(call: Call, request: wire.TableHold) -> Ok:
        call.caller.require_identity()
        topic = call.caller.topics.get((TableTopic, request.game))
        if not isinstance(topic, TableTopic):
            raise Refusal("forbidden", "follow the table with `table.watch` first")
        topic.hold(call.caller, request.holding)
        return Ok()
