"""A projection that ranks members by score, lowest first. Equal scores share a rank."""

from typing import NamedTuple

from .database import Database
from .endpoint import Argument
from .keys import view_key
from .scripts import Script

_PUT, _PAGE = Script("rank_put"), Script("rank_page")


class Ranked(NamedTuple):
    rank: int
    member: str
    score: int


class Ranking:
    def __init__(self, database: Database, owner: str) -> None:
        self._database = database
        self._keys = view_key(owner, "ranks"), view_key(owner, "struck")

    async def put(self, member: str, score: int, *, struck: bool) -> None:
        await self._database.run(_PUT, self._keys, member, score, int(struck))

    async def size(self) -> int:
        return int(await self._database.call("ZCARD", self._keys[0]))

    async def page(self, offset: int, limit: int) -> tuple[int, list[Ranked]]:
        """The number of members, and some of them."""
        return await self._read(offset, limit)

    async def around(self, member: str, reach: int) -> list[Ranked]:
        """A member with up to `reach` others on either side; nothing if it is not ranked."""
        return (await self._read(-reach, 2 * reach + 1, member))[1]

    async def _read(self, *arguments: Argument) -> tuple[int, list[Ranked]]:
        total, first, rank, rows = await self._database.run(_PAGE, self._keys[:1], *arguments)
        page: list[Ranked] = []
        for place, (member, text) in enumerate(zip(rows[::2], rows[1::2], strict=True), first + 1):
            score = int(float(text))
            if page and score != page[-1].score:
                rank = place
            page.append(Ranked(rank, member.decode(), score))
        return total, page
