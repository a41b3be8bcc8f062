"""A game as its player's history keeps it. Places in the tuples below are stored: add only at the end."""

from datetime import date
from zlib import crc32

import msgspec

from napoleon.rules import VARIANTS

from .index import HistoryEntry, Listed

_MODES = ("casual", "daily", "race")
_STATUSES = ("playing", "blocked", "won", "resigned", "expired")
_FLAGS = ("hinted", "voided", "practice", "ghost", "shared", "offline")
_DAY_ZERO = date(1969, 12, 31).toordinal()
PLAIN, HINTED, SHARED = 1, 2, 3
"""Each variant has these three groups of figures."""


def _code(variant: str) -> int:
    """From its name, so that it stays when variants are added."""
    return crc32(variant.encode()) & 0xFFFF


_VARIANT_OF = {_code(variant): variant for variant in VARIANTS}
assert len(_VARIANT_OF) == len(VARIANTS), "two variants share a code; give the new one another id"


class StoredSummary(msgspec.Struct, frozen=True):
    id: str
    variant: str
    mode: str
    date: str | None
    race: str | None
    status: str
    home: int
    moves: int
    hinted: bool
    started_at: int
    at: int
    practice: bool = False
    ghost: bool = False
    shared: bool = False
    offline: bool = False
    voided: bool = False

    @property
    def counts(self) -> bool:
        """Whether it counts toward its player's statistics, records and streaks."""
        return not (self.practice or self.ghost or self.shared or self.voided)

    @property
    def private(self) -> bool:
        """Whether it is in a private race, whose id no summary holds."""
        return self.mode == "race" and self.race is None

    @property
    def ended(self) -> bool:
        return self.status not in ("playing", "blocked")


def group(variant: str, figures: int) -> int:
    return _code(variant) * 4 + figures


def day_of(number: int) -> date:
    return date.fromordinal(_DAY_ZERO + number)


def to_entry(game: StoredSummary, version: int, *, untouched: bool) -> HistoryEntry:
    if game.counts:
        counted_in = group(game.variant, HINTED if game.hinted else PLAIN)
    else:
        counted_in = group(game.variant, SHARED) if game.shared and not (game.practice or game.voided) else 0
    day = date.fromisoformat(game.date).toordinal() - _DAY_ZERO if game.date else 0
    flags = sum(getattr(game, name) << bit for bit, name in enumerate(_FLAGS))
    kind = _MODES.index(game.mode) * 16 + _STATUSES.index(game.status)
    details = _code(game.variant), kind, flags, game.home, game.race
    ms = game.at - game.started_at
    won = game.status == "won"
    return HistoryEntry(version, counted_in, untouched, won, day, game.moves, ms, details, game.offline)


def from_entry(listed: Listed, entry: HistoryEntry) -> StoredSummary | None:
    """None for a variant that only a newer release knows."""
    code, kind, flags, home, race, *_ = entry.details
    if code not in _VARIANT_OF:
        return None
    return StoredSummary(
        id=listed.id,
        variant=_VARIANT_OF[code],
        mode=_MODES[kind // 16],
        date=str(day_of(entry.day)) if entry.day else None,
        race=race,
        status=_STATUSES[kind % 16],
        home=home,
        moves=entry.moves,
        started_at=listed.at - entry.ms,
        at=listed.at,
        **{name: bool(flags >> bit & 1) for bit, name in enumerate(_FLAGS)},
    )
