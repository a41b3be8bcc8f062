"""Who sits at a shared game. Seats are events of the game's own stream, so one append checks both."""

import hmac
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import asdict, replace

from napoleon.protocol.limits import MAX_SEATS, MAX_TABLE_PLAYERS
from napoleon.rules import game as rules
from napoleon.rules.game import Ended, Hinted, Moved, Undone
from napoleon.runtime.errors import Refusal


# Stored data: keep the tags, and add fields only at the end, with defaults.
class Opened(Struct, frozen=True, array_like=True, tag="opened"):
    code: str


class Joined(Struct, frozen=True, array_like=True, tag="joined"):
    player: str


class Left(Struct, frozen=True, array_like=True, tag="left"):
    player: str


class Removed(Struct, frozen=True, array_like=True, tag="removed"):
    player: str
    code: str
    """The new code, since the removed guest knows the old one."""


# A guest's events have tags of their own, so that nobody else's grow by a byte.
# `by` is stored after the fields of the base, which therefore must not gain any.
class MovedBy(Moved, frozen=True, tag="mb", kw_only=True):
    by: str


class UndoneBy(Undone, frozen=True, tag="ub", kw_only=True):
    by: str


class HintedBy(Hinted, frozen=True, tag="hb", kw_only=True):
    by: str


SeatEvent = Opened | Joined | Left | Removed
GuestEvent = MovedBy | UndoneBy | HintedBy
_AS_GUEST: dict[type, type[GuestEvent]] = {Moved: MovedBy, Undone: UndoneBy, Hinted: HintedBy}


class Open(Struct):
    player: str
    code: str


class Join(Struct):
    player: str
    code: str


class Unseat(Struct):
    """`player` leaves, or is removed if `by` is somebody else."""

    by: str
    player: str
    new_code: str


class Vacate(Struct):
    """Frees the seats of those who have gone, unless that would leave nobody to own the game."""

    gone: frozenset[str]


SeatCommand = Open | Join | Unseat | Vacate


class Seating(Struct, frozen=True):
    code: str
    seats: tuple[str, ...]
    """Players' ids: the owner, and then the guests in order of joining, each the heir of the one before."""
    everyone: tuple[str, ...]
    """All who have ever had a seat."""
    actor: str
    """Who caused the game's latest event."""
    departed: frozenset[str] = frozenset()
    """Those who have left, and whose code would let them back."""

    @property
    def former(self) -> list[str]:
        return [player for player in self.everyone if player not in self.seats]


def as_guest(events: Sequence[rules.Event], guest: str) -> list[rules.Event]:
    return [e if isinstance(e, Ended) else _AS_GUEST[type(e)](**asdict(e), by=guest) for e in events]


def decide(seating: Seating | None, owner: str, command: SeatCommand) -> Sequence[SeatEvent]:
    """A command that has had its effect causes nothing, so each may be sent again."""
    seats = seating.seats if seating else (owner,)
    owner = seats[0]
    if isinstance(command, Vacate):
        return () if command.gone.issuperset(seats) else [Left(id_) for id_ in seats if id_ in command.gone]
    if isinstance(command, Open):
        if command.player != owner:
            raise Refusal("forbidden", "only a game's own player can invite others to it")
        return () if seating else (Opened(command.code),)
    if isinstance(command, Join):
        return _decide_join(seating, command)
    if command.by not in (owner, command.player):
        raise Refusal("forbidden", "only the table's owner can remove somebody")
    if command.player == owner:
        raise Refusal("forbidden", "the table's owner cannot leave it, but can resign")
    seated = seating is not None and command.player in seating.seats
    if command.by == command.player:
        return (Left(command.player),) if seated else ()
    knows_code = seated or (seating is not None and command.player in seating.departed)
    return (Removed(command.player, command.new_code),) if knows_code else ()


def _decide_join(seating: Seating | None, join: Join) -> Sequence[SeatEvent]:
    if seating is None or not hmac.compare_digest(seating.code.encode(), join.code.encode()):
        raise Refusal("forbidden", "that is not this table's code; ask its owner for a new link")
    if join.player in seating.seats:
        return ()
    if len(seating.seats) >= MAX_SEATS:
        raise Refusal("limit", f"all {MAX_SEATS} seats at this table are taken")
    if len(seating.everyone) >= MAX_TABLE_PLAYERS and join.player not in seating.everyone:
        raise Refusal("limit", f"at most {MAX_TABLE_PLAYERS} players take part in one game")
    return (Joined(join.player),)


def evolve(seating: Seating | None, owner: str, event: SeatEvent | rules.Event) -> Seating:
    if seating is None or isinstance(event, Opened):
        if seating or not isinstance(event, Opened):
            raise ValueError("a table is opened once, before anybody joins it")
        return Seating(event.code, (owner,), (owner,), owner)
    if isinstance(event, Joined):
        player, everyone = event.player, seating.everyone
        everyone += () if player in everyone else (player,)
        return Seating(seating.code, (*seating.seats, player), everyone, player, seating.departed - {player})
    if isinstance(event, Left | Removed):
        seats = tuple(seat for seat in seating.seats if seat != event.player)
        if isinstance(event, Removed):
            return Seating(event.code, seats, seating.everyone, seats[0])
        return replace(seating, seats=seats, actor=event.player, departed=seating.departed | {event.player})
    if isinstance(event, Ended):
        # A win belongs to whoever made the move that it is stored with.
        actor = seating.actor if event.outcome == "won" else seating.seats[0]
    else:
        actor = event.by if isinstance(event, GuestEvent) else owner
    return seating if actor == seating.actor else replace(seating, actor=actor)


def audit(seating: Seating | None, owner: str, event: SeatEvent | GuestEvent) -> None:
    """Raises `ValueError` for an event that no command could have caused."""
    command: SeatCommand
    if isinstance(event, GuestEvent):
        if seating is None or event.by not in seating.seats:
            raise ValueError("its maker had no seat")
        return
    if isinstance(event, Opened):
        command = Open(owner, event.code)
    elif isinstance(event, Joined):
        command = Join(event.player, seating.code if seating else "")
    elif isinstance(event, Left):
        command = Vacate(frozenset([event.player]))
    else:
        command = Unseat(seating.seats[0] if seating else owner, event.player, event.code)
    try:
        if not decide(seating, owner, command):
            raise ValueError("it changes no seat")
    except Refusal as refusal:
        raise ValueError(refusal.message) from None
