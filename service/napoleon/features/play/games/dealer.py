"""Choosing deals: at random, or proven winnable by the solver."""

import secrets

from napoleon import solver
from napoleon.rules import Variant, deal
from napoleon.rules.notation import MAX_DEAL
from napoleon.runtime.errors import Refusal
from napoleon.runtime.workers import Asker, Priority, Workers, solver_busy
from napoleon.solver.improve import shorter

SEARCH_SECONDS = 10
PAR_SECONDS = 5
_TIMEOUT, _BACKGROUND_TIMEOUT = 3 * SEARCH_SECONDS, 600
_STOCKIST = Asker("spare-deals", priority=Priority.BACKGROUND)


def random_deal() -> int:
    return secrets.randbelow(MAX_DEAL) + 1


class Dealer:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers

    async def winnable_deal(self, variant: Variant, asker: Asker) -> tuple[int, tuple[str, ...]]:
        """A deal from a secure random source, and a line that wins it."""
        timeout = _BACKGROUND_TIMEOUT if asker.priority == Priority.BACKGROUND else _TIMEOUT
        found = await self._workers.run(asker, solver.find_winnable, variant, SEARCH_SECONDS, timeout=timeout)
        if found is None:
            raise solver_busy()
        return found

    async def spare_deal(self, variant: Variant) -> int:
        """A winnable deal for a client to keep. A crowd shares one search, which gives way to every player.

        A contest's search is never shared, so its deal cannot be learnt here.
        """
        found = await self._workers.run(
            _STOCKIST, solver.find_winnable, variant, SEARCH_SECONDS, timeout=_TIMEOUT, share=True
        )
        if found is None:
            raise solver_busy()
        return found[0]

    async def shortened(
        self, variant: Variant, number: int, line: tuple[str, ...], asker: Asker
    ) -> tuple[str, ...]:
        """A win short enough to be the deal's par. The search is slow, so no player should wait for it."""
        start = deal(variant, number)
        return await self._workers.run(asker, shorter, start, line, PAR_SECONDS, timeout=_BACKGROUND_TIMEOUT)

    async def require_winnable(self, variant: Variant, number: int, asker: Asker) -> None:
        search = deal(variant, number), SEARCH_SECONDS
        solution = await self._workers.run(asker, solver.solve, *search, timeout=_TIMEOUT, share=True)
        if solution.verdict != "winnable":
            finding = "cannot be won" if solution.verdict == "lost" else "could not be proven winnable"
            raise Refusal("bad_request", f"deal {number} {finding}; leave out either `deal` or `winnable`")
