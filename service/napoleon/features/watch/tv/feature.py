"""Following a channel."""

from msgspec.structs import astuple

from napoleon.features.identity.players.players import Players
from napoleon.features.identity.profiles.history import Histories
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.parsing import variant_named
from napoleon.protocol.tv import TvReply, TvUnwatch, TvWatch
from napoleon.server.calls import Call
from napoleon.server.core import Core

from .channel import Channel
from .guide import Filter, Guide


def install_tv(core: Core, players: Players, games: Games, histories: Histories) -> None:
    guide = Guide(core, players, games, histories)

    @core.api.request(TvWatch)
    async def watch(call: Call, request: TvWatch) -> TvReply:
        wanted = Filter(
            None if request.variant is None else variant_named(request.variant).id,
            None if request.player is None else (await players.get(request.player)).id,
        )
        channel = core.hub.topic(Channel, wanted, core.tasks, guide, games.fair_play)
        return TvReply(*astuple(await channel.follow(call.caller)))

    core.unwatch(TvUnwatch, Channel)
