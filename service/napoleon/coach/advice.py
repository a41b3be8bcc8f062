"""Searches made for a player: a hint, whether the game is stuck, and what lost it."""

from contextlib import suppress
from time import monotonic

import msgspec

from napoleon import solver
from napoleon.games.dealer import SEARCH_SECONDS
from napoleon.games.model import GAME, GameState
from napoleon.protocol.errors import Refusal
from napoleon.protocol.games import Analysis
from napoleon.rules.game import Hinted
from napoleon.store.transient import Transient
from napoleon.workers import Asker, StarvedError, Workers, solver_busy

_ANSWER_SECONDS = 13
"""Wall time, which leaves room to store a hint within the 15 seconds that the protocol promises."""
_REVIEW_ROUNDS = (2, 12)
"""CPU seconds. Each round goes on from the last, whose findings are kept in case it never ends."""
_REVIEW_ANSWER_SECONDS = 30
_SETTLED_KEPT_SECONDS, _UNSETTLED_KEPT_SECONDS = 7 * 24 * 3600, 3600


class _Progress(msgspec.Struct):
    rounds: int = 0
    review: solver.Review | None = None


class Advice:
    def __init__(self, workers: Workers, transient: Transient) -> None:
        self._workers = workers
        self._transient = transient

    async def hint(self, state: GameState, asker: Asker) -> Hinted:
        if state.game.plan:
            return Hinted("winnable")
        try:
            solution = await self._workers.run(
                asker, solver.solve, state.game.position, SEARCH_SECONDS, timeout=_ANSWER_SECONDS, share=True
            )
        except StarvedError:
            raise solver_busy() from None
        except TimeoutError:
            return Hinted("unknown")
        return Hinted(solution.verdict, solution.line)

    async def is_stuck(self, state: GameState, asker: Asker) -> bool:
        try:
            return await self._workers.run(
                asker, solver.is_stuck, state.game.position, timeout=_ANSWER_SECONDS, share=True
            )
        except TimeoutError:
            raise solver_busy() from None

    async def analysis(self, state: GameState, asker: Asker) -> Analysis:
        if not state.game.outcome:
            raise Refusal("forbidden", "a game can be analysed once it has ended")
        found, line = await self._review(state, asker), state.game.line
        seqs = [1, *(made.seq for made in line)]
        losing = line[found.first_lost - 1] if found.better_move and found.first_lost else None
        return Analysis(
            verdict=found.verdict,
            final_verdict=found.final_verdict,
            losing_seq=losing.seq if losing else None,
            losing_move=losing.move if losing else None,
            better_move=found.better_move,
            last_winnable_seq=None if found.last_winnable is None else seqs[found.last_winnable],
            first_lost_seq=None if found.first_lost is None else seqs[found.first_lost],
            line=found.line,
        )

    async def _review(self, state: GameState, asker: Asker) -> solver.Review:
        """As much as can be found in time. The next asker, on any node, goes on from there."""
        cache = GAME.stream(state.id), f"review:{state.at}"
        kept = await self._transient.recall(*cache)
        progress = msgspec.json.decode(kept, type=_Progress) if kept else _Progress()
        moves, found = tuple(made.move for made in state.game.line), progress.review
        deadline = monotonic() + _REVIEW_ANSWER_SECONDS
        for done in range(progress.rounds, len(_REVIEW_ROUNDS)):
            if found and found.settled:
                break
            search = state.opening, moves, _REVIEW_ROUNDS[done], found
            try:
                found = await self._workers.run(
                    asker, solver.review, *search, timeout=deadline - monotonic(), share=True
                )
            except (TimeoutError, Refusal):
                break
            kept_for = _SETTLED_KEPT_SECONDS if found.settled else _UNSETTLED_KEPT_SECONDS
            with suppress(Refusal):  # A full Redis takes no writes, and the answer holds without this one.
                await self._transient.remember(
                    *cache, msgspec.json.encode(_Progress(done + 1, found)), kept_for
                )
        if found is None:
            raise solver_busy()
        return found
