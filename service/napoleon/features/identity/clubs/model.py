"""The stream `club:ID`. Its events are stored data: add fields only at the end, with defaults."""

import hmac

from msgspec import Struct
from msgspec.structs import replace

from napoleon.eventlog.aggregate import Aggregate
from napoleon.eventlog.format import STORE_FORMAT, require_known_format
from napoleon.protocol.limits import MAX_MEMBERS
from napoleon.runtime.errors import Refusal

# A club is folded to show it, so its stream must not grow without end.
MAX_RETURNS, MAX_DEPARTURES, MAX_CHANGES = 20, 5000, 1000


class Founded(Struct, frozen=True, array_like=True, tag="founded"):
    owner: str
    name: str
    code: str
    format: int = STORE_FORMAT


class Joined(Struct, array_like=True, tag="joined"):
    player: str


class Left(Struct, array_like=True, tag="left"):
    player: str


class Removed(Struct, array_like=True, tag="removed"):
    player: str
    code: str
    """The new code, since the removed member knows the old one."""


class Renamed(Struct, array_like=True, tag="renamed"):
    name: str


class CodeChanged(Struct, array_like=True, tag="code"):
    code: str


class HandedOver(Struct, array_like=True, tag="owner"):
    player: str


class Closed(Struct, array_like=True, tag="closed"):
    pass


Change = Removed | Renamed | CodeChanged | HandedOver | Closed
Event = Founded | Joined | Left | Change


class Join(Struct):
    player: str
    code: str
    banned: int = 0
    """How many members take up no place. They stay, so that `unban` can give the club back."""


class PassOn(Struct):
    """If the owner is one of those who have gone, the member of longest standing who is not takes over."""

    gone: frozenset[str]


class Leave(Struct):
    player: str


class Manage(Struct):
    """A change that only the owner may make."""

    player: str
    change: Change


Command = Founded | Join | Leave | PassOn | Manage | Renamed | HandedOver | Closed
"""A bare `Renamed` or `Closed` comes from `napoleon admin`, and has no limit."""


class Club(Struct, frozen=True):
    id: str
    name: str
    owner: str
    code: str
    members: tuple[str, ...]
    """In the order of joining. A closed club has none."""
    departures: tuple[str, ...] = ()
    changes: int = 0

    @property
    def closed(self) -> bool:
        return not self.members


def require_open(club: Club | None) -> Club:
    if club is None or club.closed:
        raise Refusal("not_found", "there is no such club, or it has been closed")
    return club


def require_member(club: Club | None, player_id: str | None) -> Club:
    """The one place that decides who may see a club, its leaderboards and its races."""
    club = require_open(club)
    if player_id not in club.members:
        raise Refusal("forbidden", "this is for the club's members; ask one of them for its link")
    return club


def decide(club: Club | None, command: Command, now: int) -> list[Event]:
    match command:
        case Founded():
            return [] if club else [command]
        case Join():
            return _join(require_open(club), command)
        case Leave(player):
            return _leave(club, player) if club and player in club.members else []
        case PassOn(gone):
            heirs = [member for member in club.members if member not in gone] if club else []
            return [HandedOver(heirs[0])] if club and heirs and club.owner in gone else []
        case HandedOver(player):
            _require_heir(club := require_open(club), player)
            return [] if player == club.owner else [command]
        case Manage(player, change):
            club = require_member(club, player)
            if player != club.owner:
                raise Refusal("forbidden", "only the club's owner can do that")
            return _manage(club, change)
        case Renamed() | Closed():
            require_open(club)
            return [command]


def _join(club: Club, join: Join) -> list[Event]:
    if not hmac.compare_digest(join.code.strip().encode(), club.code.encode()):
        raise Refusal("forbidden", "this link to the club is wrong or has been changed; ask for a new one")
    if join.player in club.members:
        return []
    if len(club.members) - join.banned >= MAX_MEMBERS:
        raise Refusal("limit", f"this club is full; a club takes {MAX_MEMBERS} members")
    if club.departures.count(join.player) > MAX_RETURNS or len(club.departures) >= MAX_DEPARTURES:
        raise Refusal("limit", "this club has been joined and left too often")
    return [Joined(join.player)]


def _leave(club: Club, player: str) -> list[Event]:
    """An owner who leaves is followed by the member of longest standing."""
    others = [member for member in club.members if member != player]
    if not others:
        return [Closed()]
    return [HandedOver(others[0]), Left(player)] if player == club.owner else [Left(player)]


def _require_heir(club: Club, player: str) -> None:
    if player not in club.members:
        raise Refusal("not_found", "a club can be handed only to one of its members")


def _manage(club: Club, change: Change) -> list[Event]:
    match change:
        case Removed(player) if player == club.owner:
            return _leave(club, player)
        case Removed(player):
            return [change] if player in club.members else []
        case Closed():
            return [change]
        case HandedOver(player):
            _require_heir(club, player)
    if change in (Renamed(club.name), HandedOver(club.owner)):
        return []
    if club.changes >= MAX_CHANGES:
        raise Refusal("limit", "this club's name, link and owner have been changed too often")
    return [change]


def evolve(club_id: str, club: Club | None, event: Event, at: int) -> Club:
    match club, event:
        case None, Founded():
            require_known_format(event.format)
            return Club(club_id, event.name, event.owner, event.code, (event.owner,))
        case Club(), Joined():
            return replace(club, members=(*club.members, event.player))
        case Club(), Left():
            return _without(club, event.player)
        case Club(), Removed():
            return replace(_without(club, event.player), code=event.code)
        case Club(), Renamed():
            return replace(club, name=event.name, changes=club.changes + 1)
        case Club(), CodeChanged():
            return replace(club, code=event.code, changes=club.changes + 1)
        case Club(), HandedOver():
            return replace(club, owner=event.player, changes=club.changes + 1)
        case Club(), Closed():
            return replace(club, members=())
    raise ValueError("a club's stream begins with one `founded`")


def _without(club: Club, player: str) -> Club:
    staying = tuple(member for member in club.members if member != player)
    return replace(club, members=staying, departures=(*club.departures, player))


CLUB = Aggregate[Club, Event, Command](
    kind="club",
    resident=True,
    events=Event,
    decide=decide,
    evolve=evolve,
    references=lambda club: (f"player:{member}" for member in club.members),
)
