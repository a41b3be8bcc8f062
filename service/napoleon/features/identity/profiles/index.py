"""A view of one player's games: in order of time, and totalled by group.

An entry stays in Redis after its game is archived, so every byte of it counts.
"""

import base64
from collections.abc import AsyncIterator, Sequence
from typing import Any, NamedTuple

import msgpack

from napoleon.store.redis.keys import view_key
from napoleon.store.redis.scripts import Script
from napoleon.store.views.index import newest_first, scored
from napoleon.store.views.views import Views

_PUT = Script(__file__, "history_put")
_ID_BYTES = 10
_LIST_SPAN = 1 << 44
"""The lists share one sorted set: a score is the list's number times this, plus the time."""
# Both are in ASCII order, so ids sort as bytes as they do as text.
_ID_DIGITS, _HEX_DIGITS = "234567abcdefghijklmnopqrstuvwxyz", "0123456789ABCDEFGHIJKLMNOPQRSTUV"
_TO_HEX, _FROM_HEX = str.maketrans(_ID_DIGITS, _HEX_DIGITS), str.maketrans(_HEX_DIGITS, _ID_DIGITS)


def _id_bytes(id_: str) -> bytes:
    return base64.b32hexdecode(id_.translate(_TO_HEX))


def _id_text(id_: bytes) -> str:
    return base64.b32hexencode(id_).decode().translate(_FROM_HEX)


class HistoryEntry(NamedTuple):
    version: int
    group: int
    """Whose totals it counts in, below a million; 0 for none."""
    untouched: bool
    won: bool
    day: int
    """The number of its daily's date; 0 if it is not a daily."""
    moves: int
    ms: int
    details: Sequence[Any]
    untimed: bool = False
    """It sets no best time."""


class Listed(NamedTuple):
    at: int
    id: str


class Totals(NamedTuple):
    played: int = 0
    untouched: int = 0
    won: int = 0
    fewest_moves: int | None = None
    best_ms: int | None = None
    fastest: str | None = None


def _totals(packed: bytes | None) -> Totals:
    if packed is None:
        return Totals()
    played, untouched, won, moves, ms, fastest = msgpack.unpackb(packed, raw=True)
    if not won:
        return Totals(played, untouched)
    totals = Totals(played, untouched, won, moves)
    return totals._replace(best_ms=ms, fastest=_id_text(fastest)) if fastest else totals


class HistoryIndex:
    def __init__(self, views: Views, owner: str) -> None:
        self._views = views
        self._games, self._order = view_key(owner, "games"), view_key(owner, "order")

    async def put(self, id_: str, entry: HistoryEntry, list_: int | None, at: int) -> None:
        """Does nothing unless the version is later than the stored one."""
        score = "" if list_ is None else list_ * _LIST_SPAN + at
        await self._views.write(_PUT, (self._games, self._order), _id_bytes(id_), msgpack.packb(entry), score)

    async def newest(self, list_: int, offset: int, limit: int, now: int) -> list[Listed]:
        times = range(list_ * _LIST_SPAN, (list_ + 1) * _LIST_SPAN)
        page = await newest_first(self._views, self._order, offset, limit, now, times)
        return [Listed(score - times.start, _id_text(id_)) for score, id_ in page]

    async def following(self, list_: int, place: Listed, limit: int) -> list[Listed]:
        """Oldest first."""
        low = list_ * _LIST_SPAN
        ties = await self._views.read("ZCOUNT", self._order, low + place.at, low + place.at)
        span = (low + place.at, f"({low + _LIST_SPAN}", "BYSCORE", "LIMIT", 0, ties + limit)
        rows = scored(await self._views.read("ZRANGE", self._order, *span, "WITHSCORES"))
        found = (Listed(score - low, _id_text(id_)) for score, id_ in rows)
        return [listed for listed in found if listed > place][:limit]

    async def count(self, list_: int) -> int:
        low = list_ * _LIST_SPAN
        return int(await self._views.read("ZCOUNT", self._order, low, f"({low + _LIST_SPAN}"))

    async def all(self) -> AsyncIterator[tuple[str, HistoryEntry]]:
        """In no order. A cursor holds only in its own generation, so a switch restarts the scan."""
        seen: set[bytes] = set()
        generation, cursor = await self._views.generation(), None
        while cursor != b"0":
            cursor, rows = await self._views.read("HSCAN", self._games, cursor or 0, "COUNT", 200)
            if generation != (generation := await self._views.generation()):
                cursor = None
            for field, entry in zip(rows[::2], rows[1::2], strict=True):
                # The fields of totals are shorter than ids.
                if len(field) == _ID_BYTES and field not in seen:
                    seen.add(field)
                    yield _id_text(field), HistoryEntry(*msgpack.unpackb(entry))

    async def entries(self, ids: Sequence[str]) -> list[HistoryEntry | None]:
        rows = await self._views.read("HMGET", self._games, *map(_id_bytes, ids)) if ids else []
        return [HistoryEntry(*msgpack.unpackb(row)) if row else None for row in rows]

    async def totals(self, groups: Sequence[int]) -> list[Totals]:
        fields = [f"#{group}" for group in groups]
        return list(map(_totals, await self._views.read("HMGET", self._games, *fields))) if groups else []

    async def days_won(self) -> set[int]:
        packed = await self._views.read("HGET", self._games, "#days")
        return set(msgpack.unpackb(packed)) if packed else set()
