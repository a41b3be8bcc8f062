"""Ended games in bulk: the feed of results, and the export of their moves."""

from typing import Annotated

from msgspec import Meta, Struct

from .messages import PAGE, Feature, Parameter, Route
from .profiles import PastSummary

MAX_WAIT_SECONDS = 30


class Results(Struct, frozen=True):
    """Ended games, roughly by ending time. Pass `cursor` as `after` for the next ones."""

    results: tuple[PastSummary, ...]
    cursor: str


class ExportedGame(PastSummary, frozen=True, kw_only=True):
    """An ended game with its moves. While its deal is secret, `deal`, `played` and `times` are null."""

    deal: str | None = None
    played: tuple[str, ...] | None = None
    """Every move in order, with `undo` for each that was taken back."""
    times: tuple[int, ...] | None = None
    """For each of `played`, the milliseconds since the deal."""
    by: tuple[str, ...] | None = None
    """In a shared game, for each of `played`, the id of the player who made it."""


class Export(Struct, frozen=True):
    """A page of an export of `total` games. While there are `more`, pass `cursor` as `after`."""

    games: tuple[ExportedGame, ...]
    cursor: str
    more: bool
    total: int


_AFTER = Parameter("after", str, "The `cursor` of an earlier answer. Without it, from the beginning.")
_WAIT = Parameter(
    "wait",
    Annotated[float, Meta(ge=0)],
    f"If there is no result yet, the seconds to wait for one: {MAX_WAIT_SECONDS} at most.",
)
_LIMIT = PAGE[0]

FEATURE = Feature(
    "results",
    routes=(
        Route(
            "/v1/results",
            "results",
            "Every public game that ends, at least once",
            Results,
            (_AFTER, _WAIT, _LIMIT),
        ),
        Route(
            "/v1/export",
            "export_games",
            "Ended games with their moves and times",
            Export,
            (_AFTER, Parameter("player", str, "Only the games of the player with this id."), _LIMIT),
            ("not_found",),
            viewer=True,
        ),
    ),
)
