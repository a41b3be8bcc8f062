"""The protocol's types under the SDK's names, and the few values that are the SDK's own."""

from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from napoleon.protocol import clubs, games, players, races, reactions

from .errors import ServerFault

T = TypeVar("T")

Player = players.PlayerRef
RaceState = races.Race
ClubState = clubs.Club
Reaction = reactions.ReactionPush


def parse(data: Any, model: type[T]) -> T:
    """Fields that the type does not know are ignored."""
    try:
        return msgspec.convert(data, model)
    except msgspec.ValidationError as error:
        raise ServerFault(f"the server's answer cannot be read: {error}") from None


class Hint(Struct, frozen=True):
    """`verdict` is `winnable`, `lost` or `unknown`; there is a `move` only if it is `winnable`."""

    verdict: str
    move: str | None = None
    reason: str | None = None
    relies_on_stock: bool = False
    line: tuple[str, ...] | None = None
    """The whole win, beginning with `move`."""


class Rewind(Hint, frozen=True):
    """The hint for the position that a rewind reached."""

    undone: int = 0


class Lobby(Struct, frozen=True):
    games: tuple[games.LiveSummary, ...]
    races: tuple[RaceState, ...]
    online: int = 0


class Pairing(Struct, frozen=True):
    """What another device needs to become you: the `code` to type, or a `link` to open."""

    code: str
    expires_at: int
    link: str | None
