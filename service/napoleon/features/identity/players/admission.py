"""Who may become a player here: the host's shared code, single-use invites, and whether bots are welcome."""

import hmac
from collections.abc import Awaitable, Callable
from contextlib import suppress

from napoleon.runtime.errors import Refusal
from napoleon.runtime.ids import derived_id, random_id
from napoleon.server.core import Core

from .invites import INVITE, Issued, invite_id, typed_code
from .model import Player
from .pairing import wrong_code
from .players import IdTaken, Players

_NO_BOTS = "this server admits a bot only with an invite made for one; ask its host"


class Admission:
    def __init__(self, core: Core, players: Players) -> None:
        self.invites = core.registry.add(INVITE)
        self._settings = core.settings
        self._players = players

    async def issue(self, *, bot: bool = False, note: str = "") -> str:
        """The code of a new invite. It cannot be looked up again."""
        code = random_id()
        await self.invites.execute(invite_id(code), Issued(bot, note))
        return code

    async def join(
        self,
        code: str | None,
        admit: Callable[[], Awaitable[None]],
        *,
        bot: bool,
        device: str = "",
        key: str | None = None,
    ) -> tuple[Player, str]:
        """A new player and the token. `admit` applies the address's limit, which an invite lifts."""
        settings, code = self._settings, typed_code(code or "")
        invite = await self.invites.find(invite_id(code)) if code else None
        guest_id = derived_id("guest", key) if key else random_id()
        if earlier := await self._players.admitted_with(invite.id if invite else guest_id, key):
            await self.require_welcome(earlier[0])
            return earlier
        if invite is None:
            await admit()  # First, so that guessing the shared code is as slow as making players.
            self._require_shared_code(code)
        elif invite.withdrawn:
            raise Refusal("unauthorized", "that invite was withdrawn; ask the host for another")
        if bot and not settings.bots and not (invite and invite.bot):
            raise Refusal("forbidden", _NO_BOTS)
        if invite is None:
            with suppress(IdTaken):
                return await self._players.create(bot=bot, player_id=guest_id, device=device, key=key)
            # The key's player has been deleted since, or has signed that token out.
            return await self._players.create(bot=bot, device=device)
        if await self._players.find(invite.id) is None:
            with suppress(IdTaken):
                return await self._players.create(
                    bot=bot or invite.bot, player_id=invite.id, device=device, key=key
                )
        raise Refusal("unauthorized", "that invite has been used; ask the host for another")

    async def pair(self, code: str, address: str, device: str, key: str | None = None) -> tuple[Player, str]:
        """The player who made a pairing code, and a token of the new device's own."""
        offer = await self._players.pairing.take(code, address, key)
        player = await self._players.find(offer.player)
        if player is None or player.deleted:
            raise wrong_code()
        await self.require_welcome(player)
        # One key may serve for several codes, each of which gives a token of its own.
        key = key and f"{key} {offer.expires_at}"
        return await self._players.admitted_with(player.id, key) or await self._players.pair(
            offer, device, key
        )

    async def require_welcome(self, player: Player) -> None:
        """Turning bots off also shuts out those that joined before."""
        if player.bot and not self._settings.bots:
            invite = await self.invites.find(player.id)
            if not (invite and invite.bot):
                raise Refusal("forbidden", _NO_BOTS)

    def _require_shared_code(self, given: str) -> None:
        wanted = typed_code(self._settings.invite or "")
        if wanted and hmac.compare_digest(given.encode(), wanted.encode()):
            return
        if wanted or self._settings.invite_only:
            problem = "that invite code is wrong" if given else "this server needs an invite code"
            raise Refusal("unauthorized", f"{problem}; ask its host")
