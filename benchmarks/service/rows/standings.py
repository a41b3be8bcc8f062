"""Reading a daily's standings through the routes, at two sizes."""

from random import Random
from statistics import median
from time import perf_counter

from napoleon.contests.standings import Table, score
from napoleon.games.state import Best
from napoleon.protocol.limits import DEFAULT_PAGE
from napoleon.runtime.ids import random_id
from napoleon.server.service import open_service
from napoleon.server.settings import Settings

from ..contestant import for_each
from ..failure import Failure
from ..results import Result
from ..service import Napoleon
from ..stage import Stage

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
    date, count = (await server.get("/v1/daily"))["date"], _SIZES[variant] - len(players)
    async with open_service(Settings(), server.redis_url) as service:
        ranking = service.daily_pages.standings(Table(variant, date, False)).ranking

        async def put(place: int) -> None:
            # In order of rank, so that every page has as many different players to look up.
            best = Best(home=52 - place * 47 // count, moves=100, ms=60_000 + place)
            member = f"{random_id()}:{players[place % len(players)]}:resigned"
            await ranking.put(member, score(best), struck=False)

        await for_each(range(count), put)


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


def _subject(question: str, variant: str) -> str:
    return f"{question}, {_SIZES[variant]:,} entries"


async def standings(stage: Stage) -> Result:
    result = Result("Standings of 100,000 entries")
    async with stage.server(Napoleon) as server:
        entered = await for_each(range(_PLAYERS), lambda number: _enter(server, number))
        for variant in _SIZES:
            await _fill(server, variant, [player for player, _ in entered])
        await server.quiet()
        tokens = [token for _, token in entered]
        for question, variant in stage.turns([(q, variant) for q in _QUESTIONS for variant in _SIZES]):
            figures = await _ask(server, question, variant, tokens, stage.seconds / 4)
            result.add(_subject(question, variant), figures)
    small, large = _SIZES
    for question in _QUESTIONS:
        ratios = result.ratios(_TIME, _subject(question, large), _subject(question, small))
        result.check(f"{question}: time against 1,000 entries", ratios, 2)
    result.notes.append(
        f"Pages of {DEFAULT_PAGE} at random offsets, and the ranks of {_PLAYERS} players at the foot of the "
        "table. Their attempts are played; the other entries are written straight to the table."
    )
    return result
