"""What a server says about itself: its clock, its health and the variants that it offers."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Struct

from .messages import Feature, Ok, Parameter, Request, Route, Time, one_of

VARIANT = Parameter("variant", str, "A variant's id.", "napoleon")
PileKind = Annotated[str, one_of("row", "reserve", "cell", "heap", "foundation", "stock", "waste")]


class Ping(Request, tag="ping"):
    """Asks for the server's time."""


class PingReply(Ok):
    now: Time


class Info(Struct, frozen=True):
    version: str
    now: Time
    timezone: str
    invite_required: bool
    bots: bool = True
    reactions: tuple[str, ...] = ()
    announcement: str | None = None
    rules: str | None = None
    """The house rules."""
    contact: str | None = None


class Health(Struct, frozen=True):
    status: str = "ok"


class Foundation(Struct, frozen=True):
    suit: str
    builds: str | None = None


class Lock(Struct, frozen=True):
    """What keeps a card in its cell."""

    piles: tuple[str, ...]
    until: str
    condition: str


class Guide(Struct, frozen=True):
    """How hard a game is, and how to play it."""

    difficulty: int
    """From 1 to 3."""
    label: str
    """The difficulty in a word."""
    summary: str
    strategy: tuple[str, ...]


class VariantInfo(Struct, frozen=True):
    """A variant as data: enough to draw it, to explain it and to judge its moves."""

    id: str
    name: str
    layout: str
    decks: int
    cards: int
    piles: Mapping[str, PileKind]
    foundations: Mapping[str, Foundation]
    locks: Mapping[str, Lock]
    rules: tuple[str, ...]
    guide: Guide
    row_steps: tuple[int, ...] = (-1, 1)
    """The differences in rank that a row accepts, always in suit."""
    rows_wrap: bool = True
    """Whether king and ace are neighbours in a row."""
    runs: bool = False
    """Whether cards that descend in suit move from row to row as one."""
    safe_moves: Annotated[str, one_of("once-directed", "none", "both-below")] = "none"
    """Which moves to the foundations a collect makes when it cannot finish the game."""


class Variants(Struct, frozen=True):
    variants: tuple[VariantInfo, ...]


FEATURE = Feature(
    "service",
    replies={Ping: PingReply},
    routes=(
        Route("/v1/info", "info", "The server's version, clock and settings", Info),
        Route("/v1/variants", "variants", "Every variant", Variants),
        Route("/v1/openapi.json", "openapi", "These routes, as OpenAPI", None, media=("application/json",)),
        Route("/v1/asyncapi.json", "asyncapi", "The socket, as AsyncAPI", None, media=("application/json",)),
        Route("/healthz", "health", "Whether the process is alive", Health),
        Route("/readyz", "readiness", "Whether the node can serve", Health),
        Route(
            "/metrics",
            "metrics",
            "Figures for Prometheus",
            None,
            media=("text/plain",),
        ),
    ),
)
