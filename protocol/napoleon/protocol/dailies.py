"""The daily deals and their standings."""

from typing import Literal

from msgspec import Struct

from .clubs import CLUB
from .coach import Replay
from .games import Status, Summary, ViewReply
from .messages import CSV, FORMAT, PAGE, Date, Feature, Ok, Parameter, Pushed, Request, Route, Time
from .players import PlayerRef
from .service import VARIANT

HoldReason = Literal["too_fast", "repeated"]


class BestPoint(Struct, frozen=True):
    """The most cards that a race's entrant has had home, and the moves that it took."""

    home: int
    moves: int


class Entry(Struct, frozen=True):
    """A line of a daily's standings, or a race's entrant. What is not known yet is null."""

    player: PlayerRef
    rank: int | None = None
    game: str | None = None
    status: Status | None = None
    home: int | None = None
    moves: int | None = None
    ms: int | None = None
    voided: bool = False
    best: BestPoint | None = None
    points: int | None = None
    """What an ended attempt at a daily has earned."""
    held: bool = False
    """The attempt has no rank until a moderator releases it. This and the rest are set only in `you`."""
    hold_reason: HoldReason | None = None
    appealed: bool = False
    """Its player has asked for a review of the hold."""
    excluded: bool = False
    """The host has taken its player out of every leaderboard."""


class Standings(Struct, frozen=True):
    """One page of a daily's leaderboard. `deal` and `line` are null until it has closed."""

    variant: str
    date: Date
    total: int
    standings: tuple[Entry, ...]
    ends_at: Time
    closes_at: Time
    bots: bool = False
    closed: bool = False
    deal: str | None = None
    line: tuple[str, ...] | None = None
    playing: tuple[Summary, ...] = ()
    you: Entry | None = None
    neighbours: tuple[Entry, ...] = ()
    par: int | None = None
    """The length of the day's winning line: the best known, not a proven minimum. Null until it is drawn."""
    featured: bool = False
    """Whether this is the deal of its day."""
    club: str | None = None


class DailySummary(Struct, frozen=True):
    variant: str
    total: int
    you: Entry | None = None
    par: int | None = None


class Today(Struct, frozen=True):
    date: Date
    ends_at: Time
    closes_at: Time
    dailies: tuple[DailySummary, ...]
    featured: str = ""
    """The variant whose daily is the deal of the day."""


class Day(Struct, frozen=True):
    date: Date
    closed: bool
    total: int
    deal: str | None = None
    you: Entry | None = None
    par: int | None = None
    variant: str = ""


class Days(Struct, frozen=True):
    days: tuple[Day, ...]


class Daily(Request, tag="daily"):
    """Begins or resumes your one attempt at a day's deal, and watches it."""

    variant: str
    date: str | None = None


class DailyWatch(Request, tag="daily.watch"):
    """Follows a day's leaderboard, in place of any other."""

    variant: str
    date: str | None = None
    bots: bool | None = None
    club: str | None = None


class DailyUnwatch(Request, tag="daily.unwatch"):
    """Stops following a day's leaderboard."""


class DailyAppeal(Request, tag="daily.appeal"):
    """Asks a moderator to review your held attempt."""

    game: str


class DailyReply(Ok):
    daily: Standings


class DailyPush(Pushed, tag="daily"):
    """The followed leaderboard changed."""

    daily: Standings


FEATURE = Feature(
    "dailies",
    replies={Daily: ViewReply, DailyWatch: DailyReply, DailyUnwatch: Ok, DailyAppeal: Ok},
    pushes=(DailyPush,),
    routes=(
        Route("/v1/daily", "today", "Today's dailies", Today, viewer=True),
        Route(
            "/v1/daily/{variant}",
            "days",
            "A variant's dailies, or the `featured` ones, newest first",
            Days,
            (VARIANT, *PAGE),
            ("not_found",),
            viewer=True,
        ),
        Route(
            "/v1/daily/{variant}/{date}/replay",
            "daily_replay",
            "A closed day's winning line",
            Replay,
            (VARIANT, Parameter("date", str, "`YYYY-MM-DD`.", "today")),
            ("not_found", "forbidden"),
        ),
        Route(
            "/v1/daily/{variant}/{date}",
            "standings",
            "A day's leaderboard",
            Standings,
            (
                VARIANT,
                Parameter("date", str, "`today`, or `YYYY-MM-DD`.", "today"),
                Parameter("bots", bool, "The bots' leaderboard, in place of the people's."),
                CLUB,
                FORMAT,
                *PAGE,
            ),
            ("not_found",),
            viewer=True,
            media=CSV,
        ),
    ),
)
