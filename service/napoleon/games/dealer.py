"""Choosing deals: at random, or proven winnable by the solver."""

import secrets

from napoleon import solver
from napoleon.protocol.errors import Refusal
from napoleon.rules import Variant, deal
from napoleon.rules.notation import MAX_DEAL
from napoleon.workers import Asker, Priority, Workers, solver_busy

SEARCH_SECONDS = 10


def random_deal() -> int:
    return secrets.randbelow(MAX_DEAL) + 1


class Dealer:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers

    async def winnable_deal(self, variant: Variant, asker: Asker) -> tuple[int, tuple[str, ...]]:
        """A deal from a secure random source, and a line that wins it."""
        try:
            found = await self._workers.run(
                asker,
                solver.find_winnable,
                variant,
                SEARCH_SECONDS,
                timeout=600 if asker.priority == Priority.BACKGROUND else 3 * SEARCH_SECONDS,
            )
        except TimeoutError:
            found = None
        if found is None:
            raise solver_busy()
        return found

    async def require_winnable(self, variant: Variant, number: int, asker: Asker) -> None:
        try:
            solution = await self._workers.run(
                asker,
                solver.solve,
                deal(variant, number),
                SEARCH_SECONDS,
                timeout=3 * SEARCH_SECONDS,
                share=True,
            )
        except TimeoutError:
            raise solver_busy() from None
        if solution.verdict != "winnable":
            finding = "cannot be won" if solution.verdict == "lost" else "could not be proven winnable"
            raise Refusal("bad_request", f"deal {number} {finding}; leave out either `deal` or `winnable`")
