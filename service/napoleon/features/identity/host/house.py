"""The stream `house:server`: what the host has written for everyone, and the words that no name may hold."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from napoleon.eventlog.aggregate import Aggregate
from napoleon.eventlog.format import STORE_FORMAT, require_known_format
from napoleon.runtime.errors import Refusal

HOUSE_ID = "server"
Field = Literal["announcement", "rules", "contact", "blocked_words"]
MAX_LENGTHS: dict[Field, int] = {"announcement": 300, "rules": 3000, "contact": 200, "blocked_words": 3000}
"""In characters. Each fits in a frame, in any script."""


class Written(Struct, frozen=True, array_like=True, tag="written"):
    """Stored data: add fields only at the end, with defaults. It serves as its own command."""

    field: Field
    text: str
    format: int = STORE_FORMAT


class House(Struct, frozen=True):
    announcement: str = ""
    rules: str = ""
    contact: str = ""
    blocked_words: str = ""
    """One word or phrase to a line."""


def decide(house: House | None, command: Written, now: int) -> list[Written]:
    if len(command.text) > (most := MAX_LENGTHS[command.field]):
        raise Refusal("bad_request", f"that takes at most {most:,} characters")
    return [] if house and getattr(house, command.field) == command.text else [command]


def evolve(id_: str, house: House | None, event: Written, at: int) -> House:
    require_known_format(event.format)
    changes: dict[str, str] = {event.field: event.text}
    return replace(house or House(), **changes)


HOUSE = Aggregate[House, Written, Written](
    kind="house", resident=True, events=Written, decide=decide, evolve=evolve, is_id=HOUSE_ID.__eq__
)
