"""Shared tables: several players at one casual game."""

from typing import Annotated

from msgspec import Meta, Struct

from .games import ViewReply
from .messages import Feature, Ok, Pushed, Request
from .players import PlayerRef

_Name = Annotated[str, Meta(max_length=8)]
_Size = Annotated[int, Meta(ge=1, le=104)]


class Hold(Struct, frozen=True):
    """The top `size` cards of a pile, of which `card` is the lowest."""

    pile: _Name
    card: _Name
    size: _Size = 1


class Seat(Struct, frozen=True):
    """A player is `present` while one of their connections follows the table."""

    player: PlayerRef
    present: bool
    holding: Hold | None


class Table(Struct, frozen=True):
    """Who is at a shared game now, the owner first, and who has left it."""

    game: str
    seats: tuple[Seat, ...]
    former_seats: tuple[PlayerRef, ...]


class TableOpen(Request, tag="table.open"):
    """Makes your casual game a shared one, and gives the code that lets others join."""

    game: str


class TableJoin(Request, tag="table.join"):
    """Takes a seat, and watches the game."""

    game: str
    code: str


class TableLeave(Request, tag="table.leave"):
    """Gives up your seat. With `player`, the owner removes that one, which changes the code."""

    game: str
    player: str | None = None


class TableWatch(Request, tag="table.watch"):
    """Follows who is at a shared game, and what each of them holds."""

    game: str


class TableUnwatch(Request, tag="table.unwatch"):
    """Stops following a table."""

    game: str


class TableHold(Request, tag="table.hold"):
    """Shows a table that you follow which cards you hold, or without `holding` none. It is not stored."""

    game: str
    holding: Hold | None = None


class CodeReply(Ok):
    code: str


class LeftReply(Ok):
    """Only the owner is told the `code`."""

    code: str | None


class TableReply(Ok):
    table: Table


class TablePush(Pushed, tag="table"):
    """At a followed table somebody came, went, or picked up or put down a card."""

    table: Table


FEATURE = Feature(
    "tables",
    replies={
        TableOpen: CodeReply,
        TableJoin: ViewReply,
        TableLeave: LeftReply,
        TableWatch: TableReply,
        TableUnwatch: Ok,
        TableHold: Ok,
    },
    pushes=(TablePush,),
)
