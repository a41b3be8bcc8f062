"""Races: several players on one deal at one time."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct

from .dailies import Entry
from .limits import DEFAULT_CAPACITY, MAX_CAPACITY, MAX_RACE_SECONDS
from .messages import (
    CSV,
    FORMAT,
    PAGE,
    Count,
    Feature,
    Keyed,
    Ok,
    Parameter,
    Pushed,
    Request,
    Route,
    Time,
    one_of,
)
from .players import PlayerRef

RaceStatus = Annotated[str, one_of("open", "starting", "running", "finished")]

LISTS = ("open", "running", "finished")
RACE_ID = Parameter("id", str, "A race's id.")


class Score(Struct, frozen=True):
    """A player's total over a race and its rematches. Each race gives a point for every rival beaten."""

    player: PlayerRef
    rank: int
    points: int
    wins: int
    races: int


class Stake(Struct, frozen=True):
    """A rating before a match. `change` is null until the end, if it does not count, and for a house bot."""

    value: int
    provisional: bool
    change: int | None


class Race(Struct, frozen=True):
    """`host` is a player's id, and `deal` is null until the finish. `entrants` may be a part of `total`."""

    id: str
    variant: str
    status: RaceStatus
    seconds: int
    entrants: tuple[Entry, ...]
    host: str = ""
    deal: str | None = None
    chosen_deal: bool = False
    exhibition: bool = False
    created_at: Time = 0
    starts_at: Time | None = None
    closes_at: Time | None = None
    abandoned: bool = False
    rematch: str | None = None
    private: bool = False
    club: str | None = None
    capacity: int = DEFAULT_CAPACITY
    bots: bool = True
    scheduled: bool = False
    joins_until: Time | None = None
    """Until when latecomers are admitted, if they are at all."""
    latecomers: tuple[str, ...] = ()
    total: int = 0
    playing: int = 0
    round: int = 1
    score: tuple[Score, ...] = ()
    """Empty unless this is a rematch. It includes this race once that has finished."""
    scored: int = 0
    """The number of players in the whole score, of which a socket may be sent a part."""
    rated: bool = False
    """It is a match: the server paired its two players."""
    ratings: Mapping[str, Stake] = {}
    """In a match, by player's id."""

    def admits(self, now: int) -> bool:
        """Whether it is not too late to join."""
        return self.status == "open" or (self.status != "finished" and now < (self.joins_until or 0))

    def entry(self, player: PlayerRef | None) -> Entry | None:
        return next((e for e in self.entrants if player and e.player.id == player.id), None)


class Races(Struct, frozen=True):
    races: tuple[Race, ...]


class RaceNew(Keyed, tag="race.new"):
    """Opens a race, with you as its host and first entrant."""

    variant: str
    deal: str | None = None
    seconds: Annotated[int, Meta(ge=1, le=MAX_RACE_SECONDS)] | None = None
    exhibition: bool | None = None
    private: bool | None = None
    club: str | None = None
    starts_at: Count | None = None
    capacity: Annotated[int, Meta(ge=2, le=MAX_CAPACITY)] | None = None
    bots: bool | None = None


class RaceRequest(Request):
    race: str


class RaceJoin(RaceRequest, tag="race.join"):
    """Enters a race."""


class RaceLeave(RaceRequest, tag="race.leave"):
    """Leaves a race before its start."""


class RaceRemove(RaceRequest, tag="race.remove"):
    """Removes an entrant for good: before the start, or a latecomer who has not moved. For the host."""

    player: str


class RaceStart(RaceRequest, tag="race.start"):
    """Starts the countdown. For the host."""


class RaceCancel(RaceRequest, tag="race.cancel"):
    """Calls a race off before its start. For the host, or the owner of its club."""


class RaceReschedule(RaceRequest, tag="race.reschedule"):
    """Sets another time for a race that has not started. For the host, or the owner of its club."""

    starts_at: Count


class RaceFinish(RaceRequest, tag="race.finish"):
    """Ends a race whose unfinished entrants have all been away for two minutes. For the host."""


class RaceRematch(RaceRequest, tag="race.rematch"):
    """Opens or joins the rematch of a finished race that you were in."""


class RaceWatch(RaceRequest, tag="race.watch"):
    """Follows a race."""


class RaceUnwatch(RaceRequest, tag="race.unwatch"):
    """Stops following a race."""


class RaceReply(Ok):
    race: Race


class RacePush(Pushed, tag="race"):
    """A followed race changed."""

    race: Race


FEATURE = Feature(
    "races",
    replies={
        RaceNew: RaceReply,
        RaceJoin: RaceReply,
        RaceLeave: RaceReply,
        RaceRemove: RaceReply,
        RaceStart: RaceReply,
        RaceCancel: RaceReply,
        RaceReschedule: RaceReply,
        RaceFinish: RaceReply,
        RaceRematch: RaceReply,
        RaceWatch: RaceReply,
        RaceUnwatch: Ok,
    },
    pushes=(RacePush,),
    routes=(
        Route(
            "/v1/races",
            "races",
            "The public races, or a club's, newest first",
            Races,
            (
                Parameter("status", Annotated[str, one_of(*LISTS)], "Which races: `open` by default."),
                Parameter("club", str, "A club's id, to list its races instead. For members only."),
                FORMAT,
                *PAGE,
            ),
            ("forbidden", "not_found"),
            viewer=True,
            media=CSV,
        ),
        Route(
            "/v1/me/races",
            "own_races",
            "The unfinished races that the viewer has entered, private ones included, soonest first",
            Races,
            PAGE,
            viewer=True,
        ),
        Route(
            "/v1/races/{id}",
            "race",
            "A race, with all its entrants",
            Race,
            (
                RACE_ID,
                FORMAT,
                Parameter("score", bool, "With `format=csv`, gives the running score in place of the ranks."),
            ),
            ("forbidden", "not_found"),
            viewer=True,
            media=CSV,
        ),
        Route(
            "/v1/races/{id}/calendar",
            "race_calendar",
            "A scheduled race, as an iCalendar file",
            None,
            (RACE_ID,),
            ("forbidden", "not_found"),
            viewer=True,
            media=("text/calendar",),
        ),
    ),
)
