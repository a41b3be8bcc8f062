"""A player's page: streak, statistics and games."""

from collections.abc import Mapping

from msgspec import Struct

from .games import Summary
from .matches import Rating
from .messages import PAGE, Feature, Ok, Parameter, Pushed, Request, Route
from .players import PlayerRef


class Streak(Struct, frozen=True):
    """Days in a row with a daily won."""

    current: int
    best: int


class Figures(Struct, frozen=True):
    played: int = 0
    won: int = 0
    fewest_moves: int | None = None
    best_ms: int | None = None


class Statistics(Figures, frozen=True):
    """A player's figures in one variant. Games with hints count only under `hinted`."""

    hinted: Figures = Figures()


class PastSummary(Summary, frozen=True, kw_only=True):
    """An ended game. A `voided` one counts in no table."""

    voided: bool = False


class Profile(Struct, frozen=True):
    id: str
    name: str
    bot: bool
    streak: Streak
    statistics: Mapping[str, Statistics]
    resumable: tuple[Summary, ...]
    history: tuple[PastSummary, ...]
    shared: Mapping[str, Figures] = {}
    """By variant, the shared games. They count in no other figure."""
    best_games: Mapping[str, str] = {}
    """By variant, the id of the game that holds `best_ms`."""
    house: bool = False
    rating: Rating | None = None
    """Null before the first rated race."""
    puzzle_rating: Rating | None = None


class PlayerWatch(Request, tag="player.watch"):
    """Follows a player, to learn when their profile should be read again."""

    player: str


class PlayerUnwatch(Request, tag="player.unwatch"):
    """Stops following a player."""

    player: str


class FollowedPlayerReply(Ok):
    """`revision` grows with each change to the player, such as a rename or a void, but not with a game."""

    player: PlayerRef
    revision: int


class PlayerPush(Pushed, tag="player"):
    """A followed player changed, or a game of theirs began, had its first move or hint, or ended."""

    player: PlayerRef
    revision: int


FEATURE = Feature(
    "profiles",
    replies={PlayerWatch: FollowedPlayerReply, PlayerUnwatch: Ok},
    pushes=(PlayerPush,),
    routes=(
        Route(
            "/v1/players/{id}",
            "profile",
            "A player's streak, statistics and games",
            Profile,
            (Parameter("id", str, "A player's id."), *PAGE),
            ("not_found",),
            viewer=True,
        ),
    ),
)
