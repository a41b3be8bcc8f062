"""The stream `screening:GAME`: whether an ended attempt was cleared or held, and what became of a hold."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from napoleon.eventlog.aggregate import Aggregate
from napoleon.protocol.dailies import HoldReason
from napoleon.runtime.errors import Refusal


# These four are stored data: add fields only at the end, with defaults.
class Cleared(Struct, frozen=True, array_like=True, tag="cleared"):
    pass


class Held(Struct, frozen=True, array_like=True, tag="held"):
    reason: HoldReason
    original: str | None = None
    """The game whose line it repeats."""


class Appealed(Struct, frozen=True, array_like=True, tag="appealed"):
    """Its player has asked for a review."""


class Released(Struct, frozen=True, array_like=True, tag="released"):
    pass


Event = Cleared | Held | Appealed | Released
"""Each serves as its own command."""


class Screening(Struct, frozen=True):
    game: str
    hold: Held | None
    """It stays after a release, as evidence."""
    status: Literal["cleared", "held", "released"]
    appealed: bool = False
    seq: int = 1

    @property
    def held(self) -> bool:
        return self.status == "held"


def not_held() -> Refusal:
    return Refusal("not_found", "this game is not held")


def decide(screening: Screening | None, command: Event, now: int) -> list[Event]:
    """Of several nodes that screen an attempt at once, the first to store decides."""
    if isinstance(command, Cleared | Held):
        return [] if screening else [command]
    if screening is None or screening.hold is None:
        raise not_held()
    if not screening.held or (isinstance(command, Appealed) and screening.appealed):
        return []
    return [command]


def evolve(game_id: str, screening: Screening | None, event: Event, at: int) -> Screening:
    match screening, event:
        case None, Cleared():
            return Screening(game_id, None, "cleared")
        case None, Held() as hold:
            return Screening(game_id, hold, "held")
        case Screening(status="held") as held, Appealed():
            return replace(held, appealed=True, seq=held.seq + 1)
        case Screening(status="held") as held, Released():
            return replace(held, status="released", seq=held.seq + 1)
    raise ValueError("an attempt is cleared or held once, and only a held one is appealed or released")


SCREENING = Aggregate[Screening, Event, Event](
    kind="screening",
    events=Event,
    decide=decide,
    evolve=evolve,
    references=lambda screening: [f"game:{screening.game}"],
)
