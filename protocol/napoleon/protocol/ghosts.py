"""Ghosts: racing a game that has ended. Nothing here holds a card."""

from typing import Annotated

from msgspec import Meta, Struct

from .games import GAME, Summary
from .messages import PAGE, Feature, Parameter, Route


class Progress(Struct, frozen=True):
    """For each event, in order: the milliseconds since the deal, the cards home and the moves made."""

    progress: tuple[Annotated[tuple[int, ...], Meta(min_length=3, max_length=3)], ...]


class Contender(Struct, frozen=True):
    """A game at its best point: the most cards ever `home`, and the `moves` and `ms` that first took."""

    game: Summary
    home: int
    moves: int
    ms: int


class Challenge(Struct, frozen=True):
    """A game against its ghost. `winner` is a game's id; null until both have ended, and for a tie."""

    challenger: Contender
    ghost: Contender
    decided: bool
    winner: str | None


class Challenges(Struct, frozen=True):
    challenges: tuple[Challenge, ...]


FEATURE = Feature(
    "ghosts",
    routes=(
        Route("/v1/games/{id}/progress", "progress", "A game's progress", Progress, (GAME,), ("not_found",)),
        Route(
            "/v1/games/{id}/challenge",
            "challenge",
            "How a game stands against its ghost",
            Challenge,
            (GAME, Parameter("ghost", str, "Another game on the same deal, such as an attempt at a daily.")),
            ("not_found",),
        ),
        Route(
            "/v1/games/{id}/challengers",
            "challengers",
            "The games that have this one as their ghost, newest first",
            Challenges,
            (GAME, *PAGE),
            ("not_found",),
            viewer=True,
        ),
        Route(
            "/v1/players/{id}/challengers",
            "player_challengers",
            "Other players' games against this player's ghosts, newest first",
            Challenges,
            (Parameter("id", str, "A player's id."), *PAGE),
            ("not_found",),
            viewer=True,
        ),
    ),
)
