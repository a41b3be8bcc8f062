"""Following a channel."""

from msgspec.structs import astuple

from napoleon.features.identity.players.players import Players
from napoleon.features.identity.profiles.history import Histories
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.parsing import variant_named
from napoleon.protocol.messages import Ok
from napoleon.protocol.tv import TvReply, TvUnwatch, TvWatch
from napoleon.server.calls import Call
from napoleon.server.core import Core

from .channel import Channel, Viewer
from .guide import Filter, Guide


def install_tv(core: Core, players: Players, games: Games, histories: Histories) -> None:
    guide = Guide(core, players, games, histories)

    @core.api.request(TvWatch)
    async def watch(call: Call, request: TvWatch) -> TvReply:
        wanted = Filter(
            None if request.variant is None else variant_named(request.variant).id,
            None if request.player is None else (await players.get(request.player)).id,
        )
        channel = core.hub.topic(Channel, wanted, lambda: Channel(wanted, guide, games.fair_play, core.tasks))
        showing = await channel.first_showing(call.caller)
        core.hub.unsubscribe(call.caller, Channel)
        channel.add(call.caller, Viewer(call.caller, showing))
        return TvReply(*astuple(showing))

    @core.api.request(TvUnwatch)
    async def unwatch(call: Call, request: TvUnwatch) -> Ok:
        core.hub.unsubscribe(call.caller, Channel)
        return Ok()
