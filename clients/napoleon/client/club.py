"""A club that you are in."""

from napoleon.protocol import clubs
from napoleon.protocol.club_home import ClubHome, ClubUnwatch, ClubWatch

from .connection import AUTO_ID
from .following import Feed, Following, open_feed
from .models import ClubState, parse
from .routes import fetch_json


class Club:
    """`state` is the club as it stood after this object's latest call."""

    def __init__(self, following: Following, state: ClubState) -> None:
        self.state = state
        self._following = following
        self._connection = following.connection

    @property
    def id(self) -> str:
        return self.state.id

    @property
    def url(self) -> str:
        """The invitation: whoever has it can join."""
        return f"{self._connection.server}/club/{self.id}#code={self.state.code}"

    async def home(self) -> ClubHome:
        """Who has played today, who is playing now, and the club's races."""
        home = await fetch_json(self._connection, ClubHome, "clubs", self.id, "home")
        self.state = home.club
        return home

    async def watch(self) -> Feed[ClubHome]:
        """The same, live. A second call, for any club, ends the first feed."""
        watch, unwatch = ClubWatch(AUTO_ID, self.id), ClubUnwatch(AUTO_ID)
        return await open_feed(
            self._following, watch, unwatch, lambda message: parse(message["home"], ClubHome)
        )

    async def leave(self) -> None:
        await self._ask(clubs.ClubLeave(AUTO_ID, self.id))

    async def remove(self, player_id: str) -> None:
        """For the owner, as are all the calls below. It changes the invitation too."""
        await self._ask(clubs.ClubLeave(AUTO_ID, self.id, player_id))

    async def rename(self, name: str) -> None:
        await self._ask(clubs.ClubRename(AUTO_ID, self.id, name))

    async def relink(self) -> None:
        """Changes the invitation, so that earlier ones stop working."""
        await self._ask(clubs.ClubRelink(AUTO_ID, self.id))

    async def transfer(self, player_id: str) -> None:
        await self._ask(clubs.ClubTransfer(AUTO_ID, self.id, player_id))

    async def close(self) -> None:
        await self._ask(clubs.ClubClose(AUTO_ID, self.id))

    async def _ask(self, request: clubs.ClubRequest) -> None:
        if "club" in (reply := await self._connection.request(request)):
            self.state = parse(reply, clubs.ClubReply).club
