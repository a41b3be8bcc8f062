"""The stream `day:VARIANT:DATE`, which fixes a day's deal, and later says that the day has closed."""

import re
from collections.abc import Sequence
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from napoleon.eventlog.aggregate import Aggregate, Step
from napoleon.eventlog.format import STORE_FORMAT, require_known_format
from napoleon.rules import VARIANTS
from napoleon.rules import game as rules
from napoleon.runtime.calendar import Calendar
from napoleon.runtime.ids import derived_id


class Drawn(Struct, frozen=True, array_like=True, tag="drawn"):
    """Stored data: add fields only at the end, with defaults."""

    deal: str
    line: tuple[str, ...]
    ends_at: int
    closes_at: int
    """Stored, so that a change of time zone cannot reopen a day whose deal is public."""
    format: int = STORE_FORMAT

    @property
    def par(self) -> int | None:
        return len(self.line) or None


class Closed(Struct, frozen=True, array_like=True, tag="closed"):
    """From here on the deal is public, whatever any clock says."""


Event = Drawn | Closed
"""Each event serves as its own command."""


class Day(Struct, frozen=True):
    variant: str
    date: date
    drawn: Drawn
    closed: bool = False


def drawn_for(calendar: Calendar, day: date, number: int, line: tuple[str, ...]) -> Drawn:
    return Drawn(str(number), line, calendar.ends_at(day), calendar.closes_at(day))


def attempt_id(variant: str, day: str, player_id: str) -> str:
    """Creating the game with this id is the claim on the attempt, so there can be only one."""
    return derived_id("daily", variant, day, player_id)


def decide(day: Day | None, command: Event, now: int) -> list[Event]:
    """Of several nodes that draw at once, the first to store wins, and the others adopt its deal."""
    if isinstance(command, Closed):
        return [command] if day and not day.closed else []
    return [] if day else [command]


def evolve(day_id: str, day: Day | None, event: Event, at: int) -> Day:
    if isinstance(event, Closed):
        if day is None:
            raise ValueError("a day's stream begins with `drawn`")
        return replace(day, closed=True)
    require_known_format(event.format)
    variant, _, text = day_id.partition(":")
    return day or Day(VARIANTS[variant].id, date.fromisoformat(text), event)


def _audit(history: Sequence[Step[Day, Event]]) -> None:
    day = history[-1][2]
    game = rules.new_game(VARIANTS[day.variant], int(day.drawn.deal))
    for move in day.drawn.line:
        game = rules.fold(game, rules.decide(game, rules.Play(move)))
    if day.drawn.line and game.outcome != "won":
        raise ValueError("its line does not win its deal")


DAY = Aggregate[Day, Event, Event](
    kind="day",
    resident=True,
    events=Event,
    decide=decide,
    evolve=evolve,
    is_id=lambda text: bool(re.fullmatch(r"[a-z0-9-]+:\d{4}-\d\d-\d\d", text)),
    audit=_audit,
    prerequisite=True,
    # Before games, so that nobody begins an attempt at a deal that is about to be replaced.
    restore_order=-1,
)
