"""Reading and following a club's page."""

from aiohttp import web

from napoleon.features.identity.clubs.audience import dismiss_strangers
from napoleon.features.identity.clubs.clubs import Clubs
from napoleon.features.identity.players.players import Players
from napoleon.live.polled import PolledTopic
from napoleon.protocol.club_home import ClubHome, ClubHomeReply, ClubPush, ClubUnwatch, ClubWatch
from napoleon.runtime.tasks import Tasks
from napoleon.server.calls import Call
from napoleon.server.core import Core

from .homes import Homes


class HomeTopic(PolledTopic[ClubHome]):
    personal = True
    interval = 2
    pause = 0.25
    limit = 1

    def __init__(self, club_id: str, tasks: Tasks, homes: Homes) -> None:
        super().__init__(club_id, tasks, homes.clubs.repository.stream(club_id))
        self._homes = homes

    async def read(self) -> ClubHome:
        clubs = self._homes.clubs
        try:
            return await self._homes.of(await clubs.repository.get(self.id))
        finally:
            await dismiss_strangers(self, clubs, self.id)

    def message(self, value: ClubHome) -> ClubPush:
        return ClubPush(value)


def install_club_home(core: Core, players: Players, clubs: Clubs, homes: Homes) -> None:
    @core.api.request(ClubWatch)
    async def watch(call: Call, request: ClubWatch) -> ClubHomeReply:
        club = await clubs.for_member(request.club, call.caller.player)
        return ClubHomeReply(await core.hub.topic(HomeTopic, club.id, core.tasks, homes).follow(call.caller))

    core.unwatch(ClubUnwatch, HomeTopic)

    @core.api.route("/v1/clubs/{id}/home")
    async def home(request: web.Request) -> ClubHome:
        viewer = await players.viewer_id(request)
        return await homes.of(await clubs.for_member(request.match_info["id"], viewer))
