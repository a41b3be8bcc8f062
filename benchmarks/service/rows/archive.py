"""What an archived game takes, what opening one costs, and what archiving does to live play."""

import asyncio
import contextlib
import sqlite3
from collections.abc import AsyncIterator, Iterator
from datetime import date, timedelta
from itertools import accumulate, islice
from random import Random
from statistics import fmean, median
from time import perf_counter

from msgspec.structs import replace

from napoleon.eventlog.log import Entry
from napoleon.features.compete.dailies.points import featured
from napoleon.features.play.games.model import GAME, GameState
from napoleon.hosting.access import open_data
from napoleon.hosting.wiring import Service
from napoleon.runtime.clock import DAY, MINUTE
from napoleon.runtime.ids import random_id
from napoleon.runtime.tasks import gather
from napoleon.server.settings import Settings
from napoleon.store.embedded.compaction import Compaction
from napoleon.store.redis.keys import stream_key, temp_key

from ..failure import Failure
from ..harness import Harness
from ..loads import FlatOut
from ..results import CPU, P99, RATE, Result
from ..server import for_each
from ..service import Napoleon
from .memory import stored_bytes

_MOVES = 150
_PLAYERS, _PLAYED, _COPIES = 9, 180, 5400
_FEW, _MANY = 10_000, 100_000
_BATCH = 500
_REGULARS, _DAYS = 300, 28
_MOVERS, _BACKLOG_A_SECOND = 200, 250
_TIME = "Time, ms"


async def _play(server: Napoleon, count: int) -> list[str]:
    """Ended games, shared among a few players."""

    async def play(number: int) -> list[str]:
        player, games = (await server.guest(number))[0], []
        player.keeps_game, player.sdk_keys = True, True
        for _ in range(count // _PLAYERS):
            await player.deal()
            await player.play(_MOVES)
            await player.resign()
            games.append(player.game)
        return games

    return [game for games in await for_each(range(_PLAYERS), play) for game in games]


@contextlib.asynccontextmanager
async def _filling(server: Napoleon) -> AsyncIterator[Service]:
    async with open_data(Settings(data_dir=server.data)) as service:
        await server.redis.config_set("appendfsync", "no")
        yield service
    await server.redis.config_set("appendfsync", "always")


def _played_yesterday(entries: list[Entry]) -> list[Entry]:
    """At a person's pace, since such times take more room than a load's."""
    thinking = Random(entries[0].at)
    times = accumulate((int(thinking.lognormvariate(7.5, 1)) for _ in entries), initial=entries[0].at - DAY)
    return [entry._replace(at=at) for entry, at in zip(entries, times, strict=False)]


async def _copy_into_redis(service: Service, games: list[str], count: int) -> list[str]:
    """The games again and again under new ids, which is much quicker than playing as many."""
    inventory, ids = service.store.inventory, [random_id() for _ in range(count)]
    originals = await gather(inventory.entries(GAME.stream(game)) for game in games)
    aged = [_played_yesterday(entries) for entries in originals]
    await for_each(
        enumerate(ids), lambda new: inventory.put(GAME.stream(new[1]), 0, aged[new[0] % len(aged)])
    )
    return ids


async def _copy_into_archive(service: Service, game: str, states: Iterator[GameState]) -> None:
    """Gives each state a new id, a marker and its views. To be quick, its row holds only two events."""
    entries = (await service.store.inventory.entries(GAME.stream(game)))[:2]
    projections = [each for each in service.delivery.projections.values() if each.source is GAME]

    async def read(stream: str) -> list[Entry]:
        return entries

    while batch := [replace(state, id=random_id()) for state in islice(states, _BATCH)]:
        await service.store.archive.move([GAME.stream(state.id) for state in batch], read, absent=True)
        await gather(projection.handle(state) for state in batch for projection in projections)


def _attempts(state: GameState, players: list[str]) -> Iterator[GameState]:
    for number in range(_DAYS):
        day = date(2021, 2, 1) + timedelta(days=number)
        dealt = replace(state.dealt, variant=featured(day), mode="daily", contest=str(day))
        for player in players:
            yield replace(state, dealt=replace(dealt, player=player))


async def _archive(server: Napoleon, idle: int, least: int) -> None:
    command = "admin", "archive", "--idle", str(idle), "--data-dir", str(server.data)
    process = await asyncio.create_subprocess_exec(
        *server.program(), *command, stdout=asyncio.subprocess.PIPE, env=server.whole_environment()
    )
    said = (await process.communicate())[0].decode()
    if process.returncode or int(said.split()[1].replace(",", "")) < least:
        raise Failure(f"`admin archive` said {said!r}, and there were {least} games")


def _sql_bytes(server: Napoleon) -> int:
    with contextlib.closing(sqlite3.connect(server.data / "archive.sqlite")) as connection:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(connection.execute(query).fetchone()[0])


async def _median_ms(server: Napoleon, paths: list[str]) -> float:
    times = []
    for path in paths:
        began = perf_counter()
        await server.get(path)
        times.append(perf_counter() - began)
    return median(times) * 1e3


async def archived(harness: Harness) -> Result:
    result = Result(f"An archived game of {_MOVES} moves")
    async with harness.server(Napoleon) as server:
        games = await _play(server, _PLAYED)
        await _archive(server, 0, _PLAYED)
        before = await stored_bytes(server), _sql_bytes(server)
        async with _filling(server) as service:
            old = await _copy_into_redis(service, games, _COPIES)
            await for_each(map(GAME.stream, old), service.delivery.project)
        await _archive(server, 0, _COPIES)
        result.compare("Redis memory", [(await stored_bytes(server) - before[0]) / _COPIES], "bytes")
        result.compare("SQLite file", [(_sql_bytes(server) - before[1]) / _COPIES], "bytes")

        server.disconnect_all()
        before_players = await stored_bytes(server)
        regulars = [hello["player"]["id"] for _, hello in await for_each(range(_REGULARS), server.guest)]
        joined = await stored_bytes(server)
        result.compare("Redis memory a player", [(joined - before_players) / _REGULARS], "bytes")
        async with _filling(server) as service:
            await _copy_into_archive(
                service, games[0], _attempts(await service.games.get(games[0]), regulars)
            )
        attempt = (await stored_bytes(server) - joined) / _REGULARS / _DAYS
        result.compare("Redis memory for an attempt at a daily", [attempt], "bytes")

        async with _filling(server) as service:
            live = await _copy_into_redis(service, games, _PLAYED * harness.runs)
        unopened = {"From Redis": live, "From the archive": old}
        for name in harness.rotate(list(unopened), harness.runs):
            paths = [f"/v1/games/{unopened[name].pop()}" for _ in range(_PLAYED)]
            result.add(name, {_TIME: await _median_ms(server, paths)})
    result.compare("Time to open, against Redis", result.ratios(_TIME, "From the archive", "From Redis"))
    result.notes.append(
        f"{_PLAYED} games of {_PLAYERS} players, at a person's pace, are copied to make {_COPIES:,}. "
        "Redis's part is the marker and every view. Each game is opened once, so none is cached. "
        f"The attempts are those of {_REGULARS} new players on {_DAYS} days, with standings and seasons."
    )
    return result


async def _fill_archive(server: Napoleon, count: int) -> str:
    """Gives the player whose games they all are."""
    game = (await _play(server, _PLAYERS))[0]
    async with _filling(server) as service:
        state = await service.games.get(game)
        ages = range(0, count * MINUTE, MINUTE)
        copies = (replace(state, started_at=state.started_at - age, at=state.at - age) for age in ages)
        await _copy_into_archive(service, game, copies)
        await Compaction(service.database, embedded=True).run()
    return state.dealt.player


async def years(harness: Harness) -> Result:
    result = Result(f"A store with {_MANY:,} archived games")
    start, page = "Start-up, ms", "A profile page, ms"
    stores = {}
    for count in (_FEW, _MANY):
        async with harness.server(Napoleon) as server:
            stores[f"{count:,} games"] = server, await _fill_archive(server, count)
    for name in harness.rotate(list(stores), harness.runs):
        server, player = stores[name]
        async with server:
            path = f"/v1/players/{player}"
            await _median_ms(server, [path] * 100)
            await server.quiet()
            result.add(
                name, {start: server.start_seconds * 1e3, page: await _median_ms(server, [path] * 100)}
            )
    few, many = stores
    result.compare(f"Start-up against {few}", result.ratios(start, many, few))
    result.compare(f"A profile page against {few}", result.ratios(page, many, few))
    result.notes.append("All are one player's. Start-up is that of `napoleon serve` with its embedded Redis.")
    return result


async def _count_archived(server: Napoleon, games: list[str]) -> int:
    pipeline = server.redis.pipeline(transaction=False)
    for game in games:
        pipeline.type(stream_key(GAME.stream(game)))
    return sum(kind in ("string", b"string") for kind in await pipeline.execute())


async def archiving(harness: Harness) -> Result:
    result, during, without = Result("Moves flat out while the node archives"), "Archiving", "Not archiving"
    seconds, speeds = harness.seconds * harness.rounds, []
    server = harness.server(Napoleon)
    server.flags = "--archive-after", "2"
    lease = temp_key("lease", "archive:2")  # While another holds this, the node archives nothing.
    async with server:
        await server.redis.set(lease, "benchmark")
        games = await _play(server, _PLAYERS)
        load = FlatOut(server, await for_each(range(_MOVERS), server.player), _MOVERS)

        async def measure() -> dict[str, float]:
            await load.run(1)
            return await load.measure(seconds)

        for _ in range(harness.runs):
            async with _filling(server) as service:
                backlog = await _copy_into_redis(service, games, int(_BACKLOG_A_SECOND * (seconds + 1)))
            await server.quiet()
            before = await measure()
            await server.redis.delete(lease)
            result.add(during, await measure())
            if not 0 < (done := await _count_archived(server, backlog)) < len(backlog):
                raise Failure(f"{done} of {len(backlog)} games were archived, so not throughout the round")
            speeds.append(done / (seconds + 1))
            while await _count_archived(server, backlog) < len(backlog):  # noqa: ASYNC110
                await asyncio.sleep(0.2)
            await server.quiet()
            await server.redis.set(lease, "benchmark")
            after = await measure()
            result.add(without, {metric: fmean([before[metric], after[metric]]) for metric in before})
    result.compare("Time a move, against not archiving", result.ratios(RATE, without, during))
    result.compare("CPU a move, against not archiving", result.ratios(CPU, during, without))
    result.compare("p99 against not archiving", result.ratios(P99, during, without))
    result.compare("Archived meanwhile", speeds, "games a second")
    result.notes.append(
        f"{_MOVERS} players. Each round lies between two without archiving, on the same server."
    )
    return result
