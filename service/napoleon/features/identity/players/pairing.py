"""Short codes that sign one more device in. They are not facts, so they expire instead of being events."""

import secrets
import unicodedata

import msgspec

from napoleon.runtime.clock import SECOND
from napoleon.runtime.errors import Refusal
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
    """`Player.lockouts` when the code was made. A later lock-out makes the code void."""
    expires_at: int


def wrong_code() -> Refusal:
    return Refusal("unauthorized", "that code is wrong, used or over ten minutes old; get a new one")


def _owner(code: str) -> str:
    """The name under which a code's offer is kept. Case, width, spaces and dashes make no difference."""
    typed = unicodedata.normalize("NFKC", code).rpartition("#pair=")[2].upper()
    return f"pair:{derived_id(''.join(filter(str.isalnum, typed)).translate(_MISREAD))}"


class Pairing:
    def __init__(self, core: Core) -> None:
        self._transient = core.store.transient
        self._clock = core.clock

    async def offer(self, player: Player) -> tuple[str, int]:
        """A new code, and when it expires."""
        require_room_for_device(player)
        now = self._clock()
        await self._count(f"codes:{player.id}", now, True, CODES_A_PLAYER, "you have made too many codes")
        digits = "".join(secrets.choice(_DIGITS) for _ in range(_LENGTH))
        offer = Offer(player.id, player.lockouts, now + CODE_SECONDS * SECOND)
        await self._transient.remember(_owner(digits), "offer", msgspec.msgpack.encode(offer), CODE_SECONDS)
        await self._transient.confirm(_owner(digits), "offer")
        return f"{digits[:4]}-{digits[4:]}", offer.expires_at

    async def take(self, code: str, address: str, key: str | None) -> Offer:
        """Spends a code, except for whoever has the `key` that spent it.

        After too many wrong ones a right one is refused too, or guessing would go on.
        """
        if key and (packed := await self._transient.recall(_owner(code), derived_id("spent", key))):
            return msgspec.msgpack.decode(packed, type=Offer)
        now, own = self._clock(), f"guesses:{derived_id(address)}"
        packed = await self._transient.recall(_owner(code), "offer")
        offer = msgspec.msgpack.decode(packed, type=Offer) if packed else None
        wrong = offer is None or now >= offer.expires_at
        # An address that is past its own bound adds nothing to the common one, so it cannot lock others out.
        await self._count(own, now, wrong, GUESSES_AN_ADDRESS, "too many wrong codes from your address")
        await self._count("guesses", now, wrong, GUESSES_IN_ALL, "too many wrong codes on this server")
        if offer is None or wrong or not await self._transient.take(_owner(code), "offer"):
            raise wrong_code()
        if key and packed:
            await self._transient.remember(_owner(code), derived_id("spent", key), packed, CODE_SECONDS)
        return offer

    async def _count(self, counter: str, now: int, counts: bool, most: int, complaint: str) -> None:
        """Refuses if `most` were counted before this one."""
        period = str(now // (CODE_SECONDS * SECOND))
        total = await self._transient.count(f"pair:{counter}", period, int(counts), 2 * CODE_SECONDS)
        if total - counts >= most:
            wait = round(CODE_SECONDS - now / SECOND % CODE_SECONDS, 3)
            raise Refusal("rate_limited", f"{complaint}; wait a few minutes", retry_after=wait)
