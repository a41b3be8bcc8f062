"""Reading a daily's standings through the routes, at two sizes."""

import secrets
from contextlib import AsyncExitStack
from itertools import product
from random import Random
from statistics import median
from time import perf_counter

from napoleon.protocol.limits import DEFAULT_PAGE

from ..failure import Failure
from ..harness import Harness
from ..results import Result
from ..server import for_each
from ..service import Napoleon

# Two names for the same game, so that the tables differ only in size.
_SIZES = {"der-kleine-napoleon": 1000, "der-freie-napoleon": 100_000}
_PLAYERS = 200
_TIME, _CPU, _REDIS = "Time, ms", "Server CPU, ms", "Redis CPU, ms"
_QUESTIONS = ("A page", "A player's rank")


async def _enter(server: Napoleon, number: int) -> tuple[str, str]:
    """The id and token of a player who has ended an attempt at both dailies."""
    player, hello = await server.guest(number)
    for variant in _SIZES:
        player.take_up((await player.ask("daily", variant=variant))["view"])
        await player.resign()
    return hello["player"]["id"], hello["token"]


async def _fill(server: Napoleon, variant: str, players: list[str]) -> None:
    """Writes the other entries straight to the table, since playing them would take minutes."""
    count = _SIZES[variant] - len(players)
    (table,) = {key async for key in server.redis.scan_iter(f"nap:*:daily:{variant}:*:people:ranks*", 1000)}
    entries = {}
    # In order of rank, so that every page has as many different players to look up.
    for place in range(count):
        home, moves, ms = 52 - place * 47 // count, 100, 60_000 + place
        member = f"{secrets.token_hex(8)}:{players[place % len(players)]}:resigned"
        entries[member] = ((127 - home) << 14 | moves) << 30 | ms  # As the service packs a score.
    await server.redis.zadd(table, entries)


async def _ask(
    server: Napoleon, question: str, variant: str, tokens: list[str], seconds: float
) -> dict[str, float]:
    size, route, random = _SIZES[variant], f"/v1/daily/{variant}/today", Random(0)
    times: list[float] = []
    before, ends_at = server.cpu(), perf_counter() + seconds
    while (began := perf_counter()) < ends_at or not times:
        if question == _QUESTIONS[0]:
            page = await server.get(f"{route}?offset={random.randrange(size - DEFAULT_PAGE)}")
            answered = len(page["standings"]) == DEFAULT_PAGE
        else:
            page = await server.get(f"{route}?limit=1", random.choice(tokens))
            answered = bool(page["you"] and page["you"]["rank"])
        times.append(perf_counter() - began)
        if not answered or page["total"] != size:
            raise Failure(f"a table of {size} entries gave {page}")
    own, redis = ((now - then) / len(times) * 1e3 for now, then in zip(server.cpu(), before, strict=True))
    return {_TIME: median(times) * 1e3, _CPU: own, _REDIS: redis}


def _subject(name: str, question: str, variant: str) -> str:
    return f"{name}: {question.lower()}, {_SIZES[variant]:,} entries"


async def _set_up(server: Napoleon) -> list[str]:
    """Gives the tokens of those who played."""
    entered = await for_each(range(_PLAYERS), lambda number: _enter(server, number))
    await server.quiet()
    for variant in _SIZES:
        await _fill(server, variant, [player for player, _ in entered])
    await server.quiet()
    return [token for _, token in entered]


async def standings(harness: Harness) -> Result:
    result = Result("Standings of 100,000 entries")
    async with AsyncExitStack() as running:
        servers = [await running.enter_async_context(harness.server(kind)) for kind in harness.builds]
        tokens = {server: await _set_up(server) for server in servers}
        for server, question, variant in harness.rotate(list(product(servers, _QUESTIONS, _SIZES))):
            figures = await _ask(server, question, variant, tokens[server], harness.seconds / 2)
            result.add(_subject(server.name, question, variant), figures)
    small, large = _SIZES
    for question in _QUESTIONS:
        ours = _subject(Napoleon.name, question, large)
        bases = {
            "1,000 entries": _subject(Napoleon.name, question, small),
            **{kind.name: _subject(kind.name, question, large) for kind in harness.against},
        }
        for name, base in bases.items():
            result.compare(f"{question}: time against {name}", result.ratios(_TIME, ours, base))
    result.notes.append(
        f"Pages of {DEFAULT_PAGE} at random offsets, and the ranks of {_PLAYERS} players at the foot of the "
        "table. Their attempts are played; the other entries are written straight to the table."
    )
    return result
