"""What the solver costs a server: peak memory, and the time of its other three calls.

python -m benchmarks.solver_limits [memory] [calls]
"""

import asyncio
import math
import random
import resource
import sys
from collections.abc import Callable
from functools import partial
from statistics import median
from time import thread_time

from napoleon.rules import VARIANTS, Position, Variant, deal, legal_moves, play
from napoleon.runtime.workers import Asker, Workers
from napoleon.solver import analyse, find_winnable, is_stuck, solve

from .solver import RULE_SETS

GAMES = 5
MOVES = 40


def search_to_the_limit() -> tuple[str, float, float]:
    """The worst case: a two-deck deal with one card swapped for a third copy, so no search ever wins."""
    start = deal(VARIANTS["busy-cards"], 1)
    first, *others = start.piles
    spoiled = Position.of(start.variant, [bytes([(first[0] + 13) % 52]) + first[1:], *others])
    solution = solve(spoiled, math.inf)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return solution.verdict, solution.seconds, peak / 1e6


async def memory() -> None:
    from benchmarks.solver_limits import search_to_the_limit  # A worker cannot import `__main__`.

    workers = Workers(1)
    verdict, seconds, peak = await workers.run(Asker("benchmark"), search_to_the_limit, timeout=3600)
    await workers.close()
    print(f"With no time limit: {verdict} after {seconds:.0f} s, at a peak of {peak:.0f} MB")


def random_game(variant: Variant, number: int) -> tuple[list[Position], list[str]]:
    rng, positions = random.Random(number), [deal(variant, number)]
    line: list[str] = []
    while len(line) < MOVES and (moves := legal_moves(positions[-1])):
        line.append(rng.choice(moves))
        positions.append(play(positions[-1], line[-1]))
    return positions, line


def milliseconds(calls: list[Callable[[], object]]) -> str:
    times = []
    for call in calls:
        started = thread_time()
        call()
        times.append((thread_time() - started) * 1000)
    return f"{median(times):,.1f} / {max(times):,.0f}"


def calls() -> None:
    print("| Median / longest, ms | `is_stuck` | `find_winnable` | `analyse` |\n|---|---|---|---|")
    for variant in RULE_SETS:
        games = [random_game(variant, number) for number in range(1, GAMES + 1)]
        stuck = milliseconds([partial(is_stuck, p) for positions, _ in games for p in positions[::4]])
        found = milliseconds([partial(find_winnable, variant)] * GAMES)
        analysed = milliseconds([partial(analyse, positions[0], line, 3) for positions, line in games])
        print(f"| {variant.name} | {stuck} | {found} | {analysed} |", flush=True)


if __name__ == "__main__":
    parts = sys.argv[1:] or ["memory", "calls"]
    if "memory" in parts:
        asyncio.run(memory())
    if "calls" in parts:
        calls()
