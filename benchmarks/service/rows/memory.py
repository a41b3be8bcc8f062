"""The memory that connections, stored moves and finished games take."""

from functools import partial

from ..harness import Harness
from ..meters import resident_bytes
from ..results import Result
from ..server import for_each
from ..service import Napoleon
from ..solitaire import Solitaire

_WARM_CONNECTIONS, _IDLE_CONNECTIONS = 200, 10_000
_STORED_GAMES, _MOVES_A_GAME = 180, 150
_VISITORS, _GAMES_A_VISIT, _MOVES_A_VISIT, _BATCHES = 100, 25, 3, 4
_WHOLE = "With the game's fixed cost, bytes"


async def idle(harness: Harness) -> Result:
    result, metric = Result("An idle watching connection, at 10,000"), "Resident memory, KiB"
    builds, others = harness.servers[: len(harness.builds)], harness.servers[len(harness.builds) :]
    for kind in (*harness.rotate(builds, harness.runs), *others):
        # A new process each time, because a used one has freed memory to fill first.
        async with harness.server(kind) as server:
            player, warm = await server.audience(_WARM_CONNECTIONS)
            await server.quiet()
            before = resident_bytes(server.pid)
            added = _IDLE_CONNECTIONS - len(warm)
            await for_each([player.game] * added, server.spectator)
            await server.quiet()
            result.add(kind.name, {metric: (resident_bytes(server.pid) - before) / added / 1024})
    result.compare("Resident memory", result.samples[Napoleon.name][metric], "KiB")
    for kind in harness.against:
        result.compare(f"Against {kind.name}", result.ratios(metric, Napoleon.name, kind.name))
    result.notes.append("The kernel's socket buffers are not counted.")
    return result


async def stored_bytes(server: Napoleon) -> int:
    await server.quiet()
    memory = await server.redis.info("memory")
    return int(memory["used_memory"] - memory["mem_clients_normal"] - memory["mem_aof_buffer"])


async def _store_games(server: Napoleon, batches: int, result: Result) -> None:
    moves = _STORED_GAMES * _MOVES_A_GAME
    players = await for_each(range(_STORED_GAMES), server.player)
    for player in players:
        player.keeps_game = True
    # A first, short game makes the keys that exist once for each player or partition.
    await for_each(players, lambda player: player.play(1))
    await for_each(players, Solitaire.resign)
    for _ in range(batches):
        before = await stored_bytes(server)
        await for_each(players, Solitaire.deal)
        dealt = await stored_bytes(server)
        await for_each(players, lambda player: player.play(_MOVES_A_GAME))
        played = await stored_bytes(server)
        await for_each(players, Solitaire.resign)
        grown = await stored_bytes(server) - before
        figures = {_WHOLE: grown / moves, "The moves alone, bytes": (played - dealt) / moves}
        result.add(server.name, figures | {"A whole game, bytes": grown / _STORED_GAMES})


async def storage(harness: Harness) -> Result:
    result = Result("Redis memory a stored move")
    for kind in harness.builds:
        async with harness.server(kind) as server:
            await _store_games(server, harness.runs, result)
    result.compare("With the game's fixed cost", result.samples[Napoleon.name][_WHOLE], "bytes")
    for kind in harness.against:
        result.compare(f"Against {kind.name}", result.ratios(_WHOLE, Napoleon.name, kind.name))
    result.notes.append(
        f"Growth of `used_memory`, less client and log buffers, over games of {_MOVES_A_GAME} moves. "
        "The fixed cost is the deal, the ending and the entry in the player's history."
    )
    return result


async def _visit(server: Napoleon, number: int) -> None:
    player, _ = await server.guest(number)
    for game in range(_GAMES_A_VISIT):
        await player.deal()
        await player.play(_MOVES_A_VISIT)
        if game % 2:
            await player.resign()


async def churn(harness: Harness) -> Result:
    result = Result("Memory after 10,000 games have come and gone")
    first, last = "Resident memory after the warm-up, MiB", "Resident memory at the end, MiB"
    batch = _VISITORS * _GAMES_A_VISIT
    for kind in harness.builds:
        sizes = []
        async with harness.server(kind) as server:
            for done in range(_BATCHES + 1):
                await for_each(range(done * _VISITORS, (done + 1) * _VISITORS), partial(_visit, server))
                server.disconnect_all()
                await server.quiet()
                sizes.append(resident_bytes(server.pid) / 2**20)
        result.add(kind.name, {first: sizes[0], last: sizes[-1]})
        result.compare(f"{kind.name}: against the warm-up", [sizes[-1] / sizes[0]])
    for kind in harness.against:
        result.compare(f"Against {kind.name}", result.ratios(last, Napoleon.name, kind.name))
    result.notes.append(
        f"The warm-up is {batch:,} games. About half of all games are resigned, and the rest left behind."
    )
    return result
