"""What it costs to find a puzzle, and to choose a player's next among many."""

import random
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import mean

from napoleon.admin.rebuild import rebuild_outdated
from napoleon.features.play.puzzles.model import Made
from napoleon.hosting.wiring import Service, open_service
from napoleon.runtime.ids import random_id
from napoleon.runtime.tasks import gather
from napoleon.server.settings import Settings
from napoleon.solver.puzzles import PUZZLE_VARIANTS, find_puzzle
from napoleon.store.embedded.server import EmbeddedRedis

from ..failure import Failure
from ..harness import Harness
from ..results import Result

_FINDS = 10
"""Of each variant, in a round."""
_MEAN, _LONGEST, _TRAPS = "Mean CPU, s", "Longest, s", "With a trap, %"
_FEW, _MANY = 1000, 100_000
_PLAYERS, _CHOICES = 5, 40
_CHOICE = "A choice, ms"
_BATCH = 500
_SECONDS = 60


async def finding(harness: Harness) -> Result:
    result = Result("Finding a puzzle")
    for variant in harness.rotate(PUZZLE_VARIANTS):
        seconds, traps = [], []
        for _ in range(_FINDS):
            began = time.thread_time()
            if not (found := find_puzzle(variant, _SECONDS)):
                raise Failure(f"no puzzle of {variant.name} was found in {_SECONDS} s")
            seconds.append(time.thread_time() - began)
            traps.append(100 * bool(found[1].traps))
        result.add(variant.name, {_MEAN: mean(seconds), _LONGEST: max(seconds), _TRAPS: mean(traps)})
    result.compare(
        "CPU for the longest search", [max(max(s[_LONGEST]) for s in result.samples.values())], " s"
    )
    result.notes.append(
        "This includes finding a deal that can be won, which a puzzle from a real game is spared."
    )
    return result


async def _service_with(count: int, running: AsyncExitStack) -> Service:
    """The puzzles are copies of one, with ratings spread as players' are."""
    redis = EmbeddedRedis(Path(running.enter_context(tempfile.TemporaryDirectory())))
    running.push_async_callback(redis.stop)
    await redis.start()
    service = await running.enter_async_context(open_service(Settings(embedded=True), redis.url))
    await rebuild_outdated(service)
    variant, chance = PUZZLE_VARIANTS[0], random.Random(1)
    if not (found := find_puzzle(variant, _SECONDS)):
        raise Failure("no puzzle was found")
    for _ in range(count // _BATCH):
        ratings = [round(chance.gauss(1200, 300)) for _ in range(_BATCH)]
        copies = [Made(variant.id, str(found[0]), *found[1], rating) for rating in ratings]
        await gather(service.puzzles.repository.execute(random_id(), made) for made in copies)
        await service.delivery.drained()
    return service


async def _choose(service: Service) -> float:
    """Each choice is answered, so that the next has to pass over it. Only the choosing is timed."""
    seconds, chance = [], random.Random(1)
    for _ in range(_PLAYERS):
        player, _ = await service.players.create(bot=False)
        for _ in range(_CHOICES):
            began = time.perf_counter()
            puzzle = await service.puzzles.next(player.id, None)
            seconds.append(time.perf_counter() - began)
            if puzzle is None:
                raise Failure("a player was given no puzzle")
            await service.puzzles.answer(player, puzzle, chance.choice([(), puzzle.made.wins[0]]), None)
            await service.delivery.drained()
    return 1000 * mean(seconds)


async def choosing(harness: Harness) -> Result:
    result = Result("Choosing the next puzzle")
    async with AsyncExitStack() as running:
        services = [(f"Among {count:,}", await _service_with(count, running)) for count in (_FEW, _MANY)]
        for name, service in harness.rotate(services):
            result.add(name, {_CHOICE: await _choose(service)})
    (few, _), (many, _) = services
    result.compare(f"Time among {_MANY:,} against {_FEW:,}", result.ratios(_CHOICE, many, few))
    result.notes.append("It is timed inside the node, with storing that the puzzle was given.")
    return result
