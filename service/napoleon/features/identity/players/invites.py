"""The stream `invite:ID`: a code that admits one player. Only its hash, which is the id, is stored.

The player whom it admits gets the same id. So creating that player is what spends it, in one atomic step.
"""

import re
import unicodedata
from urllib.parse import unquote_plus

from msgspec import Struct
from msgspec.structs import replace

from napoleon.eventlog.aggregate import Aggregate
from napoleon.eventlog.format import STORE_FORMAT, require_known_format
from napoleon.runtime.errors import Refusal
from napoleon.runtime.ids import derived_id

MAX_NOTE_LENGTH = 100


class Issued(Struct, frozen=True, array_like=True, tag="issued"):
    """Stored data: add fields only at the end, with defaults."""

    bot: bool
    note: str
    format: int = STORE_FORMAT


class Withdrawn(Struct, frozen=True, array_like=True, tag="withdrawn"):
    pass


Event = Issued | Withdrawn
"""Each serves as its own command."""


class Invite(Struct, frozen=True):
    id: str
    bot: bool
    note: str
    issued_at: int
    withdrawn: bool = False


def typed_code(text: str) -> str:
    """The code in what a person typed or pasted, which may be the whole link, or in full-width letters."""
    linked = re.search(r"[?&]invite=([^&#\s>]+)", text)
    return unicodedata.normalize("NFKC", unquote_plus(linked[1]) if linked else text).strip()


def invite_id(code: str) -> str:
    return derived_id("invite", typed_code(code).lower())


def decide(invite: Invite | None, command: Event, now: int) -> list[Event]:
    if isinstance(command, Issued):
        if len(command.note) > MAX_NOTE_LENGTH or not command.note.isprintable():
            raise Refusal("bad_request", f"a note is one line of at most {MAX_NOTE_LENGTH} characters")
        return [] if invite else [command]
    if invite is None:
        raise Refusal("not_found", "there is no such invite")
    return [] if invite.withdrawn else [command]


def evolve(id_: str, invite: Invite | None, event: Event, at: int) -> Invite:
    match invite, event:
        case None, Issued():
            require_known_format(event.format)
            return Invite(id_, event.bot, event.note, at)
        case Invite(), Withdrawn():
            return replace(invite, withdrawn=True)
    raise ValueError("an invite's stream begins with one `issued`")


INVITE = Aggregate[Invite, Event, Event](
    kind="invite",
    resident=True,
    events=Event,
    decide=decide,
    evolve=evolve,
)
