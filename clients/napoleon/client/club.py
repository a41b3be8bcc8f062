"""A club that you are in."""

from napoleon.protocol.club_home import ClubHome
from napoleon.protocol.clubs import ClubReply
from napoleon.protocol.codec import Message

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
        return await open_feed(self._following, "club", {"club": self.id}, _home_in)

    async def leave(self) -> None:
        await self._ask("leave")

    async def remove(self, player_id: str) -> None:
        """For the owner, as are all the calls below. It changes the invitation too."""
        await self._ask("leave", player=player_id)

    async def rename(self, name: str) -> None:
        await self._ask("rename", name=name)

    async def relink(self) -> None:
        """Changes the invitation, so that earlier ones stop working."""
        await self._ask("relink")

    async def transfer(self, player_id: str) -> None:
        await self._ask("transfer", player=player_id)

    async def close(self) -> None:
        await self._ask("close")

    async def _ask(self, verb: str, **fields: str) -> None:
        reply = await self._connection.request({"type": f"club.{verb}", "club": self.id, **fields})
        if "club" in reply:
            self.state = parse(reply, ClubReply).club


def _home_in(message: Message) -> ClubHome:
    return parse(message["home"], ClubHome)


async def open_club(following: Following, request: Message) -> Club:
    return Club(following, parse(await following.connection.request(request), ClubReply).club)
