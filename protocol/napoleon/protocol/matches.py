"""Matches: short races against an opponent whom the server finds, and the ratings that come of them."""

from msgspec import Struct

from .clubs import CLUB
from .messages import PAGE, Feature, Ok, Parameter, Pushed, Request, Route, Time
from .players import PlayerRef


class Rating(Struct, frozen=True):
    value: int
    provisional: bool
    games: int


class RatedPlayer(Struct, frozen=True):
    rank: int
    player: PlayerRef
    value: int
    games: int


class Ratings(Struct, frozen=True):
    """One page of the players whose ratings are not provisional, the best first."""

    total: int
    standings: tuple[RatedPlayer, ...]
    you: RatedPlayer | None = None
    neighbours: tuple[RatedPlayer, ...] = ()


class RatingPoint(Struct, frozen=True):
    at: Time
    value: int


class RatingCurve(Struct, frozen=True):
    """A player's rating after each of their last 100 rated races, the oldest first."""

    points: tuple[RatingPoint, ...]


class MatchJoin(Request, tag="match.join"):
    """Waits for an opponent, in one game or any. A `race` push then brings a race that starts by itself."""

    variant: str | None = None


class MatchLeave(Request, tag="match.leave"):
    """Stops waiting. If you had been paired already, the `race` push comes before the reply."""


class MatchReply(Ok):
    online: int
    house_bot_after: int | None
    """The seconds after which a house bot takes the other seat. Null if the host has turned them off."""


class RatingsWatch(Request, tag="ratings.watch"):
    """Follows a leaderboard of ratings, in place of any other."""

    bots: bool | None = None
    club: str | None = None


class RatingsUnwatch(Request, tag="ratings.unwatch"):
    """Stops following a leaderboard of ratings."""


class RatingsReply(Ok):
    ratings: Ratings


class RatingsPush(Pushed, tag="ratings"):
    """The first page of the followed ratings changed, or your own place in them."""

    ratings: Ratings


FEATURE = Feature(
    "matches",
    replies={MatchJoin: MatchReply, MatchLeave: Ok, RatingsWatch: RatingsReply, RatingsUnwatch: Ok},
    pushes=(RatingsPush,),
    routes=(
        Route(
            "/v1/ratings",
            "ratings",
            "The leaderboard of ratings",
            Ratings,
            (Parameter("bots", bool, "The bots' leaderboard, in place of the people's."), CLUB, *PAGE),
            ("forbidden", "not_found"),
            viewer=True,
        ),
        Route(
            "/v1/players/{id}/ratings",
            "rating_curve",
            "How a player's rating has gone",
            RatingCurve,
            (Parameter("id", str, "A player's id."),),
            ("not_found",),
        ),
    ),
)
