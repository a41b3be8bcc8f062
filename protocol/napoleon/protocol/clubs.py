"""Clubs: players who see leaderboards and races among themselves."""

from msgspec import Struct

from .messages import Feature, Keyed, Ok, Parameter, Pushed, Request, Route
from .players import PlayerRef

CLUB = Parameter("club", str, "A club's id: ranks its members among themselves. For members only.")
CLUB_ID = Parameter("id", str, "A club's id.")


class Club(Struct, frozen=True):
    """A club as its members see it. `owner` is a player's id, and `code` lets others join."""

    id: str
    name: str
    owner: str
    members: tuple[PlayerRef, ...]
    code: str


class ClubSummary(Struct, frozen=True):
    id: str
    name: str
    owner: str
    size: int


class Clubs(Struct, frozen=True):
    clubs: tuple[ClubSummary, ...]


class ClubNew(Keyed, tag="club.new"):
    """Founds a club, with you as its owner."""

    name: str


class ClubRequest(Request):
    club: str


class ClubJoin(ClubRequest, tag="club.join"):
    """Joins a club with the code from its link."""

    code: str


class ClubLeave(ClubRequest, tag="club.leave"):
    """Leaves a club. Or the owner removes `player`, which changes the code, and is sent the club."""

    player: str | None = None


class ClubRename(ClubRequest, tag="club.rename"):
    """Renames a club. For the owner."""

    name: str


class ClubRelink(ClubRequest, tag="club.relink"):
    """Changes the code, so that earlier links stop working. For the owner."""


class ClubTransfer(ClubRequest, tag="club.transfer"):
    """Makes another member the owner. For the owner."""

    player: str


class ClubClose(ClubRequest, tag="club.close"):
    """Closes a club for good. For the owner."""


class ClubReply(Ok):
    club: Club


class ClubLeftPush(Pushed, tag="club.left"):
    """You are no longer in the club with this id, so something of it that you followed has ended."""

    club: str


FEATURE = Feature(
    "clubs",
    replies={
        ClubNew: ClubReply,
        ClubJoin: ClubReply,
        ClubLeave: (Ok, ClubReply),
        ClubRename: ClubReply,
        ClubRelink: ClubReply,
        ClubTransfer: ClubReply,
        ClubClose: Ok,
    },
    pushes=(ClubLeftPush,),
    routes=(
        Route("/v1/clubs", "clubs", "Your clubs", Clubs, viewer=True),
        Route(
            "/v1/clubs/{id}",
            "club",
            "A club, for its members",
            Club,
            (CLUB_ID,),
            ("forbidden", "not_found"),
            viewer=True,
        ),
    ),
)
