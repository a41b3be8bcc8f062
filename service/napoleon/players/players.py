"""Commands on players: their own, and the host's."""

import hashlib
import hmac
import secrets
from collections.abc import Iterable
from typing import Any

from napoleon.protocol.errors import Refusal
from napoleon.protocol.limits import MAX_EVENTS
from napoleon.runtime.clock import Clock
from napoleon.runtime.ids import is_id, random_id
from napoleon.runtime.tasks import gather
from napoleon.store.errors import UnreadableStream
from napoleon.store.store import Store
from napoleon.store.streams import Journal, Tail
from napoleon.store.transient import Bulletin

from .claims import Claims
from .names import clean_name, generated_name, likenesses
from .player import Banned, Joined, Player, PlayerEvent, Renamed, TokenReplaced, Voided, evolve

_NOBODY = "Unknown player"
# A player's stream is folded whenever the name is shown, so it must stay short.
_MAX_RENAMES = MAX_EVENTS // 50


def _new_token(player_id: str) -> str:
    """A token names its player, so that it needs no index."""
    return f"{player_id}.{secrets.token_urlsafe(24)}"


def _hashed(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="replace")).digest()


def require_token(player: Player | None, token_hash: bytes) -> Player:
    if player is None or not hmac.compare_digest(player.token_hash, token_hash):
        raise Refusal("unauthorized", "this server does not know that token")
    if player.banned:
        raise Refusal("forbidden", "the host has banned this player")
    return player


class Players:
    def __init__(self, store: Store, clock: Clock) -> None:
        self.journal = Journal[Player, PlayerEvent](store.streams, "player", PlayerEvent, evolve)
        self.claims = Claims(store.streams, self.journal, clock)
        self.locked_out = Bulletin(store.database, "locked-out")
        """Ids of players whose open sockets every node should check."""
        self._clock = clock

    async def find(self, player_id: str) -> Player | None:
        return (await self.journal.load(player_id))[0] if is_id(player_id) else None

    async def get(self, player_id: str) -> Player:
        return (await self._load(player_id))[0]

    async def shown(self, player_id: str) -> Player:
        """A player to name beside a game or result, which a damaged or lost stream must not hide."""
        try:
            player = await self.find(player_id)
        except UnreadableStream:
            player = None
        return player or Player(player_id, _NOBODY, False, b"")

    async def public(self, player_ids: Iterable[str]) -> dict[str, dict[str, Any]]:
        return {player.id: player.public() for player in await gather(map(self.shown, set(player_ids)))}

    async def create(self, *, bot: bool) -> tuple[Player, str]:
        """A new guest, and the token, which is never stored."""
        player_id = random_id()
        token = _new_token(player_id)
        digits = 3
        while not await self.claims.claim(name := generated_name(digits), player_id, 1):
            digits = min(digits + 1, 7)
        joined = Joined(name, bot, _hashed(token))
        await self.journal.append(player_id, Tail(), self._clock(), joined, note=False)
        return evolve(player_id, None, joined, 0), token

    async def authenticate(self, token: str) -> Player:
        token = token.strip()
        return require_token(await self.find(token.partition(".")[0]), _hashed(token))

    async def rename(self, player_id: str, typed: str, *, by_host: bool = False) -> Player:
        renamed = Renamed(clean_name(typed), by_host)
        while True:
            player, tail = await self._load(player_id)
            if player.name == renamed.name:
                return player
            if tail.seq > _MAX_RENAMES and not by_host:
                raise Refusal("limit", "this player has changed names too often")
            reserved = likenesses(renamed.name) & likenesses(_NOBODY)
            if reserved or not await self.claims.claim(renamed.name, player_id, tail.seq + 1):
                raise Refusal("name_taken", "another player has that name, or one that looks the same")
            if await self.journal.append(player_id, tail, self._clock(), renamed, note=False):
                return evolve(player_id, player, renamed, 0)

    async def ban(self, player_id: str, *, banned: bool = True) -> Player:
        return await self._record(player_id, Banned(banned))

    async def replace_token(self, player_id: str) -> str:
        token = _new_token(player_id)
        await self._record(player_id, TokenReplaced(_hashed(token)))
        return token

    async def void(self, player_id: str, game_id: str) -> Player:
        return await self._record(player_id, Voided(game_id))

    async def _record(self, player_id: str, event: PlayerEvent) -> Player:
        while True:
            player, tail = await self._load(player_id)
            if await self.journal.append(player_id, tail, self._clock(), event):
                return evolve(player_id, player, event, 0)

    async def _load(self, player_id: str) -> tuple[Player, Tail]:
        player, tail = await self.journal.load(player_id) if is_id(player_id) else (None, Tail())
        if player is None:
            raise Refusal("not_found", "there is no such player")
        return player, tail
