"""Following the lobby."""

from typing import NamedTuple

from napoleon.features.compete.races.excerpts import excerpt
from napoleon.features.compete.races.races import Races
from napoleon.features.play.games.games import Games
from napoleon.live.polled import PolledTopic
from napoleon.protocol.frames import Push
from napoleon.protocol.games import LiveSummary
from napoleon.protocol.limits import DEFAULT_PAGE
from napoleon.protocol.lobby import LobbyPush, LobbyReply, LobbyUnwatch, LobbyWatch
from napoleon.protocol.messages import Ok
from napoleon.protocol.races import Race
from napoleon.runtime.tasks import Tasks
from napoleon.server.calls import Call
from napoleon.server.core import Core


class Lobby(NamedTuple):
    games: tuple[LiveSummary, ...]
    races: tuple[Race, ...]


class LobbyTopic(PolledTopic[Lobby]):
    def __init__(self, tasks: Tasks, games: Games, races: Races) -> None:
        super().__init__(None, tasks)
        self._games = games
        self._races = races

    async def read(self) -> Lobby:
        games = await self._games.listing.live(0, DEFAULT_PAGE)
        races = await self._races.listing.page("open", 0, DEFAULT_PAGE)
        return Lobby(games, tuple(map(excerpt, races)))

    def message(self, value: Lobby) -> Push:
        return Push(LobbyPush(*value))


def install_lobby(core: Core, games: Games, races: Races) -> None:
    topic = LobbyTopic(core.tasks, games, races)

    @core.api.request(LobbyWatch)
    async def watch(call: Call, request: LobbyWatch) -> LobbyReply:
        topic.add(call.caller, lobby := await topic.read())
        return LobbyReply(*lobby)

    @core.api.request(LobbyUnwatch)
    async def unwatch(call: Call, request: LobbyUnwatch) -> Ok:
        core.hub.unsubscribe(call.caller, LobbyTopic)
        return Ok()
