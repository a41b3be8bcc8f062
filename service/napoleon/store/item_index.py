"""A projection of versioned items, found and counted by the prefixes of their sorted terms."""

from collections.abc import Sequence

import msgpack

from .database import Database
from .keys import view_key
from .scripts import Script

_PUT = Script("item_put")


def _starting_with(prefix: str) -> tuple[bytes, bytes]:
    return b"[" + prefix.encode(), b"(" + prefix.encode() + b"\xff"


class ItemIndex:
    def __init__(self, database: Database, owner: str) -> None:
        self._database = database
        self._items, self._terms = view_key(owner, "items"), view_key(owner, "terms")

    async def put(self, item: str, version: float, body: bytes, terms: Sequence[str]) -> None:
        await self._database.run(_PUT, (self._items, self._terms), item, version, body, *terms)

    async def bodies(self, items: Sequence[str]) -> list[bytes]:
        rows = await self._database.call("HMGET", self._items, *items) if items else []
        return [msgpack.unpackb(row, raw=True)[1] for row in rows if row]

    async def count(self, prefix: str) -> int:
        return int(await self._database.call("ZLEXCOUNT", self._terms, *_starting_with(prefix)))

    async def terms(
        self, prefix: str, offset: int = 0, limit: int = -1, *, reverse: bool = False
    ) -> list[str]:
        """What follows the prefix in the terms that have it."""
        low, high = _starting_with(prefix)
        span = (high, low, "BYLEX", "REV") if reverse else (low, high, "BYLEX")
        rows = await self._database.call("ZRANGE", self._terms, *span, "LIMIT", offset, limit)
        return [row.decode().removeprefix(prefix) for row in rows]
