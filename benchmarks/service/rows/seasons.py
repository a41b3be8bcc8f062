"""Reading a season and a club's tables on a small server and on a large one, and a season's memory."""

from contextlib import AsyncExitStack
from datetime import date, timedelta
from itertools import product
from random import Random
from statistics import median
from time import perf_counter
from typing import NamedTuple

from napoleon.features.compete.dailies.points import WINNING_POINTS, featured
from napoleon.features.compete.seasons.period import month_of, week_of
from napoleon.features.compete.seasons.scores import SeasonScores
from napoleon.protocol.limits import DEFAULT_PAGE
from napoleon.runtime.ids import random_id
from napoleon.runtime.tasks import gather
from napoleon.store.redis.preflight import open_database
from napoleon.store.views.views import Views

from ..failure import Failure
from ..harness import Harness
from ..results import Result
from ..server import for_each
from ..service import Napoleon

_SIZES = (1000, 100_000)
_PLAYERS, _MEMBERS = 200, 100
_VARIANT = "der-kleine-napoleon"
_TIME = "Time, ms"
_QUESTIONS = {
    "A page of a season": "/v1/seasons/week?offset={offset}",
    "A player's rank in a season": "/v1/seasons/week?limit=1",
    "A club's season": "/v1/seasons/week?club={club}",
    "A club's daily": f"/v1/daily/{_VARIANT}/today?club={{club}}",
    "A club's page": "/v1/clubs/{club}/home",
}
_REGULARS, _DAYS = 300, 28


class _Site(NamedTuple):
    server: Napoleon
    size: int
    club: str
    tokens: list[str]
    """The members'."""


async def _set_up(server: Napoleon, size: int) -> _Site:
    guests = await for_each(range(_PLAYERS), server.guest)
    club = (await guests[0][0].ask("club.new", name="Benchmark"))["club"]

    async def play(number: int) -> None:
        player, _ = guests[number]
        if number < _MEMBERS:
            await player.ask("club.join", club=club["id"], code=club["code"])
        player.take_up((await player.ask("daily", variant=_VARIANT))["view"])
        await player.resign()

    await for_each(range(_PLAYERS), play)
    await server.quiet()
    await _add_players(server, size - _PLAYERS, club["owner"])
    await server.quiet()
    return _Site(server, size, club["id"], [hello["token"] for _, hello in guests[:_MEMBERS]])


async def _add_players(server: Napoleon, count: int, played: str) -> None:
    """Writes them straight to the views, above those who played, since playing would take minutes."""

    async def key(pattern: str) -> str:
        (found,) = {key async for key in server.redis.scan_iter(f"nap:*:view:{pattern}*", 1000)}
        return str(found.decode())

    week, ids = await key("season:*-W*:people.all"), [random_id() for _ in range(count)]
    worst = await server.redis.zscore(week, played) or 0
    await server.redis.zadd(week, {player: worst - 4096 * (1 + n % 700) for n, player in enumerate(ids)})
    await server.redis.hset(await key("season:*-W*:attempts"), mapping=dict.fromkeys(ids, b"\0\1\1"))
    daily = {f"{random_id()}:{player}:resigned": (100 << 44) + n for n, player in enumerate(ids)}
    await server.redis.zadd(await key(f"daily:{_VARIANT}:*:people:ranks"), daily)


async def _ask(site: _Site, route: str, seconds: float) -> float:
    random, ends_at = Random(0), perf_counter() + seconds
    times: list[float] = []
    while (began := perf_counter()) < ends_at or not times:
        path = route.format(club=site.club, offset=random.randrange(site.size - _PLAYERS - DEFAULT_PAGE))
        page = await site.server.get(path, random.choice(site.tokens))
        times.append(perf_counter() - began)
        counted = len(page["played"]) if "played" in page else page["you"]["rank"] and page["total"]
        if counted != (_MEMBERS if "club" in route else site.size):
            raise Failure(f"{path} gave {page}")
    return median(times) * 1e3


async def _bytes_an_attempt(server: Napoleon) -> float:
    """Each attempt is at another variant than the day before, which makes the most entries in tables."""
    players, random = [random_id() for _ in range(_REGULARS)], Random(0)
    database = await open_database(server.redis_url)
    try:
        for day in (date(2021, 2, 1) + timedelta(days=n) for n in range(_DAYS)):
            for period in (week_of(day), month_of(day)):
                scores, number = (
                    SeasonScores(Views(database, "@seasons"), f"season:{period.id}", WINNING_POINTS),
                    (day - period.first).days,
                )
                await gather(
                    scores.put(player, number, featured(day), random.randrange(101), featured=True, bot=False)
                    for player in players
                )
    finally:
        await database.close()
    keys = {key async for key in server.redis.scan_iter("nap:*:view:season:2021-*", 1000)}
    sizes = [await server.redis.memory_usage(key, samples=0) or 0 for key in keys]
    return sum(sizes) / _REGULARS / _DAYS


async def seasons(harness: Harness) -> Result:
    result = Result("Seasons and clubs among 100,000 players")
    async with AsyncExitStack() as running:
        sites = [
            await _set_up(await running.enter_async_context(harness.server(Napoleon)), n) for n in _SIZES
        ]
        for question, site in harness.rotate(list(product(_QUESTIONS, sites))):
            time = await _ask(site, _QUESTIONS[question], harness.seconds / 2)
            result.add(f"{question}, {site.size:,} players", {_TIME: time})
        memory = await _bytes_an_attempt(sites[0].server)
    for question in _QUESTIONS:
        small, large = (f"{question}, {size:,} players" for size in _SIZES)
        result.compare(f"{question}: time against 1,000 players", result.ratios(_TIME, large, small))
    result.compare("Redis memory in the seasons for an attempt", [memory], "bytes")
    return result
