"""A club's page, kept up to date. Its leaderboards are those of the dailies and the seasons, with `club`."""

from msgspec import Struct

from .clubs import CLUB_ID, Club
from .games import Summary
from .messages import Date, Feature, Ok, Pushed, Request, Route
from .players import PlayerRef
from .races import Race


class Played(Struct, frozen=True):
    """A member who has ended an attempt at any of today's dailies, with the points of the best."""

    player: PlayerRef
    points: int


class ClubHome(Struct, frozen=True):
    """`playing` has each member's latest live game, and `races` the club's coming and then its past ones."""

    club: Club
    date: Date
    featured: str
    played: tuple[Played, ...]
    playing: tuple[Summary, ...]
    races: tuple[Race, ...]


class ClubWatch(Request, tag="club.watch"):
    """Follows a club's page, in place of any other. For its members."""

    club: str


class ClubUnwatch(Request, tag="club.unwatch"):
    """Stops following a club's page."""


class ClubHomeReply(Ok):
    home: ClubHome


class ClubPush(Pushed, tag="club"):
    """The followed club's page changed."""

    home: ClubHome


FEATURE = Feature(
    "clubs",
    replies={ClubWatch: ClubHomeReply, ClubUnwatch: Ok},
    pushes=(ClubPush,),
    routes=(
        Route(
            "/v1/clubs/{id}/home",
            "club_home",
            "Who has played today, who is playing now, and the club's races; for its members",
            ClubHome,
            (CLUB_ID,),
            ("forbidden", "not_found"),
            viewer=True,
        ),
    ),
)
