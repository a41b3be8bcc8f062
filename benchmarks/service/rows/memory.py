"""The memory that connections, stored moves and finished games take."""

from ..contestant import for_each
from ..meters import resident_bytes
from ..results import Result
from ..service import Napoleon
from ..solitaire import Solitaire
from ..stage import Stage

_MOST_ROUNDS = 3
"""Memory varies little, and each round of these takes long."""
_WARM_CONNECTIONS, _IDLE_CONNECTIONS = 200, 10_000
_STORED_GAMES, _MOVES_A_GAME = 180, 150
_VISITORS, _GAMES_A_VISIT, _MOVES_A_VISIT, _BATCHES = 100, 25, 3, 4
_LEVEL = 1.05


async def idle(stage: Stage) -> Result:
    result, metric = Result("An idle watching connection, at 10,000"), "Resident memory, KiB"
    for kind in stage.turns(stage.contestants, min(stage.rounds, _MOST_ROUNDS)):
        # A new process each time, because a used one has freed memory to fill first.
        async with stage.server(kind) as server:
            player, warm = await server.audience(_WARM_CONNECTIONS)
            await server.quiet()
            before = resident_bytes(server.pid)
            added = _IDLE_CONNECTIONS - len(warm)
            await for_each([player.game] * added, server.spectator)
            await server.quiet()
            result.add(kind.name, {metric: (resident_bytes(server.pid) - before) / added / 1024})
    result.check("Resident memory", result.samples[Napoleon.name][metric], 20, "KiB")
    result.notes.append("The kernel's socket buffers are not counted.")
    return result


async def _stored_bytes(server: Napoleon) -> int:
    await server.quiet()
    memory = await server.redis.info("memory")
    return int(memory["used_memory"] - memory["mem_clients_normal"] - memory["mem_aof_buffer"])


async def storage(stage: Stage) -> Result:
    result = Result("Redis memory a stored move")
    whole, alone = "With the game's fixed cost, bytes", "The moves alone, bytes"
    moves = _STORED_GAMES * _MOVES_A_GAME
    async with stage.server(Napoleon) as server:
        players = await for_each(range(_STORED_GAMES), server.player)
        for player in players:
            player.keeps_game = True
        # A first, short game makes the keys that exist once for each player or partition.
        await for_each(players, lambda player: player.play(1))
        await for_each(players, Solitaire.resign)
        for _ in range(min(stage.rounds, _MOST_ROUNDS)):
            before = await _stored_bytes(server)
            await for_each(players, Solitaire.deal)
            dealt = await _stored_bytes(server)
            await for_each(players, lambda player: player.play(_MOVES_A_GAME))
            played = await _stored_bytes(server)
            await for_each(players, Solitaire.resign)
            grown = await _stored_bytes(server) - before
            figures = {whole: grown / moves, alone: (played - dealt) / moves}
            result.add(Napoleon.name, figures | {"A whole game, bytes": grown / _STORED_GAMES})
    result.check("With the game's fixed cost", result.samples[Napoleon.name][whole], 80, "bytes")
    result.check("The moves alone", result.samples[Napoleon.name][alone], 80, "bytes")
    result.notes.append(
        f"Growth of `used_memory`, less client and log buffers, over games of {_MOVES_A_GAME} moves. "
        "The fixed cost is the deal, the ending and the entry in the player's history."
    )
    return result


async def churn(stage: Stage) -> Result:
    result, metric = Result("Memory after 10,000 games have come and gone"), "Resident memory, MiB"
    batch = _VISITORS * _GAMES_A_VISIT
    async with stage.server(Napoleon) as server:

        async def visit(number: int) -> None:
            player, _ = await server.guest(number)
            for game in range(_GAMES_A_VISIT):
                await player.deal()
                await player.play(_MOVES_A_VISIT)
                if game % 2:
                    await player.resign()

        for done in range(_BATCHES + 1):
            await for_each(range(done * _VISITORS, (done + 1) * _VISITORS), visit)
            server.disconnect_all()
            await server.quiet()
            subject = f"After {done * batch:,} more" if done else "After the warm-up"
            result.add(subject, {metric: resident_bytes(server.pid) / 2**20})
    first, *_, last = result.samples
    result.check("Resident memory against the warm-up", result.ratios(metric, last, first), _LEVEL)
    result.notes.append(
        f"The warm-up is {batch:,} games. About half of all games are resigned, and the rest left behind."
    )
    return result
