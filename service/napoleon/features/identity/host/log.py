"""The stream `action:ID`: one thing that a moderator or the command line did.

It holds ids and no text, so a deletion has nothing to erase here.
"""

from msgspec import Struct
from msgspec.structs import replace

from napoleon.eventlog.aggregate import Aggregate
from napoleon.eventlog.format import STORE_FORMAT, require_known_format


class Ordered(Struct, frozen=True, array_like=True, tag="ordered"):
    """Stored data: add fields only at the end, with defaults."""

    action: str
    by: str | None
    """A moderator's id, or None for the command line."""
    about: str
    """The kind of its subject, such as `player`."""
    subject: str | None
    format: int = STORE_FORMAT


class Refused(Struct, frozen=True, array_like=True, tag="refused"):
    pass


Event = Ordered | Refused
"""Each serves as its own command."""


class Logged(Struct, frozen=True):
    id: str
    order: Ordered
    at: int
    refused: bool = False


def evolve(id_: str, logged: Logged | None, event: Event, at: int) -> Logged:
    match logged, event:
        case None, Ordered():
            require_known_format(event.format)
            return Logged(id_, event, at)
        case Logged(), Refused():
            return replace(logged, refused=True)
    raise ValueError("an action's stream begins with one `ordered`")


ACTION = Aggregate[Logged, Event, Event](
    kind="action", resident=True, events=Event, decide=lambda logged, event, now: [event], evolve=evolve
)
