"""Commands on players: their own, and the host's."""

import asyncio
import base64
import hashlib
import hmac
import secrets
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from aiohttp import web

from napoleon.eventlog.errors import UnreadableStream
from napoleon.protocol.players import PlayerRef
from napoleon.runtime.errors import Refusal
from napoleon.runtime.ids import random_id
from napoleon.runtime.tasks import gather
from napoleon.server.calls import Call
from napoleon.server.core import Core
from napoleon.server.http import bearer_token

from . import model
from .claims import NAME, Claim, Claimed, binds, claim_id, claimable_forms
from .model import PLAYER, Player
from .names import clean_name, earlier_likenesses, generated_name, holds_any, is_reserved, likenesses
from .pairing import Offer, Pairing, wrong_code

_NOBODY = "Unknown player"
_TAKEN = "another player has that name, or one that looks the same"


class IdTaken(Exception):
    """A player with the wanted id exists already."""


def _new_token(player_id: str, key: str | None = None) -> str:
    """A token names its player, so that it needs no index. A secret `key` always gives the same one."""
    secret = hmac.digest(key.encode(), player_id.encode(), "sha256")[:24] if key else secrets.token_bytes(24)
    return f"{player_id}.{base64.urlsafe_b64encode(secret).decode()}"


def hashed(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="replace")).digest()


def require_token(player: Player | None, token_hash: bytes) -> Player:
    if player and player.deleted:
        raise Refusal("unauthorized", model.DELETED_NOTICE)
    if player is None or not player.has_token(token_hash):
        raise Refusal("unauthorized", "this server does not know that token")
    if player.banned:
        raise Refusal("forbidden", "the host has banned this player")
    return player


def require_moderator(player: Player | None) -> Player:
    if player is None or not player.moderator:
        raise Refusal("forbidden", "only this server's moderators can do that")
    return player


class Players:
    def __init__(self, core: Core) -> None:
        self.names = core.registry.add(NAME)
        self.repository = core.registry.add(PLAYER)
        self.find, self.get = self.repository.find, self.repository.get
        self.pairing = Pairing(core)
        self.on_change: list[Callable[[], None]] = []
        """Called on every node soon after a ruling or a deletion, for whatever keeps names or ranks."""
        self.blocked_words: Callable[[], Awaitable[list[str]]] = lambda: asyncio.sleep(0, [])
        """The feature that keeps the host's words sets it."""
        self._core = core

    async def shown(self, player_id: str) -> Player:
        """A player to name beside a game or result, which a damaged or lost stream must not hide."""
        return await self.repository.find_readable(player_id) or Player(player_id, _NOBODY, False)

    async def all_shown(self, player_ids: Iterable[str]) -> list[Player]:
        return await self._core.turns.map(self.shown, player_ids)

    async def public(self, player_ids: Iterable[str]) -> dict[str, PlayerRef]:
        return {player.id: player.public() for player in await self.all_shown(set(player_ids))}

    async def authenticate(self, token: str) -> Player:
        token = token.strip()
        return require_token(await self.find(token.partition(".")[0]), hashed(token))

    async def calling(self, call: Call) -> Player:
        """The socket's player, read again, so that a ban or a new token counts before anything is made."""
        identity = call.caller.require_identity()
        return require_token(await self.find(identity.id), identity.token_hash)

    async def viewing(self, request: web.Request) -> Player | None:
        token = bearer_token(request)
        return None if token is None else await self.authenticate(token)

    async def viewer_id(self, request: web.Request) -> str | None:
        player = await self.viewing(request)
        return player.id if player else None

    async def moderating(self, request: web.Request) -> Player:
        return require_moderator(await self.viewing(request))

    async def allowed_name(self, typed: str) -> str:
        """The name to keep for a player or a club, if a player may choose it."""
        name = clean_name(typed)
        if is_reserved(name):
            raise Refusal("name_taken", "that name is reserved for those who run the server")
        if holds_any(name, await self.blocked_words()):
            raise Refusal("bad_request", "that name holds a word that the host does not allow")
        return name

    async def bearers(self, name: str) -> set[Player]:
        """The players whose names look like this one, whichever release stored them."""
        forms = likenesses(name)

        async def bearer(form: str) -> Player | None:
            with suppress(UnreadableStream):
                claimed = await self.names.find(claim_id(form))
                player = await self.find(claimed.claim.player) if claimed else None
                return player if player and forms & likenesses(player.name) else None
            return None

        return {player for player in await gather(map(bearer, forms | earlier_likenesses(name))) if player}

    async def create(
        self, *, bot: bool, player_id: str | None = None, device: str = "", key: str | None = None
    ) -> tuple[Player, str]:
        """A new guest, and the token, which is never stored."""
        player_id = player_id or random_id()
        token = _new_token(player_id, key)
        digits = 3
        while not await self.claim(name := generated_name(digits), player_id, 1):
            digits = min(digits + 1, 7)
        joined = model.Joined(name, bot, hashed(token), device=device)
        player, steps = await self.repository.execute(player_id, joined)
        if not steps and not player.has_token(hashed(token)):
            raise IdTaken
        return player, token

    async def admitted_with(self, player_id: str, key: str | None) -> tuple[Player, str] | None:
        """The player and token that an earlier `hello` with this key was given, if the token still works."""
        player, token = await self.find(player_id) if key else None, _new_token(player_id, key)
        if player is None or not player.has_token(hashed(token)):
            return None
        return require_token(player, hashed(token)), token

    async def pair(self, offer: Offer, device: str, key: str | None) -> tuple[Player, str]:
        """The player who made a pairing code, and a token for one more device."""
        token = _new_token(offer.player, key)
        command = model.Pair(model.Paired(hashed(token), device), offer.lockouts)
        player, steps = await self.repository.execute(offer.player, command)
        if not steps:
            raise wrong_code()
        return player, token

    async def rename(self, player_id: str, typed: str, *, by_host: bool = False) -> Player:
        name, player, now = clean_name(typed), await self.get(player_id), self._core.clock()
        # Decided here too, so that a rename that would be refused claims nothing.
        while model.decide(player, command := model.Rename(name, by_host, player.seq + 1), now):
            if not by_host:
                await self.allowed_name(name)
            await self.require_free(name, player_id)
            if not await self.claim(name, player_id, player.seq + 1):
                raise Refusal("name_taken", _TAKEN)
            player, _ = await self.repository.execute(player_id, command)
        return player

    async def require_free(self, name: str, player_id: str) -> None:
        reserved = likenesses(_NOBODY) | likenesses(model.DELETED_NAME) | likenesses(model.BANNED_NAME)
        # Claims alone would not do: a name stored in format 1 may lack one on some of its likenesses.
        if likenesses(name) & reserved or any(bearer.id != player_id for bearer in await self.bearers(name)):
            raise Refusal("name_taken", _TAKEN)

    async def claim(self, name: str, player_id: str, seq: int) -> bool:
        """Reserves a name for event `seq` of a player. False if it, or one like it, is somebody else's."""
        forms = sorted(claimable_forms(name).items())
        while True:
            # All are checked before any is claimed, so that a refusal reserves nothing.
            found = {digest: await self.names.find(digest) for digest, _ in forms}
            for digest, form in forms:
                if (held := found[digest]) and held.claim.player != player_id:  # noqa: SIM102
                    if binds(held, form, await self.find(held.claim.player), self._core.clock()):
                        return False
            for digest, held in found.items():
                if not (await self.names.execute(digest, Claim(Claimed(player_id, seq), held))).steps:
                    break
            else:
                return True

    async def ban(self, player_id: str, *, banned: bool = True) -> Player:
        return await self.change(player_id, model.Banned(banned))

    async def replace_token(self, player_id: str) -> str:
        token = _new_token(player_id)
        await self.change(player_id, model.TokenReplaced(hashed(token)))
        return token

    async def void(self, player_id: str, game_id: str, *, voided: bool = True) -> Player:
        return await self.change(player_id, model.Voided(game_id, voided))

    async def exclude(self, player_id: str, *, excluded: bool = True) -> Player:
        return await self.change(player_id, model.Excluded(excluded))

    async def change(self, player_id: str, command: model.Command) -> Player:
        """Stores a command, and waits for its policies, such as the one that closes sockets."""
        player, _ = await self.repository.execute(player_id, command)
        await self._core.delivery.caught_up(PLAYER)
        return player
