"""The CPU that a move and a delivery cost."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import AsyncExitStack
from functools import partial

from benchmarks.peers.boardgame import BoardgameIo
from benchmarks.peers.colyseus import Colyseus

from ..contestant import Contestant, Player, for_each, say
from ..floor import Floor
from ..loads import Broadcast, FlatOut, Load, Paced
from ..results import CPU, Result
from ..service import Napoleon
from ..solitaire import Solitaire
from ..stage import Stage

Setup = Callable[[Contestant], Awaitable[Load]]
Entries = Mapping[str, tuple[type[Contestant], Setup]]

_PLAYERS, _MANY_PLAYERS = 200, 5000
_SPECTATORS, _MANY_SPECTATORS = 1000, 10_000
_RATE = 1000
_WARM_UP_MOVES = 50


async def _players(server: Contestant, count: int) -> list[Player]:
    return await for_each(range(count), server.player)


async def _flat_out(count: int, server: Contestant) -> Load:
    return FlatOut(server, await _players(server, count), _PLAYERS)


async def _paced(server: Contestant) -> Load:
    players = await _players(server, _PLAYERS)
    # At this pace a round is too few moves for Node to compile its hot paths.
    await for_each(players, lambda player: player.play(_WARM_UP_MOVES))
    return Paced(server, players, _RATE)


async def _broadcast(size: int, server: Contestant) -> Load:
    return Broadcast(server, *await server.audience(size))


async def _contest(stage: Stage, title: str, entries: Entries) -> Result:
    """Gives each entry a server of its own, then loads them in turn, after a round that is not counted."""
    result = Result(title)
    async with AsyncExitStack() as running:
        loads: dict[str, Load] = {}
        for name, (kind, set_up) in entries.items():
            loads[name] = await set_up(await running.enter_async_context(stage.server(kind)))
        for load in loads.values():
            await load.run(stage.seconds)
        say("  measuring")
        for name in stage.turns(list(loads)):
            result.add(name, await loads[name].measure(stage.seconds))
        for name, load in loads.items():
            if ours := [player for player in load.players if isinstance(player, Solitaire)]:
                share = sum(player.undos for player in ours) / sum(player.moves for player in ours)
                result.notes.append(f"{name}: {share:.0%} of the moves were undos.")
    return result


async def _against_all(stage: Stage, title: str, set_up: Setup, limits: Mapping[str, float]) -> Result:
    kinds = stage.contestants
    result = await _contest(stage, title, {kind.name: (kind, set_up) for kind in kinds})
    for kind in kinds[1:]:
        ratios = result.ratios(CPU, Napoleon.name, kind.name)
        result.check(f"CPU against {kind.name}", ratios, limits.get(kind.name))
    return result


async def _at_scale(
    stage: Stage, title: str, noun: str, set_up: Callable[[int, Contestant], Awaitable[Load]], *sizes: int
) -> Result:
    entries = {f"Napoleon, {size:,} {noun}": (Napoleon, partial(set_up, size)) for size in sizes}
    result = await _contest(stage, title, entries)
    usual, large = entries
    result.check(f"CPU against {sizes[0]:,} {noun}", result.ratios(CPU, large, usual), 1.3)
    return result


async def move(stage: Stage) -> Result:
    limits = {Floor.name: 3, BoardgameIo.name: 0.35}
    return await _against_all(stage, "A move, 200 players flat out", partial(_flat_out, _PLAYERS), limits)


async def paced(stage: Stage) -> Result:
    result = await _against_all(stage, "A move, 1,000 a second", _paced, {Floor.name: 3, BoardgameIo.name: 1})
    for check in result.checks:
        check.strictly_below = check.what.endswith(BoardgameIo.name)
    return result


async def delivery(stage: Stage) -> Result:
    limits = {Floor.name: 1.15, Colyseus.name: 1}
    return await _against_all(stage, "A delivery, 1,000 spectators", partial(_broadcast, _SPECTATORS), limits)


async def crowd(stage: Stage) -> Result:
    title = "A delivery, 10,000 spectators"
    return await _at_scale(stage, title, "spectators", _broadcast, _SPECTATORS, _MANY_SPECTATORS)


async def games(stage: Stage) -> Result:
    result = await _at_scale(stage, "A move, 5,000 games live", "games", _flat_out, _PLAYERS, _MANY_PLAYERS)
    result.notes.append("Each game has its own connection and moves in turn, with 200 moves in flight.")
    return result
