"""A view that ranks members by score, lowest first. Equal scores share a rank."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from napoleon.store.redis.keys import view_key
from napoleon.store.redis.scripts import Script

from .index import scores_of
from .views import Views

_PUT, _PAGE = Script(__file__, "rank_put"), Script(__file__, "rank_page")


class Ranked(NamedTuple):
    rank: int
    member: str
    score: int


class Ranks(Protocol):
    async def page(self, offset: int, limit: int) -> tuple[int, list[Ranked]]:
        """The number of members, and some of them."""

    async def around(self, member: str, reach: int) -> list[Ranked]:
        """A member with up to `reach` others on either side; nothing if it is not ranked."""


class Ranking:
    def __init__(self, views: Views, owner: str, part: str = "ranks", tie: int = 1) -> None:
        """Scores count as equal if they agree when divided by `tie`. The remainder only orders them."""
        self._views = views
        self._keys = view_key(owner, part), view_key(owner, "versions")
        self._tie = tie

    async def put(self, member: str, score: int | None, version: int = 0) -> None:
        """None takes the member out. Does nothing if a later version has been put."""
        await self._views.write(_PUT, self._keys, member, "" if score is None else score, version)

    async def size(self) -> int:
        return int(await self._views.read("ZCARD", self._keys[0]))

    async def count_below(self, score: int) -> int:
        return int(await self._views.read("ZCOUNT", self._keys[0], "-inf", f"({score}"))

    async def page(self, offset: int, limit: int) -> tuple[int, list[Ranked]]:
        return await self._read(offset, limit)

    async def around(self, member: str, reach: int) -> list[Ranked]:
        return (await self._read(-reach, 2 * reach + 1, member))[1]

    async def among(self, members: Sequence[str]) -> Ranks:
        """These members as they stand now, ranked among themselves, at a cost set by their number alone."""
        scored = await scores_of(self._views, self._keys[0], members)
        return _Selection(list(self._ranked(sorted(scored), 0, 1)))

    async def _read(self, offset: int, limit: int, *member: str) -> tuple[int, list[Ranked]]:
        answer = await self._views.read(_PAGE, self._keys[:1], offset, limit, self._tie, *member)
        total, first, rank, rows = answer
        scored = ((int(float(text)), name.decode()) for name, text in zip(rows[::2], rows[1::2], strict=True))
        return total, list(self._ranked(scored, first, rank))

    def _ranked(self, scored: Iterable[tuple[int, str]], skipped: int, rank: int) -> Iterator[Ranked]:
        previous = None
        for place, (score, member) in enumerate(scored, skipped + 1):
            if previous not in (None, score // self._tie):
                rank = place
            previous = score // self._tie
            yield Ranked(rank, member, score)


class _Selection:
    def __init__(self, rows: list[Ranked]) -> None:
        self._rows = rows
        self._places = {row.member: place for place, row in enumerate(rows)}

    async def page(self, offset: int, limit: int) -> tuple[int, list[Ranked]]:
        return len(self._rows), self._rows[offset : offset + limit]

    async def around(self, member: str, reach: int) -> list[Ranked]:
        place = self._places.get(member)
        return [] if place is None else self._rows[max(0, place - reach) : place + reach + 1]
