"""Rebuilding a long game from its stream, and what that does to somebody else's moves."""

import asyncio
from collections import defaultdict
from time import perf_counter

from ..failure import Failure
from ..harness import Harness
from ..loads import FlatOut
from ..results import Result
from ..server import for_each
from ..service import Napoleon

_SHORT, _LONG = 1000, 10_000
_VARIANTS = ("der-kleine-napoleon", "napoleons-square")
_UNDO_SHARE = 0.25
_CPU, _REDIS, _TIME = "Server CPU, ms", "Redis CPU, ms", "Time, ms"
_WORST = "Slowest move, ms"
_DURING, _OTHERWISE = "another player during a rebuild", "another player with no rebuild"


async def _store_games(server: Napoleon, lengths: list[int]) -> list[list[str]]:
    """For each length, a game of each variant."""

    async def store(plan: tuple[int, int]) -> str:
        events, number = plan
        player, _ = await server.guest(number)
        player.variant, player.undo_share, player.keeps_game = _VARIANTS[number], _UNDO_SHARE, True
        await player.deal()
        await player.play(events - 1)
        return player.game

    size = len(_VARIANTS)
    games = await for_each([(events, number) for events in lengths for number in range(size)], store)
    return [games[first : first + size] for first in range(0, len(games), size)]


async def _fetch(server: Napoleon, games: list[str], events: int) -> dict[str, float]:
    """What it costs to ask for one of the games, none of which the server has in memory."""
    before, began = server.cpu(), perf_counter()
    for game in games:
        if (seq := (await server.get(f"/v1/games/{game}"))["seq"]) != events:
            raise Failure(f"a game of {events} events was rebuilt to {seq}")
    after, took = server.cpu(), perf_counter() - began
    seconds = {_CPU: after[0] - before[0], _REDIS: after[1] - before[1], _TIME: took}
    return {metric: value / len(games) * 1e3 for metric, value in seconds.items()}


async def _watch_bystander(server: Napoleon, games: list[str], result: Result) -> float:
    """Gives the other player's slowest move as a share of one rebuild. A blocked loop would make it 1."""
    bystander = FlatOut(server, [await server.player(0)], 1)
    await bystander.run(0.05)
    moving = asyncio.create_task(bystander.run(3600))
    try:
        took_ms = (await _fetch(server, games, _LONG))[_TIME]
    finally:
        bystander.stop()
    await moving
    worst_ms = max(bystander.latencies) * 1e3
    result.add(f"{server.name}, {_DURING}", {_WORST: worst_ms})
    await bystander.run(took_ms * len(games) / 1e3)
    result.add(f"{server.name}, {_OTHERWISE}", {_WORST: max(bystander.latencies) * 1e3})
    return worst_ms / took_ms


async def rebuild(harness: Harness) -> Result:
    result = Result("Rebuilding a game of 10,000 events")
    stored, stalls = {}, defaultdict(list)
    for kind in harness.builds:
        async with harness.server(kind) as server:
            # Only to store the games sooner: it lasts until the restart, before anything is measured.
            await server.redis.config_set("appendfsync", "no")
            stored[server] = await _store_games(server, [_SHORT, _SHORT, _LONG, _LONG])
    for server in harness.rotate(list(stored), harness.runs):
        warm_up, short, long, disturbing = stored[server]
        async with server:  # A restart is the one sure way to empty the cache.
            await _fetch(server, warm_up, _SHORT)
            await server.quiet()
            for games, events in ((short, _SHORT), (long, _LONG)):
                result.add(f"{server.name}, {events:,} events", await _fetch(server, games, events))
            stalls[server.name].append(await _watch_bystander(server, disturbing, result))
    ours = f"{Napoleon.name}, {_LONG:,} events"
    result.compare(
        "CPU against 1,000 events", result.ratios(_CPU, ours, f"{Napoleon.name}, {_SHORT:,} events")
    )
    for kind in harness.against:
        ratios = result.ratios(_CPU, ours, f"{kind.name}, {_LONG:,} events")
        result.compare(f"CPU against {kind.name}", ratios)
    for name, shares in stalls.items():
        result.compare(f"{name}: another player's slowest move against the rebuild's time", shares)
    result.notes.append(
        "The first `GET /v1/games/{id}` after a restart. At least a quarter of the events are undos."
    )
    return result
