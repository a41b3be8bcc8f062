"""Screening a new attempt at a daily, among few others and among many."""

from random import Random
from statistics import median
from time import perf_counter

from napoleon.features.compete.holds.model import Held
from napoleon.features.play.games.model import Begun, Contest, GameState, deal_for
from napoleon.hosting.wiring import Service, open_service
from napoleon.rules import VARIANTS, Variant, deal
from napoleon.rules import game as rules
from napoleon.rules.game import Moved
from napoleon.runtime.ids import random_id
from napoleon.server.settings import Settings
from napoleon.solver import solve

from ..failure import Failure
from ..harness import Harness
from ..results import Result
from ..server import for_each
from ..service import Napoleon

# Two names for the same game, so that the dailies differ only in size.
_SIZES = {VARIANTS["der-kleine-napoleon"]: 100, VARIANTS["der-freie-napoleon"]: 10_000}
_DEAL, _MOVES, _CHECKS = 1, 45, 20
_TIME = "Time, ms"

Line = tuple[str, ...]


def _own_line(variant: Variant, good: Line, random: Random) -> Line:
    """Some of the good opening, and then moves at random."""
    while True:
        game = rules.fold(rules.new_game(variant, _DEAL), map(rules.Moved, good[: random.randint(10, 30)]))
        while game.moves < _MOVES and game.legal:
            game = rules.evolve(game, rules.Moved(random.choice(game.legal)))
        if game.moves == _MOVES:
            return tuple(made.move for made in game.line)


async def _store(service: Service, variant: Variant, line: Line) -> GameState:
    """Stores an attempt's moves in one step, since playing 10,000 would take many minutes."""
    today = service.calendar.today()
    contest = Contest("daily", str(today), service.calendar.closes_at(today))
    dealt = deal_for(random_id(), False, variant, _DEAL, contest)
    state = await service.games.create(random_id(), Begun(dealt, tuple(map(Moved, line))))
    await service.delivery.project(f"game:{state.id}")
    return state


async def _check(service: Service, variant: Variant, good: Line, random: Random) -> float:
    """The median time, of which half the attempts are copies."""
    times = []
    for number in range(_CHECKS):
        state = await _store(
            service, variant, good[:_MOVES] if number % 2 else _own_line(variant, good, random)
        )
        began = perf_counter()
        finding = await service.dailies.holds.judge(state)
        times.append(perf_counter() - began)
        if number % 2 and not (isinstance(finding, Held) and finding.original):
            raise Failure(f"a copy among {_SIZES[variant]:,} attempts was not found")
    return median(times) * 1e3


async def holds(harness: Harness) -> Result:
    result, random = Result("Screening an attempt among 10,000"), Random(0)
    few, many = _SIZES
    good = solve(deal(few, _DEAL), 60).line
    async with harness.server(Napoleon) as server, open_service(Settings(), server.redis_url) as service:
        for variant, size in _SIZES.items():
            await _store(service, variant, good[:-1])
            await for_each(
                range(size - 1),
                lambda _, v=variant: _store(service, v, _own_line(v, good, random)),  # type: ignore[misc]
            )
        await service.delivery.drained()
        await server.quiet()
        for variant in harness.rotate([few, many]):
            result.add(f"{_SIZES[variant]:,} attempts", {_TIME: await _check(service, variant, good, random)})
    result.compare("Time against 100 attempts", result.ratios(_TIME, "10,000 attempts", "100 attempts"))
    result.notes.append(
        f"The service's own check, called in the benchmark's process: it folds an attempt of {_MOVES} moves, "
        f"looks for its like, and folds what it finds. A round adds {_CHECKS} attempts, half being copies."
    )
    return result
