"""Which of each projection's views are read, and which are written. All nodes share one catalog.

A generation is one whole set of a projection's views. Its name ends each of its keys.
"""

from collections.abc import Callable
from time import monotonic

import msgspec

from napoleon.store.redis.database import Database
from napoleon.store.redis.keys import CATALOG_KEY
from napoleon.store.redis.lease import REPLACE_IF

CACHE_SECONDS = 0.5
"""How long a node may go by its copy. So this long after a change, every node follows it."""


class Generations(msgspec.Struct, frozen=True, omit_defaults=True):
    version: int = 0
    """The projection's version on every node that has written to the newest generation."""
    current: str | None = None
    """The one that is read. None until a rebuild has finished."""
    next: str | None = None
    """The one that a rebuild is filling."""
    previous: str | None = None
    """The one that was current a moment ago, which some nodes may still read."""

    @property
    def written(self) -> set[str]:
        return {name for name in (self.current, self.next, self.previous) if name is not None}


Entries = dict[str, Generations]
"""By the projection's name."""
NONE = Generations()


class Catalog:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._stored = b""
        self._entries: Entries = {}
        self._expires = 0.0

    async def read(self) -> Entries:
        asked_at = monotonic()
        if (stored := await self._database.call("GET", CATALOG_KEY) or b"") != self._stored:
            self._stored, self._entries = stored, msgspec.json.decode(stored or b"{}", type=Entries)
        self._expires = asked_at + CACHE_SECONDS
        return self._entries

    async def generations(self, projection: str) -> Generations:
        """That a projection has no views is never taken from the copy, so its first need no wait."""
        known = self._entries.get(projection, NONE)
        if known.current is not None and monotonic() < self._expires:
            return known
        return (await self.read()).get(projection, NONE)

    async def change(self, change: Callable[[Entries], Entries]) -> Entries:
        """Applies `change` until it changes nothing, since another node may change the catalog meanwhile."""
        while (changed := change(entries := await self.read())) != entries:
            await self._database.run(REPLACE_IF, [CATALOG_KEY], self._stored, msgspec.json.encode(changed))
        return changed
