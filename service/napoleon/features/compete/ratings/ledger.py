"""A view of ratings: each contest's change, their sums, and the leaderboards."""

import msgpack

from napoleon.store.redis.keys import view_key
from napoleon.store.redis.scripts import Script
from napoleon.store.views.ranking import Ranking
from napoleon.store.views.views import Views

from .model import FIRST_VALUE, PROVISIONAL_GAMES, Change, Skill, summed

_PUT = Script(__file__, "ledger_put")
_POINT = 1 << 24
_ZERO_SCORE = _POINT * _POINT


def value_and_games(score: int) -> tuple[int, int]:
    """From a score in a leaderboard."""
    points, games = divmod(score - _ZERO_SCORE, _POINT)
    return -points, games


class Ledger:
    """All of one `owner`'s keys share a slot, so that one step keeps them in agreement."""

    def __init__(self, views: Views, owner: str) -> None:
        self._views = views
        self._owner = owner
        self._totals = view_key(owner, "totals")

    def leaderboard(self, name: str) -> Ranking:
        """Those who are not provisional, the best first."""
        return Ranking(self._views, self._owner, name, tie=_POINT)

    async def put(
        self, member: str, contest: str, change: Change | None, *, at: int, version: int, leaderboard: str
    ) -> None:
        """None takes the contest out. Does nothing if this version, or a later one, has been put."""
        parts = leaderboard, f"changes:{member}", f"curve:{member}"
        keys = [self._totals, *(view_key(self._owner, part) for part in parts)]
        scale = FIRST_VALUE, PROVISIONAL_GAMES, _ZERO_SCORE, _POINT
        amounts = (change.value, change.precision) if change else ()
        await self._views.write(_PUT, keys, member, contest, version, at, *scale, *amounts)

    async def skill(self, member: str) -> Skill:
        totals = await self._views.read("HGET", self._totals, member)
        value, precision, games = msgpack.unpackb(totals) if totals else (0, 0, 0)
        return summed(Change(value, precision), games)

    async def curve(self, member: str, limit: int) -> list[tuple[int, int]]:
        """The time of each of the latest contests, and the rating after it. The oldest is first."""
        key = view_key(self._owner, f"curve:{member}")
        value = (await self.skill(member)).value
        rows = await self._views.read("ZRANGE", key, 0, limit - 1, "REV", "WITHSCORES")
        points = []
        for entry, at in zip(rows[::2], rows[1::2], strict=True):
            points.append((int(float(at)), value))
            value -= int(entry.split()[1])
        return points[::-1]
