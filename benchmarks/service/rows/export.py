"""`napoleon export --all`, with few games and with ten times as many."""

import asyncio
from contextlib import suppress
from time import perf_counter

import psutil

from napoleon.eventlog.log import Entry
from napoleon.features.compete.results.index import ResultsIndex
from napoleon.features.play.games.model import GAME
from napoleon.hosting.access import open_data
from napoleon.runtime.ids import random_id
from napoleon.runtime.tasks import gather
from napoleon.server.settings import Settings

from ..failure import Failure
from ..harness import Harness
from ..results import Result
from ..service import Napoleon

_FEW, _MANY = 10_000, 100_000
_MOVES, _BATCH = 20, 500
_TIME, _MEMORY, _SERVER_MEMORY = "Time, s", "The command's memory, MiB", "The server's memory, MiB"


class _Limited(Napoleon):
    def command(self) -> list[str]:
        return [word for word in super().command() if word != "--no-rate-limit"]


async def _fill(server: Napoleon, entries: list[Entry], count: int) -> None:
    """Archives copies of one game, which is much quicker than playing as many."""

    async def read(stream: str) -> list[Entry]:
        return entries

    await server.redis.config_set("appendfsync", "no")
    async with open_data(Settings(data_dir=server.data)) as service:
        index = ResultsIndex(service.delivery.projections["results"].views)
        for _ in range(count // _BATCH):
            ids = [random_id() for _ in range(_BATCH)]
            await service.store.archive.move(list(map(GAME.stream, ids)), read, absent=True)
            await gather(index.add(id_, entries[-1].at) for id_ in ids)
    await server.redis.config_set("appendfsync", "always")


async def _export(server: Napoleon, count: int) -> dict[str, float]:
    file, began, most = server.folder / "games.jsonl", perf_counter(), 0
    process = await asyncio.create_subprocess_exec(
        *(*server.program(), "export", "--all", "--server", server.url, "-o", str(file)),
        env={**server.whole_environment(), "XDG_CONFIG_HOME": str(server.folder)},
    )
    try:
        while process.returncode is None:
            with suppress(psutil.NoSuchProcess, TimeoutError):
                most = max(most, psutil.Process(process.pid).memory_info().rss)
                await asyncio.wait_for(process.wait(), 0.2)
            await asyncio.sleep(0)
    finally:
        if process.returncode is None:
            process.kill()
    took = perf_counter() - began
    if process.returncode or (lines := file.read_bytes().count(b"\n")) != count:
        raise Failure("the export failed" if process.returncode else f"{lines} of {count} were exported")
    own = psutil.Process(server.pid).memory_info().rss
    return {_TIME: took, _MEMORY: most / 2**20, _SERVER_MEMORY: own / 2**20}


async def export(harness: Harness) -> Result:
    result, few, many = Result(f"Exporting {_MANY:,} games"), f"{_FEW:,} games", f"{_MANY:,} games"
    async with harness.server(_Limited) as server:
        player = await server.player(0)
        player.keeps_game = True
        await player.play(_MOVES)
        await player.resign()
        async with open_data(Settings(data_dir=server.data)) as service:
            entries = await service.store.inventory.entries(GAME.stream(player.game))
        for name, added, count in ((few, _FEW, _FEW), (many, _MANY - _FEW, _MANY)):
            await _fill(server, entries, added)
            await server.quiet()
            result.add(name, await _export(server, count + 1))
    result.compare(f"Time against {few}", result.ratios(_TIME, many, few))
    result.compare(f"The command's memory against {few}", result.ratios(_MEMORY, many, few))
    result.notes.append(f"Archived games of {_MOVES} moves, under the default rate limits. One run.")
    return result
