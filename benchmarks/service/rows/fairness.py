"""What a crowd that reads very long games costs the node, and a player who has nothing to do with it."""

import asyncio
from collections.abc import Awaitable, Callable
from statistics import median
from time import perf_counter

from msgspec import msgpack

from napoleon.protocol.limits import MAX_EVENTS
from napoleon.runtime.ids import random_id
from napoleon.store.redis.keys import stream_key

from ..failure import Failure
from ..harness import Harness
from ..meters import resident_bytes
from ..results import Result
from ..server import for_each
from ..service import Napoleon
from ..solitaire import Solitaire
from ..websocket import Socket

_SOCKETS, _LONG_GAMES, _MADE_UP_IDS = 300, 50, 10
QUIET_SECONDS, _PAUSE_SECONDS = 3, 0.005
_SLOWEST, _MEDIAN, _GROWTH, _SECONDS = "Slowest move, ms", "Median move, ms", "Memory grew, MB", "Seconds"
_OK = msgpack.encode("type") + msgpack.encode("ok")


async def _long_games(server: Napoleon) -> tuple[str, list[str]]:
    """A player, and their open games of the greatest length. One is played, and the rest are its copies."""
    player, hello = await server.guest(0)
    player.keeps_game, player.undo_share = True, 0.3
    await player.deal()
    await player.play(MAX_EVENTS - 1)
    original, games = stream_key(f"game:{player.game}"), [player.game]
    for _ in range(_LONG_GAMES - 1):
        await player.deal()
        await player.play(1)  # A profile leaves out untouched deals.
        await player.ask("unwatch", game=player.game)
        games.append(player.game)
    await server.quiet()
    for game in games[1:]:
        await server.redis.copy(original, stream_key(f"game:{game}"), replace=True)
    return hello["player"]["id"], games


async def beside(server: Napoleon, bystander: Solitaire, load: Awaitable[object]) -> dict[str, float]:
    before = most = resident_bytes(server.pid)
    began, task, waits = perf_counter(), asyncio.ensure_future(load), []
    while not task.done():
        sent = perf_counter()
        await bystander.play(1)
        waits.append((perf_counter() - sent) * 1000)
        most = max(most, resident_bytes(server.pid))
        await asyncio.sleep(_PAUSE_SECONDS)
    await task
    return {
        _SLOWEST: max(waits),
        _MEDIAN: median(waits),
        _GROWTH: (most - before) / 1e6,
        _SECONDS: perf_counter() - began,
    }


def compare_with_quiet(result: Result) -> None:
    for name in list(result.samples)[1:]:
        result.compare(f"{name}: slowest move against quiet", result.ratios(_SLOWEST, name, "Quiet"))
        result.compare(f"{name}: memory grew", result.samples[name][_GROWTH], "MB")


async def _watch(socket: Socket, game: str, least_bytes: int = 0) -> None:
    socket.send(msgpack.encode({"type": "watch", "id": 1, "game": game, "after": 0}))
    # Not decoded, which would hold up the bystander in this process.
    reply = await socket.receive()
    if least_bytes and (len(reply) < least_bytes or _OK not in reply[:20]):
        raise Failure(f"a watch was answered with {reply[:200]!r}")


async def _run(server: Napoleon, owner: str, games: list[str], result: Result) -> None:
    bystander = await server.player(1)
    bystander.keeps_game = True
    sockets = await for_each(["/v1/ws"] * _SOCKETS, server.connect)

    async def made_up(socket: Socket) -> None:
        for _ in range(_MADE_UP_IDS):
            await _watch(socket, random_id())

    async def profile() -> None:
        if len((await server.get(f"/v1/players/{owner}"))["resumable"]) != _LONG_GAMES:
            raise Failure("the profile lacks some of its games")

    loads: dict[str, Callable[[], Awaitable[object]]] = {
        "Quiet": lambda: asyncio.sleep(QUIET_SECONDS),
        "Made-up ids": lambda: asyncio.gather(*map(made_up, sockets)),
        "Replays": lambda: asyncio.gather(*(_watch(each, games[0], 40 * MAX_EVENTS) for each in sockets)),
        "Profile": profile,
    }
    for name, load in loads.items():
        await server.quiet()
        result.add(name, await beside(server, bystander, load()))


async def fairness(harness: Harness) -> Result:
    result = Result("A bystander, while others read very long games")
    server = harness.server(Napoleon)
    async with server:
        owner, games = await _long_games(server)
    for _ in range(harness.runs):
        async with server:  # A new process, which has no game cached.
            await _run(server, owner, games, result)
    compare_with_quiet(result)
    result.notes.append(
        f"{_SOCKETS} sockets at once each watch {_MADE_UP_IDS} ids that do not exist, and then ask for all "
        f"{MAX_EVENTS:,} events of one game. The profile has {_LONG_GAMES} such games open, not cached. "
        f"The bystander moves every {_PAUSE_SECONDS * 1000:g} ms."
    )
    return result
