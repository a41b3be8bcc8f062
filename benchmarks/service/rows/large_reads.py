"""What large tables, clubs, races and exports cost a player who has nothing to do with them."""

import asyncio
from typing import Any, NamedTuple

from napoleon.protocol.limits import MAX_CAPACITY, MAX_CSV_ROWS, MAX_PAGE
from napoleon.runtime.ids import random_id

from ..failure import Failure
from ..harness import Harness
from ..results import Result
from ..server import for_each
from ..service import Napoleon
from .fairness import QUIET_SECONDS, beside, compare_with_quiet
from .races import Racer

_ASKERS, _OWN_GAMES, _MOVES = 20, 100, 20
_VARIANT = "der-kleine-napoleon"
_DAILY = f"/v1/daily/{_VARIANT}/today"


class _Load(NamedTuple):
    path: str
    """`{n}` is the asker's number, which keeps askers from sharing a read."""
    mark: bytes
    least: int
    """How many times a whole answer holds the mark."""


_LOADS = {
    "A daily's CSV": _Load(f"{_DAILY}?format=csv", b"\n", MAX_CSV_ROWS),
    "A season's CSV": _Load("/v1/seasons/week?format=csv", b"\n", MAX_CSV_ROWS),
    "Different CSVs": _Load(f"{_DAILY}?format=csv&offset={{n}}", b"\n", MAX_CSV_ROWS - _ASKERS),
    "A club's page": _Load("/v1/clubs/{club}/home", b'"points"', MAX_CAPACITY),
    "A club's daily": _Load(f"{_DAILY}?club={{club}}&limit={MAX_PAGE}", b'"rank"', MAX_CAPACITY),
    "A race": _Load("/v1/races/{race}", b'"rank"', MAX_CAPACITY),
    "A race's CSV": _Load("/v1/races/{race}?format=csv", b"\n", MAX_CAPACITY),
    "Live games": _Load(f"/v1/games?limit={MAX_PAGE}", b'"watchers"', MAX_PAGE),
    "Everyone's games": _Load(f"/v1/export?limit={MAX_PAGE}", b'"variant"', MAX_PAGE),
    "A player's data": _Load("/v1/me/export", b"games/", _OWN_GAMES),
}


class _Site(NamedTuple):
    club: str
    race: str
    token: str
    """Of the club's owner, who hosts the race."""


async def _set_up(server: Napoleon) -> _Site:
    """A full club, whose members have ended a daily and are in one race."""
    await server.redis.config_set("appendfsync", "no")

    async def guest(number: int) -> tuple[Racer, dict[str, Any]]:
        player = Racer(await server.connect("/v1/ws"), number)
        return player, await player.ask("hello")

    guests = await for_each(range(MAX_CAPACITY), guest)
    players, (owner, hello) = [player for player, _ in guests], guests[0]
    club = (await owner.ask("club.new", name="Benchmark"))["club"]
    terms = {"variant": _VARIANT, "deal": "12196", "capacity": MAX_CAPACITY, "seconds": 86_400}
    race = (await owner.ask("race.new", **terms))["race"]["id"]
    others: list[str] = []

    async def enter(number: int) -> None:
        player = players[number]
        await player.ask("club.join", club=club["id"], code=club["code"])
        player.take_up((await player.ask("daily", variant=_VARIANT))["view"])
        await player.resign()
        await player.ask("race.join", race=race)
        await player.ask("race.unwatch", race=race)
        await player.deal()
        await player.play(1)
        if player is not owner:
            others.extend([(await player.ask("hello"))["player"]["id"] for _ in range(20)])

    await for_each(range(MAX_CAPACITY), enter)
    await owner.ask("race.start", race=race)
    await owner.ask("race.unwatch", race=race)
    for _ in range(_OWN_GAMES):
        await owner.deal()
        await owner.play(_MOVES)
        await owner.resign()
    while (await server.get(f"/v1/races/{race}"))["status"] != "running":  # noqa: ASYNC110
        await asyncio.sleep(0.2)
    await server.quiet()
    await _rank(server, others)
    await server.redis.config_set("appendfsync", "always")
    return _Site(club["id"], race, hello["token"])


async def _rank(server: Napoleon, players: list[str]) -> None:
    """Writes these players straight to the tables, since playing would take minutes."""
    tables = {
        f"daily:{_VARIANT}:*:people:ranks": {
            f"{random_id()}:{player}:resigned": (100 << 44) + n for n, player in enumerate(players)
        },
        "season:*-W*:people.all": {player: 4096 * (3000 + n % 700) for n, player in enumerate(players)},
    }
    for pattern, scores in tables.items():
        (key,) = {key async for key in server.redis.scan_iter(f"nap:*:view:{pattern}*", 1000)}
        await server.redis.zadd(key, scores)


async def _read(server: Napoleon, site: _Site, load: _Load, number: int) -> None:
    path = load.path.format(n=number, club=site.club, race=site.race)
    async with server.http.get(path, headers={"Authorization": f"Bearer {site.token}"}) as response:
        body = await response.read()  # Not decoded, which would hold up the bystander in this process.
    if response.status != 200 or body.count(load.mark) < load.least:
        raise Failure(f"{path} gave {len(body)} bytes, beginning {body[:200]!r}")


async def large_reads(harness: Harness) -> Result:
    result = Result("A bystander, while others make large reads")
    server = harness.server(Napoleon)
    async with server:
        site = await _set_up(server)
    for _ in range(harness.runs):
        async with server:  # A new process, which has nothing cached.
            bystander = await server.player(MAX_CAPACITY)
            bystander.keeps_game = True
            await server.quiet()
            result.add("Quiet", await beside(server, bystander, asyncio.sleep(QUIET_SECONDS)))
            for name, load in _LOADS.items():
                await server.quiet()
                reads = asyncio.gather(*(_read(server, site, load, n) for n in range(_ASKERS)))
                result.add(name, await beside(server, bystander, reads))
    compare_with_quiet(result)
    result.notes.append(
        f"{_ASKERS} askers at once, with no rate limits. The tables have {MAX_CSV_ROWS:,} players, the club "
        f"and the race {MAX_CAPACITY}, the lists {MAX_PAGE} games, and the player {_OWN_GAMES} games."
    )
    return result
