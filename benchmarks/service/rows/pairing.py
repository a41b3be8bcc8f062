"""What a pairing costs when many wait.

Sockets cannot keep a crowd waiting, since the server pairs them off. So this drives the nodes' queue itself,
on a real Redis. Finding the deal and storing the race are left out, and do not depend on who waits.
"""

import random
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

from napoleon.features.compete.matches.queue import Offer, Queue, Ticket
from napoleon.features.compete.ratings.model import Skill
from napoleon.runtime.clock import MINUTE
from napoleon.runtime.ids import random_id
from napoleon.runtime.tasks import gather
from napoleon.store.embedded.server import EmbeddedRedis
from napoleon.store.redis.database import Database
from napoleon.store.redis.preflight import open_database
from napoleon.store.redis.transient import Transient

from ..failure import Failure
from ..harness import Harness
from ..results import CPU, REDIS_CPU, TOTAL_CPU, Result

_FEW, _MANY = 10, 1000
_PAIRINGS = 200
"""In a round, which must end before the tickets lapse."""
_VARIANT, _LINE = "der-kleine-napoleon", ("t1-t2",) * 100


async def _redis_seconds(database: Database) -> float:
    used = await database.info(next(iter(database.primaries)), "cpu")
    return float(used["used_cpu_user"]) + float(used["used_cpu_sys"])


async def _measure(database: Database, waiting: int, chance: random.Random) -> dict[str, float]:
    """Each pairing is two arrivals: one who waits, so that the number stays, and one who is paired."""

    def arrival() -> Ticket:
        return Ticket(random_id(), Skill(round(chance.gauss(1200, 300))), variant=_VARIANT)

    queue = Queue(Transient(database))
    await database.ask(next(iter(database.primaries)), "FLUSHALL")
    await gather(queue.seek(arrival(), 0, None) for _ in range(waiting - 1))
    redis, own = await _redis_seconds(database), time.process_time()
    began = time.monotonic()
    for _ in range(_PAIRINGS):
        await queue.seek(arrival(), 0, None)
        if not await queue.seek(arrival(), MINUTE, Offer(random_id(), _VARIANT, "1", _LINE, 0)):
            raise Failure("a player was not paired")
    if time.monotonic() > began + 2:
        raise Failure("the round was so slow that tickets may have lapsed; run again")
    own, redis = time.process_time() - own, await _redis_seconds(database) - redis
    figures = {CPU: own, REDIS_CPU: redis, TOTAL_CPU: own + redis}
    return {metric: seconds * 1e6 / _PAIRINGS for metric, seconds in figures.items()}


async def pairing(harness: Harness) -> Result:
    result, chance = Result("A pairing with 1,000 waiting"), random.Random(1)
    async with AsyncExitStack() as running:
        redis = EmbeddedRedis(Path(running.enter_context(tempfile.TemporaryDirectory())))
        running.push_async_callback(redis.stop)
        await redis.start()
        database = await open_database(redis.url, 0)
        running.push_async_callback(database.close)
        for waiting in harness.rotate([_FEW, _MANY]):
            result.add(f"{waiting:,} waiting", await _measure(database, waiting, chance))
    for what, metric in ("CPU with Redis's", TOTAL_CPU), ("Redis's CPU", REDIS_CPU):
        result.compare(
            f"{what} against {_FEW} waiting", result.ratios(metric, f"{_MANY:,} waiting", f"{_FEW} waiting")
        )
    result.notes.append("This is the queue's part. The deal and the race cost the same however many wait.")
    return result
