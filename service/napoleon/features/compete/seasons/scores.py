"""A view that sums each player's best attempt of each day. `season_put.lua` gives its layout."""

from collections.abc import Sequence
from typing import NamedTuple

from napoleon.store.redis.keys import view_key
from napoleon.store.redis.scripts import Script
from napoleon.store.views.ranking import Ranking
from napoleon.store.views.views import Views

_PUT = Script(__file__, "season_put")
_VOID, _FEATURED = 255, 128
_POINT, _WIN = 4096, 64
_TOP_SCORE = _POINT * _POINT - 1


class Totals(NamedTuple):
    points: int
    days: int
    won: int


def totals(score: int) -> Totals:
    points, rest = divmod(_TOP_SCORE - score, _POINT)
    return Totals(points, rest % _WIN, rest // _WIN)


class SeasonScores:
    """One season's attempts and leaderboards. They share a slot, so that one step keeps them in agreement."""

    def __init__(self, views: Views, owner: str, winning_points: int) -> None:
        self._views = views
        self._owner = owner
        self._winning_points = winning_points
        self._attempts = view_key(owner, "attempts")

    def ranking(self, scope: str | None, *, bots: bool) -> Ranking:
        """`scope` is a variant, `featured`, or None for all. Read its scores with `totals`."""
        return Ranking(self._views, self._owner, _ranking_name(scope, bots), tie=_POINT)

    async def put(
        self,
        player: str,
        day: int,
        variant: str,
        points: int | None,
        *,
        featured: bool,
        bot: bool,
        version: int = 0,
    ) -> None:
        """`day` counts from the season's first. None for `points` takes the attempt out, as of `version`."""
        scopes = (None, variant, "featured") if featured else (None, variant)
        keys = [self._attempts, *(view_key(self._owner, _ranking_name(scope, bot)) for scope in scopes)]
        earned = _VOID if points is None else points
        await self._views.write(
            _PUT, keys, player, day, variant, earned, self._winning_points, _TOP_SCORE, version
        )

    async def changes(self) -> int:
        """A count that rises whenever any of the leaderboards may have changed."""
        return int(await self._views.read("HGET", self._attempts, "#changes") or 0)

    async def days(self, players: Sequence[str]) -> list[dict[int, int]]:
        """For each player, the points of each day played."""
        rows = await self._views.read("HMGET", self._attempts, *players) if players else []
        return [_best_by_day(row or b"") for row in rows]


def _ranking_name(scope: str | None, bots: bool) -> str:
    return f"{'bots' if bots else 'people'}.{scope or 'all'}"


def _best_by_day(attempts: bytes) -> dict[int, int]:
    earned = sorted(zip(attempts[2::3], attempts[::3], strict=True))
    return {day % _FEATURED: points for points, day in earned if points != _VOID}
