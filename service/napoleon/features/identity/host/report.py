"""The stream `report:ID`: what one player told the moderators about another.

Its events are stored data: add fields only at the end, with defaults.
"""

from msgspec import Struct
from msgspec.structs import replace

from napoleon.eventlog.aggregate import Aggregate
from napoleon.eventlog.format import STORE_FORMAT, require_known_format
from napoleon.runtime.errors import Refusal


class Filed(Struct, frozen=True, array_like=True, tag="filed"):
    author: str
    player: str
    reason: str
    game: str | None
    note: str
    format: int = STORE_FORMAT


class Closed(Struct, frozen=True, array_like=True, tag="closed"):
    pass


Event = Filed | Closed
"""Each serves as its own command."""


class Report(Struct, frozen=True):
    id: str
    filed: Filed
    at: int
    closed: bool = False


def decide(report: Report | None, command: Event, now: int) -> list[Event]:
    if isinstance(command, Filed):
        return [] if report else [command]
    if report is None:
        raise Refusal("not_found", "there is no such report")
    return [] if report.closed else [command]


def evolve(id_: str, report: Report | None, event: Event, at: int) -> Report:
    match report, event:
        case None, Filed():
            require_known_format(event.format)
            return Report(id_, event, at)
        case Report(), Closed():
            return replace(report, closed=True)
    raise ValueError("a report's stream begins with one `filed`")


REPORT = Aggregate[Report, Event, Event](
    kind="report", resident=True, events=Event, decide=decide, evolve=evolve
)
