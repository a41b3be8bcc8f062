"""The CPU that a move and a delivery cost."""

import resource
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AsyncExitStack
from functools import partial
from itertools import product
from math import ceil
from statistics import fmean

from ..harness import Harness
from ..loads import Broadcast, FirstMovesToo, FlatOut, Load, Paced
from ..results import CPU, TOTAL_CPU, Result
from ..server import Player, Server, for_each, say
from ..service import Napoleon, ThinClients
from ..solitaire import Scripted, Solitaire

Setup = Callable[[Server], Awaitable[Load]]
Entries = Mapping[str, tuple[type[Server], Setup]]

_PLAYERS, _MANY_PLAYERS = 200, 5000
_SPECTATORS, _MANY_SPECTATORS = 1000, 10_000
_RATE = 1000
_WARM_UP_MOVES, _WARM_UP_SECONDS = 50, 1
_FASTEST_RATE = 50_000
"""Moves a second. Players work out enough moves for this rate before each round."""


async def _players(server: Server, count: int) -> list[Player]:
    players = await for_each(range(count), server.mover)
    # A round is too few moves for Node to compile its hot paths.
    await for_each(players[:_PLAYERS], lambda player: player.play(_WARM_UP_MOVES))
    await server.quiet()
    return players


async def _flat_out(count: int, server: Server) -> Load:
    return FlatOut(server, await _players(server, count), _PLAYERS)


async def _first_moves_too(count: int, server: Server) -> Load:
    return FirstMovesToo(server, await _players(server, count), _PLAYERS)


async def _paced(server: Server) -> Load:
    return Paced(server, await _players(server, _PLAYERS), _RATE)


async def _broadcast(size: int, server: Server) -> Load:
    return Broadcast(server, *await server.audience(size))


def _plan(load: Load, seconds: float) -> None:
    for player in load.players:
        if isinstance(player, Scripted) and player.game:
            player.plan(ceil(_FASTEST_RATE * seconds / len(load.players)))


async def run_once(harness: Harness, entries: Entries, result: Result) -> None:
    """Gives each entry a new server, warms it up, loads them in turn, and adds the means to `result`."""
    rounds = Result("")
    async with AsyncExitStack() as running:
        loads: dict[str, Load] = {}
        for name, (kind, set_up) in entries.items():
            loads[name] = await set_up(await running.enter_async_context(harness.server(kind)))
        for load in loads.values():
            await load.warm_up(_WARM_UP_SECONDS)
        say("  measuring")
        for name in harness.rotate(list(loads)):
            _plan(loads[name], harness.seconds)
            rounds.add(name, await loads[name].measure(harness.seconds))
    for name in entries:
        result.add(name, {metric: fmean(samples) for metric, samples in rounds.samples[name].items()})
    ours = [player for load in loads.values() for player in load.players if isinstance(player, Solitaire)]
    if moves := sum(player.moves for player in ours):
        result.notes[:] = [f"{sum(player.undos for player in ours) / moves:.0%} of the moves were undos."]


async def compare_servers(
    harness: Harness, title: str, set_up: Setup, servers: Sequence[type[Server]] = ()
) -> Result:
    """Sets this tree's servers against the others. By default, `servers` are all that the harness has."""
    result, servers = Result(title), servers or harness.servers
    for _ in range(harness.runs):
        await run_once(harness, {kind.name: (kind, set_up) for kind in servers}, result)
    ours = [kind for kind in servers if kind in (Napoleon, ThinClients)]
    for own, other in product(ours, (kind for kind in servers if kind not in ours)):
        whose = "" if own is Napoleon else "Thin clients: "
        result.compare(f"{whose}CPU against {other.name}", result.ratios(CPU, own.name, other.name))
        if TOTAL_CPU in result.samples[other.name]:
            ratios = result.ratios(TOTAL_CPU, own.name, other.name)
            result.compare(f"{whose}CPU with Redis's against {other.name}", ratios)
    return result


async def _at_scale(
    harness: Harness, title: str, noun: str, set_up: Callable[[int, Server], Awaitable[Load]], *sizes: int
) -> Result:
    result = Result(title)
    usual, large = (f"{size:,} {noun}" for size in sizes)
    # A load's client holds a file for each socket, so the builds take turns if both would not fit.
    fits = len(harness.builds) * sum(sizes) < resource.getrlimit(resource.RLIMIT_NOFILE)[0] - 1000
    groups = [list(harness.builds)] if fits else [[kind] for kind in harness.builds]
    for group in harness.rotate(groups, harness.runs):
        entries = {f"{k.name}, {size:,} {noun}": (k, partial(set_up, size)) for k in group for size in sizes}
        await run_once(harness, entries, result)
    for kind in harness.builds:
        ratios = result.ratios(CPU, f"{kind.name}, {large}", f"{kind.name}, {usual}")
        result.compare(f"{kind.name}: CPU against {usual}", ratios)
    for kind in harness.against:
        ratios = result.ratios(CPU, f"{Napoleon.name}, {large}", f"{kind.name}, {large}")
        result.compare(f"CPU against {kind.name}", ratios)
    return result


async def move(harness: Harness) -> Result:
    title, load = "A move, 200 players flat out", partial(_flat_out, _PLAYERS)
    return await compare_servers(harness, title, load, (*harness.servers, ThinClients))


async def paced(harness: Harness) -> Result:
    return await compare_servers(harness, "A move, 1,000 a second", _paced, (*harness.servers, ThinClients))


async def delivery(harness: Harness) -> Result:
    return await compare_servers(harness, "A delivery, 1,000 spectators", partial(_broadcast, _SPECTATORS))


async def crowd(harness: Harness) -> Result:
    title = "A delivery, 10,000 spectators"
    return await _at_scale(harness, title, "spectators", _broadcast, _SPECTATORS, _MANY_SPECTATORS)


async def games(harness: Harness) -> Result:
    result = await _at_scale(
        harness, "A move, 5,000 games live", "games", _first_moves_too, _PLAYERS, _MANY_PLAYERS
    )
    result.notes.append(
        "Each game has its own connection and moves in turn, with 200 moves in flight. "
        "The first moves of all but 200 games are counted, with the views that they update."
    )
    return result
