"""What the server tells a client, as immutable values. Times are the server's, in Unix milliseconds."""

from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from .errors import ServerFault

T = TypeVar("T")

ENDED = ("won", "resigned", "expired")


def parse(data: Any, model: type[T]) -> T:
    try:
        return msgspec.convert(data, model)
    except msgspec.ValidationError as error:
        raise ServerFault(f"the server's answer cannot be read: {error}") from None


class Player(Struct, frozen=True):
    id: str
    name: str
    bot: bool = False


class Foundation(Struct, frozen=True):
    suit: str
    builds: str | None = None


class Lock(Struct, frozen=True):
    piles: tuple[str, ...]
    until: str
    condition: str


class VariantInfo(Struct, frozen=True):
    id: str
    name: str
    layout: str
    decks: int
    cards: int
    piles: Mapping[str, str]
    foundations: Mapping[str, Foundation]
    locks: Mapping[str, Lock]
    rules: tuple[str, ...]


class Summary(Struct, frozen=True):
    """A game in a list."""

    id: str
    variant: str
    player: Player
    mode: str
    status: str
    home: int
    moves: int
    hinted: bool = False
    date: str | None = None
    race: str | None = None
    started_at: int = 0
    at: int = 0
    watchers: int = 0


class Hint(Struct, frozen=True):
    """`verdict` is `winnable`, `lost` or `unknown`; there is a `move` only if it is `winnable`."""

    verdict: str
    move: str | None = None


class Entry(Struct, frozen=True):
    """A line of a daily's standings, or a race's entrant. What is not known yet is None."""

    player: Player
    rank: int | None = None
    game: str | None = None
    status: str | None = None
    home: int | None = None
    moves: int | None = None
    ms: int | None = None


class Standings(Struct, frozen=True):
    """One page of a daily's table."""

    variant: str
    date: str
    total: int
    standings: tuple[Entry, ...]
    ends_at: int
    closes_at: int
    bots: bool = False
    closed: bool = False
    deal: str | None = None
    line: tuple[str, ...] | None = None
    playing: tuple[Summary, ...] = ()
    you: Entry | None = None
    neighbours: tuple[Entry, ...] = ()


class DailySummary(Struct, frozen=True):
    variant: str
    total: int
    you: Entry | None = None


class Today(Struct, frozen=True):
    date: str
    ends_at: int
    closes_at: int
    dailies: tuple[DailySummary, ...]


class Day(Struct, frozen=True):
    date: str
    closed: bool
    total: int
    deal: str | None = None
    you: Entry | None = None


class RaceState(Struct, frozen=True):
    """`status` goes `open`, `starting`, `running`, `finished`."""

    id: str
    variant: str
    status: str
    seconds: int
    entrants: tuple[Entry, ...]
    host: str | None = None
    deal: str | None = None
    chosen_deal: bool = False
    exhibition: bool = False
    created_at: int = 0
    starts_at: int | None = None
    closes_at: int | None = None
    abandoned: bool = False
    rematch: str | None = None

    def entry(self, player: Player | None) -> Entry | None:
        return next((e for e in self.entrants if player and e.player.id == player.id), None)


class Lobby(Struct, frozen=True):
    games: tuple[Summary, ...]
    races: tuple[RaceState, ...]


class Streak(Struct, frozen=True):
    current: int
    best: int


class Figures(Struct, frozen=True):
    played: int = 0
    won: int = 0
    fewest_moves: int | None = None
    best_ms: int | None = None
    hinted: "Figures | None" = None


class Profile(Struct, frozen=True):
    id: str
    name: str
    bot: bool
    streak: Streak
    statistics: Mapping[str, Figures]
    resumable: tuple[Summary, ...]
    history: tuple[Summary, ...]


class Analysis(Struct, frozen=True):
    verdict: str
    final_verdict: str
    losing_seq: int | None = None
    losing_move: str | None = None
    better_move: str | None = None
    last_winnable_seq: int | None = None
    first_lost_seq: int | None = None
