"""A view that keeps ids in order: live games, open races, past days, timers."""

from collections.abc import Mapping, Sequence

from napoleon.runtime.clock import TOLERANCE_MS
from napoleon.store.redis.keys import view_key

from .views import Views


def scored(rows: Sequence[bytes]) -> list[tuple[int, bytes]]:
    """Redis's answer to `WITHSCORES`, as each member after its score."""
    return [(int(float(score)), member) for member, score in zip(rows[::2], rows[1::2], strict=True)]


async def scores_of(views: Views, key: str, members: Sequence[str]) -> list[tuple[int, str]]:
    """Those of the members that a sorted set holds, each after its score."""
    scores = await views.read("ZMSCORE", key, *members) if members else []
    return [(int(float(score)), member) for member, score in zip(members, scores, strict=True) if score]


async def newest_first(
    views: Views, key: str, offset: int, limit: int, now: int, times: range = range(1 << 53)
) -> list[tuple[int, bytes]]:
    """A page of a sorted set whose scores are `times`, in the order of `recency`: the future comes last."""

    async def read(most: int, least: int, offset: int, limit: int) -> list[tuple[int, bytes]]:
        span = (most, least, "BYSCORE", "REV", "LIMIT", offset, limit)
        return scored(await views.read("ZRANGE", key, *span, "WITHSCORES"))

    present = times.start + now + TOLERANCE_MS
    page = await read(present, times.start, offset, limit)
    if len(page) < limit:
        skipped = 0 if page or not offset else offset - await views.read("ZCOUNT", key, times.start, present)
        page += await read(times[-1], present + 1, max(0, skipped), limit - len(page))
    return page


class Index:
    def __init__(self, views: Views, owner: str, part: str) -> None:
        self._views = views
        self._key = view_key(owner, part)

    async def add(self, scores: Mapping[str, int], *, may_fall: bool = False) -> None:
        """Unless it `may_fall`, a score only rises, so a projection that arrives late changes nothing."""
        pairs = (part for member, score in scores.items() for part in (score, member))
        await self._views.write("ZADD", self._key, *(() if may_fall else ("GT",)), *pairs)

    async def remove(self, *members: str) -> None:
        if members:
            await self._views.write("ZREM", self._key, *members)

    async def tidy(self, *members: str) -> None:
        """As `remove`, for a reader that has met members which are out of date. It waits for no replica."""
        if members:
            await self._views.tidy("ZREM", self._key, *members)

    async def remove_below(self, score: int) -> None:
        await self._views.write("ZREMRANGEBYSCORE", self._key, "-inf", f"({score}")

    async def remove_above(self, score: int) -> None:
        await self._views.write("ZREMRANGEBYSCORE", self._key, f"({score}", "+inf")

    async def keep_highest(self, count: int) -> None:
        await self._views.write("ZREMRANGEBYRANK", self._key, 0, -count - 1)

    async def highest(
        self, offset: int, limit: int, *, most: int | str = "+inf", least: int | str = "-inf"
    ) -> list[str]:
        rows = await self._views.read(
            "ZRANGE", self._key, most, least, "BYSCORE", "REV", "LIMIT", offset, limit
        )
        return [member.decode() for member in rows]

    async def newest(self, offset: int, limit: int, now: int) -> list[str]:
        page = await newest_first(self._views, self._key, offset, limit, now)
        return [member.decode() for _, member in page]

    def among(self, members: Sequence[str]) -> "Index":
        """The same index, whose `highest` lists only these members, at a cost set by their number alone."""
        return _Selection(self._views, self._key, members)

    async def lowest(self, offset: int, limit: int) -> list[tuple[str, int]]:
        rows = await self._views.read("ZRANGE", self._key, offset, offset + limit - 1, "WITHSCORES")
        return [(member.decode(), score) for score, member in scored(rows)]


class _Selection(Index):
    def __init__(self, views: Views, key: str, members: Sequence[str]) -> None:
        self._views, self._key, self._members = views, key, members

    async def highest(
        self, offset: int, limit: int, *, most: int | str = "+inf", least: int | str = "-inf"
    ) -> list[str]:
        found = sorted(await scores_of(self._views, self._key, self._members), reverse=True)
        return [member for score, member in found if float(least) <= score <= float(most)][offset:][:limit]
