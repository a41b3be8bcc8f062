"""Following the lobby."""

from typing import NamedTuple

from napoleon.eventlog.snapshot import Snapshot
from napoleon.games.games import Games
from napoleon.games.listing import LIVE_GAMES
from napoleon.protocol.frames import Push
from napoleon.protocol.games import LiveSummary
from napoleon.protocol.limits import DEFAULT_PAGE
from napoleon.protocol.lobby import LobbyPush, LobbyReply, LobbyUnwatch, LobbyWatch
from napoleon.protocol.messages import Ok
from napoleon.protocol.races import Race
from napoleon.races.races import OPEN_RACES, Races
from napoleon.runtime.tasks import Tasks
from napoleon.server.calls import Call
from napoleon.server.core import Core


class Lobby(NamedTuple):
    games: tuple[LiveSummary, ...]
    races: tuple[Race, ...]


class LobbyTopic(Snapshot[Lobby]):
    def __init__(self, tasks: Tasks, games: Games, races: Races, distinct: bool) -> None:
        super().__init__(distinct, tasks)
        self._distinct = distinct
        self._games = games
        self._races = races

    async def read(self) -> Lobby:
        games = await self._games.listing.live(0, DEFAULT_PAGE, distinct=self._distinct)
        return Lobby(games, await self._races.open(0, DEFAULT_PAGE))

    def message(self, value: Lobby) -> Push:
        return Push(LobbyPush(*value))


def install_lobby(core: Core, games: Games, races: Races) -> None:
    topics = {distinct: LobbyTopic(core.tasks, games, races, distinct) for distinct in (False, True)}

    @core.api.request(LobbyWatch)
    async def watch(call: Call, request: LobbyWatch) -> LobbyReply:
        await core.registry.settled(LIVE_GAMES, OPEN_RACES)
        topic = topics[bool(request.distinct)]
        topic.add(call.caller, lobby := await topic.read())
        topics[not request.distinct].remove(call.caller)
        return LobbyReply(*lobby)

    @core.api.request(LobbyUnwatch)
    async def unwatch(call: Call, request: LobbyUnwatch) -> Ok:
        core.hub.unsubscribe(call.caller, LobbyTopic)
        return Ok()
