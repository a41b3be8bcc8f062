"""The stream `player:ID`. Its events are stored data: add fields only at the end, with defaults."""

from msgspec import Struct
from msgspec.structs import replace

from napoleon.eventlog.aggregate import Aggregate
from napoleon.eventlog.format import FORMAT_VERSION, require_known_format
from napoleon.protocol.errors import Refusal
from napoleon.protocol.players import PlayerRef

MAX_RENAMES = MAX_RELISTINGS = 200
"""A player's stream is folded to show the name, so it must stay short."""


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


class Unlisted(Struct, array_like=True, tag="unlisted"):
    unlisted: bool


Event = Joined | Renamed | Unlisted | Banned | TokenReplaced | Voided


class Rename(Struct):
    name: str
    by_host: bool
    claimed_seq: int
    """The event that the name's claims were made for. As any other, the rename would not be protected."""


Command = Joined | Rename | Unlisted | Banned | TokenReplaced | Voided
"""An event that needs no decision serves as its own command."""


class Player(Struct, frozen=True):
    id: str
    name: str
    bot: bool
    token_hash: bytes
    seq: int = 1
    renames: int = 0
    """The player's own, without the host's."""
    unlisted: bool = False
    """Whether the player's games stay out of the live list and TV."""
    relistings: int = 0
    banned: bool = False
    ever_locked_out: bool = False
    """Whether a ban or a new token may have left a socket open that should not be."""
    voided: frozenset[str] = frozenset()

    def public(self) -> PlayerRef:
        return PlayerRef(self.id, self.name, self.bot)


def decide(player: Player | None, command: Command, now: int) -> list[Event]:
    if isinstance(command, Joined):
        return [] if player else [command]
    if player is None:
        raise Refusal("not_found", "there is no such player")
    if isinstance(command, Unlisted):
        if player.unlisted and not command.unlisted and player.relistings >= MAX_RELISTINGS:
            raise Refusal("limit", "this player has been listed and unlisted too often")
        return [] if command.unlisted == player.unlisted else [command]
    if not isinstance(command, Rename):
        return [command]
    if command.name == player.name or command.claimed_seq != player.seq + 1:
        return []
    if player.renames >= MAX_RENAMES and not command.by_host:
        raise Refusal("limit", "this player has changed names too often")
    return [Renamed(command.name, command.by_host)]


def evolve(player_id: str, player: Player | None, event: Event, at: int) -> Player:
    if player is None and isinstance(event, Joined):
        require_known_format(event.format)
        return Player(player_id, event.name, event.bot, event.token_hash)
    if player is None or isinstance(event, Joined):
        raise ValueError("a player's stream begins with one `joined`")
    player = replace(player, seq=player.seq + 1)
    match event:
        case Renamed():
            return replace(player, name=event.name, renames=player.renames + (not event.by_host))
        case Unlisted():
            return replace(
                player, unlisted=event.unlisted, relistings=player.relistings + (not event.unlisted)
            )
        case Banned():
            return replace(player, banned=event.banned, ever_locked_out=True)
        case TokenReplaced():
            return replace(player, token_hash=event.token_hash, ever_locked_out=True)
        case Voided():
            return replace(player, voided=player.voided | {event.game})


PLAYER = Aggregate[Player, Event, Command](
    kind="player",
    resident=True,
    events=Event,
    decide=decide,
    evolve=evolve,
    # No view holds a name, so joining and renaming change none.
    noted=lambda before, after: before is not None and before.name == after.name,
    prerequisite=True,
)
