"""Seasons: the points of the dailies, summed over a week or a month."""

from msgspec import Struct

from .clubs import CLUB
from .messages import CSV, FORMAT, PAGE, Date, Feature, Ok, Parameter, Pushed, Request, Route
from .players import PlayerRef


class SeasonEntry(Struct, frozen=True):
    """`days` counts the days with an ended attempt, and `won` those with a win."""

    rank: int
    player: PlayerRef
    points: int
    days: int
    won: int


class Season(Struct, frozen=True, kw_only=True):
    """One page of a season's leaderboard. It is `finished` once its last day has closed."""

    season: str
    variant: str | None
    bots: bool
    club: str | None
    first_day: Date
    last_day: Date
    finished: bool
    previous: str | None
    next: str | None
    total: int
    standings: tuple[SeasonEntry, ...]
    you: SeasonEntry | None = None
    neighbours: tuple[SeasonEntry, ...] = ()


class ScoredDay(Struct, frozen=True):
    """A player's best attempt of one day."""

    date: Date
    points: int
    won: bool


class Podium(Struct, frozen=True):
    """A rank of 1 to 3, out of `total` players, in a finished season's leaderboard of all variants."""

    season: str
    rank: int
    points: int
    total: int


class PlayerSeasons(Struct, frozen=True):
    """Both lists are newest first."""

    today: Date
    days: tuple[ScoredDay, ...]
    podiums: tuple[Podium, ...]


class SeasonWatch(Request, tag="season.watch"):
    """Follows a season's leaderboard, in place of any other."""

    season: str
    variant: str | None = None
    bots: bool | None = None
    club: str | None = None


class SeasonUnwatch(Request, tag="season.unwatch"):
    """Stops following a season's leaderboard."""


class SeasonReply(Ok):
    season: Season


class SeasonPush(Pushed, tag="season"):
    """The followed season's first page changed, or your own place in it."""

    season: Season


FEATURE = Feature(
    "seasons",
    replies={SeasonWatch: SeasonReply, SeasonUnwatch: Ok},
    pushes=(SeasonPush,),
    routes=(
        Route(
            "/v1/seasons/{season}",
            "season",
            "A season's leaderboard",
            Season,
            (
                Parameter("season", str, "`week`, `month`, or one such as `2026-W52` or `2026-12`.", "week"),
                Parameter("variant", str, "Counts only this variant's dailies, or only the `featured` ones."),
                Parameter("bots", bool, "The bots' leaderboard, in place of the people's."),
                CLUB,
                FORMAT,
                *PAGE,
            ),
            ("not_found",),
            viewer=True,
            media=CSV,
        ),
        Route(
            "/v1/players/{id}/seasons",
            "player_seasons",
            "A player's scored days and podium places",
            PlayerSeasons,
            (Parameter("id", str, "A player's id."),),
            ("not_found",),
        ),
    ),
)
