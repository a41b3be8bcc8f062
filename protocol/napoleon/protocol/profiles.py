"""A player's page: streak, statistics and games."""

from collections.abc import Mapping

from msgspec import Struct

from .games import Summary
from .messages import PAGE, Feature, Parameter, Route


class Streak(Struct, frozen=True):
    """Days in a row with a daily won."""

    current: int
    best: int


class Figures(Struct, frozen=True):
    played: int = 0
    won: int = 0
    fewest_moves: int | None = None
    best_ms: int | None = None

    @property
    def hinted(self) -> "Figures | None":
        """Only a variant's `Statistics` has figures for hinted games."""
        return None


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


FEATURE = Feature(
    "profiles",
    routes=(
        Route(
            "/v1/players/{id}",
            "profile",
            "A player's streak, statistics and games",
            Profile,
            (Parameter("id", str, "A player's id."), *PAGE),
            ("not_found",),
        ),
    ),
)
