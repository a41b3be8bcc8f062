"""Following the lobby."""

from msgspec.structs import astuple

from napoleon.features.compete.races.excerpts import excerpt
from napoleon.features.compete.races.races import Races
from napoleon.features.play.games.games import Games
from napoleon.live.online import Online
from napoleon.live.polled import PolledTopic
from napoleon.protocol.limits import DEFAULT_PAGE
from napoleon.protocol.lobby import LobbyPush, LobbyReply, LobbyUnwatch, LobbyWatch
from napoleon.runtime.tasks import Tasks
from napoleon.server.calls import Call
from napoleon.server.core import Core


class LobbyTopic(PolledTopic[LobbyPush]):
    def __init__(self, tasks: Tasks, online: Online, games: Games, races: Races) -> None:
        super().__init__(None, tasks)
        self._online = online
        self._games = games
        self._races = races

    async def read(self) -> LobbyPush:
        games = await self._games.listing.live(0, DEFAULT_PAGE)
        races = await self._races.listing.page("open", 0, DEFAULT_PAGE)
        return LobbyPush(games, tuple(map(excerpt, races)), len(await self._online.players()))

    def message(self, value: LobbyPush) -> LobbyPush:
        return value


def install_lobby(core: Core, games: Games, races: Races) -> None:
    topic = LobbyTopic(core.tasks, core.online, games, races)

    @core.api.request(LobbyWatch)
    async def watch(call: Call, request: LobbyWatch) -> LobbyReply:
        return LobbyReply(*astuple(await topic.follow(call.caller)))

    core.unwatch(LobbyUnwatch, LobbyTopic)
