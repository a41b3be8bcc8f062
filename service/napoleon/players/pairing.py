"""Short codes that sign one more device in. They are not facts, so they expire instead of being events."""

import secrets

import msgspec

from napoleon.protocol.errors import Refusal
from napoleon.runtime.clock import SECOND
from napoleon.runtime.ids import derived_id
from napoleon.server.core import Core

from .model import Player, require_room_for_device

CODE_SECONDS = 600
CODES_A_PLAYER, GUESSES_AN_ADDRESS, GUESSES_IN_ALL = 100, 30, 10_000
"""In each period of `CODE_SECONDS`, over all nodes. There are 32 ** 8 codes."""

# Crockford's base 32, which leaves out the letters that are misread.
_DIGITS, _LENGTH = "0123456789ABCDEFGHJKMNPQRSTVWXYZ", 8
_MISREAD = str.maketrans("OIL", "011")


class Offer(msgspec.Struct, array_like=True):
    player: str
    lockouts: int
    """The player's count when the code was made. A later one makes the code void."""
    expires_at: int


def wrong_code() -> Refusal:
    return Refusal("unauthorized", "that code is wrong, used or over ten minutes old; get a new one")


def _owner(code: str) -> str:
    """Case, spaces and dashes make no difference."""
    return f"pair:{derived_id(''.join(filter(str.isalnum, code.upper())).translate(_MISREAD))}"


class Pairing:
    def __init__(self, core: Core) -> None:
        self._transient = core.store.transient
        self._clock = core.clock

    async def offer(self, player: Player) -> tuple[str, int]:
        """A new code, and when it expires."""
        require_room_for_device(player)
        now = self._clock()
        await self._spend(f"codes:{player.id}", now, CODES_A_PLAYER, "you have made too many codes")
        digits = "".join(secrets.choice(_DIGITS) for _ in range(_LENGTH))
        offer = Offer(player.id, player.lockouts, now + CODE_SECONDS * SECOND)
        await self._transient.remember(_owner(digits), "offer", msgspec.msgpack.encode(offer), CODE_SECONDS)
        return f"{digits[:4]}-{digits[4:]}", offer.expires_at

    async def take(self, code: str, address: str) -> Offer:
        """Spends a code. A try is counted before it is judged, so tries made at once are bounded too."""
        now, own, everyones = self._clock(), f"guesses:{derived_id(address)}", "guesses"
        # An address that is past its own bound adds nothing to the common one, so it cannot lock others out.
        await self._spend(own, now, GUESSES_AN_ADDRESS, "too many wrong codes from your address")
        await self._spend(everyones, now, GUESSES_IN_ALL, "too many wrong codes on this server")
        packed = await self._transient.take(_owner(code), "offer")
        offer = msgspec.msgpack.decode(packed, type=Offer) if packed else None
        if offer is None or now >= offer.expires_at:
            raise wrong_code()
        for counter in (own, everyones):
            await self._count(counter, now, -1)
        return offer

    async def _spend(self, counter: str, now: int, most: int, complaint: str) -> None:
        if await self._count(counter, now, 1) > most:
            wait = round(CODE_SECONDS - now / SECOND % CODE_SECONDS, 3)
            raise Refusal("rate_limited", f"{complaint}; wait a few minutes", retry_after=wait)

    async def _count(self, counter: str, now: int, change: int) -> int:
        period = str(now // (CODE_SECONDS * SECOND))
        return await self._transient.count(f"pair:{counter}", period, change, 2 * CODE_SECONDS)
