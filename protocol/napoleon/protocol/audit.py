"""The evidence on attempts at dailies, for moderators."""

from typing import Literal

from msgspec import Struct

from .dailies import HoldReason
from .games import Status
from .messages import PAGE, Date, Feature, Parameter, Route
from .players import PlayerRef

Ground = Literal["held", "reported", "leader"]


class Signals(Struct, frozen=True):
    """Figures that prompt a person's review. They prove nothing, and name no move."""

    commands: int
    """The moves, undos and collects up to the best point."""
    ms_per_command: int | None
    """The time from the deal to the best point, over those commands."""
    ms_to_first_move: int | None
    undos: int
    moves: int
    par: int | None
    nearest_line: str | None
    """The game whose earlier line has most moves in common with this one."""
    shared_moves: int
    same_line_as: str | None
    """That game, if it has enough in common to hold this one."""
    ms_per_move: int | None
    """Over the whole attempt."""
    past_attempts: int
    """The player's ended attempts of earlier days."""
    past_wins: int
    past_ms_per_move: int | None
    """The median of those attempts."""


class Audited(Struct, frozen=True):
    game: str
    player: PlayerRef
    held: bool
    signals: Signals
    grounds: tuple[Ground, ...]
    """Why it is listed."""
    variant: str
    date: Date
    status: Status
    home: int
    ms: int
    reason: HoldReason | None
    """Why it is held, or was."""
    appealed: bool
    voided: bool
    excluded: bool


class Audit(Struct, frozen=True):
    total: int
    attempts: tuple[Audited, ...]


class ComparedMove(Struct, frozen=True):
    move: str
    shared: bool
    """Whether the other line has it too, perhaps at another place or on another empty row."""


class Evidence(Struct, frozen=True):
    attempt: Audited
    thinking: tuple[int, ...]
    """The milliseconds before each command."""
    line: tuple[ComparedMove, ...] | None
    """Without undos. Null while the viewer may not see this daily's boards."""
    nearest_line: tuple[ComparedMove, ...] | None
    nearest_player: PlayerRef | None


FEATURE = Feature(
    "audit",
    routes=(
        Route(
            "/v1/host/holds",
            "holds",
            "The held attempts that await a moderator, the appealed first",
            Audit,
            PAGE,
            ("forbidden",),
            viewer=True,
        ),
        Route(
            "/v1/host/audit/{period}",
            "audit",
            "The held, reported and leading attempts of a day or a season",
            Audit,
            (Parameter("period", str, "`today`, `YYYY-MM-DD`, or a season.", "today"),),
            ("forbidden", "not_found"),
            viewer=True,
        ),
        Route(
            "/v1/host/evidence/{id}",
            "evidence",
            "An attempt's thinking time, and its line beside the nearest earlier one",
            Evidence,
            (Parameter("id", str, "The game's id."),),
            ("forbidden", "not_found"),
            viewer=True,
        ),
    ),
)
