"""What the solver does for a player beyond a hint, and records sent in from outside."""

from msgspec import Struct

from .games import Analysis, Event, GameCommand, HintReply, Status
from .messages import Feature, Route
from .players import PlayerRef


class Replay(Struct, frozen=True):
    """A game that the server does not store, to step through. It has no times, so each `at` is 0."""

    variant: str
    deal: str
    player: str | None
    """The name that a record gives."""
    status: Status
    events: tuple[Event, ...]
    """From `dealt` on."""
    players: tuple[PlayerRef, ...] = ()
    """Those whom a shared game's record names. Each one's id, which events give as `by`, is that name."""


class Rewind(GameCommand, tag="rewind"):
    """Takes back moves as far as the latest position proven winnable, and marks the game as hinted."""


class RewindReply(HintReply, kw_only=True):
    """A hint for the position reached, and how many moves were taken back to reach it."""

    undone: int


FEATURE = Feature(
    "coach",
    replies={Rewind: RewindReply},
    routes=(
        Route(
            "/v1/records",
            "open_record",
            "A record's events",
            Replay,
            viewer=True,
            upload="A record: text, or a file.",
        ),
        Route(
            "/v1/records/analysis",
            "analyse_record",
            "The analysis of a record's game",
            Analysis,
            viewer=True,
            upload="A record: text, or a file.",
        ),
    ),
)
