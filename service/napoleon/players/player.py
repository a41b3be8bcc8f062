"""A player as a fold of the stream `player:ID`. The events are stored data: add fields only at the end."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from napoleon.store.keys import FORMAT_VERSION
from napoleon.store.streams import require_known_format


class Joined(Struct, array_like=True, tag="joined"):
    name: str
    bot: bool
    token_hash: bytes
    format: int = FORMAT_VERSION


class Renamed(Struct, array_like=True, tag="renamed"):
    name: str
    by_host: bool = False


class Banned(Struct, array_like=True, tag="banned"):
    banned: bool


class TokenReplaced(Struct, array_like=True, tag="token"):
    token_hash: bytes


class Voided(Struct, array_like=True, tag="voided"):
    game: str


PlayerEvent = Joined | Renamed | Banned | TokenReplaced | Voided


class Player(Struct, frozen=True):
    id: str
    name: str
    bot: bool
    token_hash: bytes
    banned: bool = False
    ever_locked_out: bool = False
    """Whether a ban or a new token may have left a socket open that should not be."""
    voided: frozenset[str] = frozenset()

    def public(self) -> dict[str, Any]:
        return {"id": self.id, "name": self.name, "bot": self.bot}


def evolve(player_id: str, player: Player | None, event: PlayerEvent, at: int) -> Player:
    match player, event:
        case None, Joined():
            require_known_format(event.format)
            return Player(player_id, event.name, event.bot, event.token_hash)
        case Player(), Renamed():
            return replace(player, name=event.name)
        case Player(), Banned():
            return replace(player, banned=event.banned, ever_locked_out=True)
        case Player(), TokenReplaced():
            return replace(player, token_hash=event.token_hash, ever_locked_out=True)
        case Player(), Voided():
            return replace(player, voided=player.voided | {event.game})
    raise ValueError("a player's stream begins with one `joined`")
