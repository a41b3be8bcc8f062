"""The stream `player:ID`. Its events are stored data: add fields only at the end, with defaults."""

import hmac

from msgspec import Struct
from msgspec.structs import replace

from napoleon.eventlog.aggregate import Aggregate
from napoleon.eventlog.format import STORE_FORMAT, require_known_format
from napoleon.protocol.limits import MAX_DEVICES
from napoleon.protocol.players import PlayerRef
from napoleon.runtime.errors import Refusal

from .names import likenesses

MAX_RENAMES, MAX_RELISTINGS, MAX_DEVICE_CHANGES = 200, 200, 1000
"""A player's stream is folded to show the name, so it must stay short."""
DELETED_NAME, BANNED_NAME = "Deleted player", "Banned player"
DELETED_NOTICE = "this player has been deleted"


class Joined(Struct, array_like=True, tag="joined"):
    name: str
    bot: bool
    token_hash: bytes
    format: int = STORE_FORMAT
    device: str = ""
    house: bool = False


class Renamed(Struct, array_like=True, tag="renamed"):
    name: str
    by_host: bool = False


class Banned(Struct, array_like=True, tag="banned"):
    banned: bool


class TokenReplaced(Struct, array_like=True, tag="token"):
    token_hash: bytes


class Voided(Struct, array_like=True, tag="voided"):
    game: str
    voided: bool = True


class Excluded(Struct, array_like=True, tag="excluded"):
    excluded: bool


class Appointed(Struct, array_like=True, tag="moderator"):
    moderator: bool


class NameLocked(Struct, array_like=True, tag="name_locked"):
    name_locked: bool


class Unlisted(Struct, array_like=True, tag="unlisted"):
    unlisted: bool


class Paired(Struct, array_like=True, tag="paired"):
    token_hash: bytes
    device: str


class Kept(Struct, array_like=True, tag="kept"):
    """Every other token is revoked."""

    token_hash: bytes


class Forgotten(Struct, array_like=True, tag="forgotten"):
    pass


ByHost = Banned | TokenReplaced | Voided | Excluded | Appointed | NameLocked
Event = Joined | Renamed | Unlisted | Paired | Kept | Forgotten | ByHost


class Pair(Struct):
    paired: Paired
    lockouts: int
    """`Player.lockouts` when the pairing code was made. A later lock-out makes the code void."""


class Rename(Struct):
    name: str
    by_host: bool
    claimed_seq: int
    """The `seq` for which the name was claimed. The claims protect no other, so no other is stored."""


Command = Joined | Rename | Unlisted | Pair | Kept | Forgotten | ByHost
"""An event that needs no decision serves as its own command."""


class Device(Struct, frozen=True):
    token_hash: bytes
    name: str
    added_at: int


class Verdict(Struct, frozen=True):
    """Whether a game counts. A view keeps the latest version, so that a slow projection undoes nothing."""

    counts: bool
    version: int


class Player(Struct, frozen=True):
    id: str
    name: str
    bot: bool
    devices: tuple[Device, ...] = ()
    joined_at: int = 0
    house: bool = False
    """Whether it is one of the server's own bots."""
    seq: int = 1
    renames: int = 0
    """The renames that count toward `MAX_RENAMES`: the player's own, not the host's."""
    name_locked: bool = False
    struck_names: tuple[str, ...] = ()
    """Those that the host has replaced, and that the player cannot take back."""
    moderator: bool = False
    unlisted: bool = False
    """Whether the player's games stay out of every public list."""
    relistings: int = 0
    banned: bool = False
    excluded: bool = False
    """An excluded player can play, but is not ranked."""
    device_changes: int = 0
    lockouts: int = 0
    """Counts the events that may end a token, such as a ban. Each has nodes check their open sockets."""
    deleted: bool = False
    voided: frozenset[str] = frozenset()
    rulings: tuple[str | None, ...] = ()
    """For each event that bears on `counts`, the game that it is about, or None if it is about them all."""

    @property
    def listed(self) -> bool:
        """Whether a public list or feed may hold the player's games."""
        return not (self.unlisted or self.banned)

    @property
    def ranked(self) -> bool:
        """Whether leaderboards have a line for this player."""
        return not (self.banned or self.excluded)

    def counts(self, game_id: str) -> bool:
        """Whether one of the player's games counts in leaderboards."""
        return self.ranked and game_id not in self.voided

    def verdict(self, game_id: str) -> Verdict:
        return Verdict(self.counts(game_id), self.rulings.count(None) + self.rulings.count(game_id))

    def public(self) -> PlayerRef:
        name = BANNED_NAME if self.banned and not self.deleted else self.name
        return PlayerRef(self.id, name, self.bot, self.house)

    def has_token(self, token_hash: bytes) -> bool:
        return any(hmac.compare_digest(device.token_hash, token_hash) for device in self.devices)


def require_room_for_device(player: Player) -> None:
    if len(player.devices) >= MAX_DEVICES:
        raise Refusal("limit", f"a player can have {MAX_DEVICES} devices; sign out the others first")
    if player.device_changes >= MAX_DEVICE_CHANGES:
        raise Refusal("limit", "this player has added and signed out devices too often; use a device link")


def decide(player: Player | None, command: Command, now: int) -> list[Event]:
    if isinstance(command, Joined):
        return [] if player else [command]
    if player is None:
        raise Refusal("not_found", "there is no such player")
    if player.deleted and not isinstance(command, Voided):
        if isinstance(command, Forgotten):
            return []
        raise Refusal("not_found", DELETED_NOTICE)
    if isinstance(command, Pair):
        if command.lockouts != player.lockouts:
            return []
        require_room_for_device(player)
        return [command.paired]
    if isinstance(command, Kept):
        if not player.has_token(command.token_hash):
            raise Refusal("unauthorized", "another device has signed this one out")
        # With one device this only voids pairing codes, and a player at the limit can make none.
        return [] if len(player.devices) == 1 and player.device_changes >= MAX_DEVICE_CHANGES else [command]
    if isinstance(command, Unlisted):
        if player.unlisted and not command.unlisted and player.relistings >= MAX_RELISTINGS:
            raise Refusal("limit", "this player has been listed and unlisted too often")
        return [] if command.unlisted == player.unlisted else [command]
    if not isinstance(command, Rename):
        return [command]
    if command.name == player.name or command.claimed_seq != player.seq + 1:
        return []
    if player.name_locked and not command.by_host:
        raise Refusal("forbidden", "the host has locked this player's name")
    if not command.by_host and any(likenesses(command.name) & likenesses(n) for n in player.struck_names):
        raise Refusal("forbidden", "the host took that name away; choose another")
    if player.renames >= MAX_RENAMES and not command.by_host:
        raise Refusal("limit", "this player has changed names too often")
    return [Renamed(command.name, command.by_host)]


def evolve(player_id: str, player: Player | None, event: Event, at: int) -> Player:
    if player is None and isinstance(event, Joined):
        require_known_format(event.format)
        first = Device(event.token_hash, event.device, at)
        return Player(player_id, event.name, event.bot, (first,), at, event.house)
    if player is None or isinstance(event, Joined):
        raise ValueError("a player's stream begins with one `joined`")
    player = replace(player, seq=player.seq + 1)
    match event:
        case Renamed(by_host=True):
            return replace(player, name=event.name, struck_names=(*player.struck_names, player.name))
        case Renamed():
            return replace(player, name=event.name, renames=player.renames + 1)
        case NameLocked():
            return replace(player, name_locked=event.name_locked)
        case Appointed():
            return replace(player, moderator=event.moderator)
        case Unlisted():
            return replace(
                player, unlisted=event.unlisted, relistings=player.relistings + (not event.unlisted)
            )
        case Banned():
            return replace(
                player, banned=event.banned, rulings=(*player.rulings, None), lockouts=player.lockouts + 1
            )
        case TokenReplaced():
            return replace(player, devices=(Device(event.token_hash, "", at),), lockouts=player.lockouts + 1)
        case Paired():
            devices = (*player.devices, Device(event.token_hash, event.device, at))
            return replace(player, devices=devices, device_changes=player.device_changes + 1)
        case Kept():
            return replace(
                player,
                devices=tuple(device for device in player.devices if device.token_hash == event.token_hash),
                device_changes=player.device_changes + 1,
                lockouts=player.lockouts + 1,
            )
        case Forgotten():
            return replace(
                player,
                name=DELETED_NAME,
                struck_names=(),
                moderator=False,
                devices=(),
                deleted=True,
                lockouts=player.lockouts + 1,
            )
        case Voided():
            voided = player.voided | {event.game} if event.voided else player.voided - {event.game}
            return replace(player, voided=voided, rulings=(*player.rulings, event.game))
        case Excluded():
            return replace(player, excluded=event.excluded, rulings=(*player.rulings, None))


def is_ruled_on(before: Player | None, after: Player) -> bool:
    return before is not None and before.rulings != after.rulings


PLAYER = Aggregate[Player, Event, Command](
    kind="player",
    resident=True,
    events=Event,
    decide=decide,
    evolve=evolve,
    prerequisite=True,
)
