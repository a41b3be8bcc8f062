"""Searches made for a player: a hint, a way back, whether the game is stuck, and what lost it."""

from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic

import msgspec

from napoleon import solver
from napoleon.features.play.games.dealer import SEARCH_SECONDS
from napoleon.features.play.games.model import GAME, GameState, Rewound
from napoleon.protocol.games import Analysis
from napoleon.rules.game import Hinted
from napoleon.runtime.errors import Refusal
from napoleon.runtime.workers import Asker, Overrun, Workers, solver_busy
from napoleon.store.redis.transient import Transient

from .findings import Appraisal, analysis_of, analysis_of_win, appraise, standing_moves

_ANSWER_SECONDS = 13
"""Wall time, which leaves room to store a hint within the 15 seconds that the protocol promises."""
_REVIEW_ROUNDS, _REWIND_ROUNDS = (2, 12), (2, 8)
"""CPU seconds. Each round goes on from the last, whose findings are kept in case it never ends."""
_REVIEW_ANSWER_SECONDS = 30
_SETTLED_KEPT_SECONDS, _UNSETTLED_KEPT_SECONDS = 7 * 24 * 3600, 3600


class _Progress(msgspec.Struct):
    rounds: int = 0
    review: solver.Review | None = None
    appraisal: Appraisal | None = None


@dataclass
class Advice:
    _workers: Workers
    _transient: Transient

    async def hint(self, state: GameState, asker: Asker) -> Hinted:
        if state.game.plan:
            return Hinted("winnable")
        try:
            solution = await self._workers.run(
                asker, solver.hint, state.game.position, SEARCH_SECONDS, timeout=_ANSWER_SECONDS, share=True
            )
        except Overrun:
            return Hinted("unknown")
        return Hinted(solution.verdict, solution.line)

    async def is_stuck(self, state: GameState, asker: Asker) -> bool:
        position = state.game.position
        return await self._workers.run(asker, solver.is_stuck, position, timeout=_ANSWER_SECONDS, share=True)

    async def rewind(self, state: GameState, asker: Asker) -> Rewound:
        if state.game.plan:
            return Rewound(0, Hinted("winnable"))
        found = None
        async for latest in self._rounds(state, asker, _REWIND_ROUNDS, _ANSWER_SECONDS, None):
            found = latest
        if found is None:
            raise solver_busy()
        if found.last_winnable is None:
            return Rewound(0, Hinted(found.final_verdict))
        return Rewound(len(state.game.line) - found.last_winnable, Hinted("winnable", found.line or ()))

    async def analysis(self, state: GameState, asker: Asker, par: int | None = None) -> Analysis:
        """What the solver finds in time. For a stored game, the next asker on any node goes on from it.

        `par` is the deal's, if it has one already.
        """
        progress = await self._recall(state)
        if state.game.position.won:
            return analysis_of_win(state.game, progress.appraisal or await self._appraise(state, asker, par))
        rounds = _REVIEW_ROUNDS[progress.rounds :]
        async for found in self._rounds(state, asker, rounds, _REVIEW_ANSWER_SECONDS, progress.review):
            progress = _Progress(progress.rounds + 1, found)
            await self._remember(state, progress, settled=found.settled)
        if progress.review is None:
            raise solver_busy()
        return analysis_of(state, progress.review)

    async def _appraise(self, state: GameState, asker: Asker, par: int | None) -> Appraisal:
        search = state.opening, standing_moves(state.game), par
        found = await self._workers.run(asker, appraise, *search, timeout=_REVIEW_ANSWER_SECONDS, share=True)
        await self._remember(state, _Progress(appraisal=found), settled=True)
        return found

    async def _rounds(
        self,
        state: GameState,
        asker: Asker,
        rounds: tuple[int, ...],
        within: float,
        found: solver.Review | None,
    ) -> AsyncIterator[solver.Review]:
        """Ever better reviews, until one is settled, the time is up or the pool refuses."""
        moves, deadline = standing_moves(state.game), monotonic() + within
        for seconds in rounds:
            if found and found.settled:
                return
            search = state.opening, moves, seconds, found
            try:
                found = await self._workers.run(
                    asker, solver.review, *search, timeout=deadline - monotonic(), share=True
                )
            except Refusal:
                return
            yield found

    async def _recall(self, state: GameState) -> _Progress:
        kept = await self._transient.recall(*_cache(state)) if state.id else None
        return msgspec.json.decode(kept, type=_Progress) if kept else _Progress()

    async def _remember(self, state: GameState, progress: _Progress, *, settled: bool) -> None:
        """A record from outside has no id. Nothing is kept of it, so that visitors cannot fill Redis."""
        if state.id:
            seconds = _SETTLED_KEPT_SECONDS if settled else _UNSETTLED_KEPT_SECONDS
            with suppress(Refusal):  # A full Redis takes no writes, and the answer holds without this one.
                await self._transient.remember(*_cache(state), msgspec.json.encode(progress), seconds)


def _cache(state: GameState) -> tuple[str, str]:
    return GAME.stream(state.id), f"review:{state.at}"
