"""A projection that keeps ids in order: live games, open races, past days, timers."""

from collections.abc import Mapping, Sequence

from .database import Database
from .keys import view_key


async def scores_of(database: Database, key: str, members: Sequence[str]) -> list[tuple[int, str]]:
    """Those of the members that a sorted set holds, each after its score."""
    scores = await database.call("ZMSCORE", key, *members) if members else []
    return [(int(float(score)), member) for member, score in zip(members, scores, strict=True) if score]


class Index:
    def __init__(self, database: Database, owner: str, part: str) -> None:
        self._database = database
        self._key = view_key(owner, part)

    async def add(self, scores: Mapping[str, int]) -> None:
        """A score never falls, so a projection that arrives late changes nothing."""
        pairs = (part for member, score in scores.items() for part in (score, member))
        await self._database.call("ZADD", self._key, "GT", *pairs)

    async def remove(self, *members: str) -> None:
        if members:
            await self._database.call("ZREM", self._key, *members)

    async def remove_below(self, score: int) -> None:
        await self._database.call("ZREMRANGEBYSCORE", self._key, "-inf", f"({score}")

    async def keep_highest(self, count: int) -> None:
        await self._database.call("ZREMRANGEBYRANK", self._key, 0, -count - 1)

    async def highest(
        self, offset: int, limit: int, *, most: int | str = "+inf", least: int | str = "-inf"
    ) -> list[str]:
        rows = await self._database.call(
            "ZRANGE", self._key, most, least, "BYSCORE", "REV", "LIMIT", offset, limit
        )
        return [member.decode() for member in rows]

    def among(self, members: Sequence[str]) -> "Index":
        """The same index, whose `highest` lists only these members, at a cost set by their number alone."""
        return _Selection(self._database, self._key, members)

    async def lowest(self, offset: int, limit: int) -> list[tuple[str, int]]:
        rows = await self._database.call("ZRANGE", self._key, offset, offset + limit - 1, "WITHSCORES")
        return [
            (member.decode(), int(float(score))) for member, score in zip(rows[::2], rows[1::2], strict=True)
        ]


class _Selection(Index):
    def __init__(self, database: Database, key: str, members: Sequence[str]) -> None:
        self._database, self._key, self._members = database, key, members

    async def highest(
        self, offset: int, limit: int, *, most: int | str = "+inf", least: int | str = "-inf"
    ) -> list[str]:
        scored = sorted(await scores_of(self._database, self._key, self._members), reverse=True)
        return [member for score, member in scored if float(least) <= score <= float(most)][offset:][:limit]
