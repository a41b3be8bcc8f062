"""Reading and following a club's page."""

from aiohttp import web

from napoleon.features.compete.races.races import Races
from napoleon.features.compete.seasons.seasons import Seasons
from napoleon.features.identity.clubs.audience import dismiss_strangers, player_of
from napoleon.features.identity.clubs.clubs import Clubs
from napoleon.features.identity.players.players import Players
from napoleon.features.identity.profiles.history import Histories
from napoleon.features.play.games.games import Games
from napoleon.live.polled import PolledTopic
from napoleon.protocol.club_home import ClubHome, ClubHomeReply, ClubPush, ClubUnwatch, ClubWatch
from napoleon.protocol.frames import Push
from napoleon.protocol.messages import Ok
from napoleon.runtime.tasks import Tasks
from napoleon.server.calls import Call
from napoleon.server.core import Core

from .homes import Homes


class HomeTopic(PolledTopic[ClubHome]):
    personal = True
    interval = 2
    pause = 0.25

    def __init__(self, club_id: str, tasks: Tasks, homes: Homes) -> None:
        super().__init__(club_id, tasks)
        self._homes = homes
        self._stream = homes.clubs.repository.stream(club_id)

    async def read(self) -> ClubHome:
        clubs, club_id = self._homes.clubs, self._stream.id
        try:
            return await self._homes.of(await clubs.repository.get(club_id))
        finally:
            await dismiss_strangers(self, clubs, club_id)

    def message(self, value: ClubHome) -> Push:
        return Push(ClubPush(value))

    def opened(self) -> None:
        super().opened()
        self._stream.listen(self)

    def closed(self) -> None:
        super().closed()
        self._stream.stop_listening(self)


def install_club_home(
    core: Core,
    players: Players,
    clubs: Clubs,
    games: Games,
    seasons: Seasons,
    races: Races,
    histories: Histories,
) -> None:
    homes = Homes(core, clubs, games, seasons, races, histories)

    @core.api.request(ClubWatch)
    async def watch(call: Call, request: ClubWatch) -> ClubHomeReply:
        club = await clubs.for_member(request.club, player_of(call.caller))
        home = await homes.of(club)
        core.hub.unsubscribe(call.caller, HomeTopic)
        topic = core.hub.topic(HomeTopic, club.id, lambda: HomeTopic(club.id, core.tasks, homes))
        topic.add(call.caller, home)
        return ClubHomeReply(home)

    @core.api.request(ClubUnwatch)
    async def unwatch(call: Call, request: ClubUnwatch) -> Ok:
        core.hub.unsubscribe(call.caller, HomeTopic)
        return Ok()

    @core.api.route("/v1/clubs/{id}/home")
    async def home(request: web.Request) -> ClubHome:
        viewer = await players.viewing(request)
        return await homes.of(await clubs.for_member(request.match_info["id"], viewer.id if viewer else None))
