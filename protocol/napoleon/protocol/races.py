"""Races: several players on one deal at one time."""

from typing import Annotated

from msgspec import Meta, Struct

from .dailies import Entry
from .limits import MAX_RACE_SECONDS
from .messages import PAGE, Feature, Keyed, Ok, Parameter, Pushed, Request, Route, Time, one_of
from .players import PlayerRef

RaceStatus = Annotated[str, one_of("open", "starting", "running", "finished")]


class Race(Struct, frozen=True):
    """A race as everyone sees it. `host` is a player's id, and `deal` is null until the finish."""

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


class RaceRequest(Request):
    race: str


class RaceJoin(RaceRequest, tag="race.join"):
    """Enters a race."""


class RaceLeave(RaceRequest, tag="race.leave"):
    """Leaves a race before its start."""


class RaceStart(RaceRequest, tag="race.start"):
    """Starts the countdown. For the host."""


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
        RaceStart: RaceReply,
        RaceFinish: RaceReply,
        RaceRematch: RaceReply,
        RaceWatch: RaceReply,
        RaceUnwatch: Ok,
    },
    pushes=(RacePush,),
    routes=(
        Route("/v1/races", "races", "The races that are open to join, newest first", Races, PAGE),
        Route(
            "/v1/races/{id}", "race", "A race", Race, (Parameter("id", str, "A race's id."),), ("not_found",)
        ),
    ),
)
