"""Searches made for a player: a hint, whether the game is stuck, and what lost it."""

import msgspec

from napoleon import solver
from napoleon.games.dealer import SEARCH_SECONDS, solver_busy
from napoleon.games.model import GAME, GameState
from napoleon.protocol.errors import Refusal
from napoleon.protocol.games import Analysis
from napoleon.rules.game import Hinted
from napoleon.store.transient import Transient
from napoleon.workers import Workers

_ANSWER_SECONDS = 13
"""Wall time, which leaves room to store a hint within the 15 seconds that the protocol promises."""
_ANALYSIS_SECONDS, _ANALYSIS_ANSWER_SECONDS = 12, 40
_SETTLED_KEPT_SECONDS, _UNSETTLED_KEPT_SECONDS = 7 * 24 * 3600, 3600


class Advice:
    def __init__(self, workers: Workers, transient: Transient) -> None:
        self._workers = workers
        self._transient = transient

    async def hint(self, state: GameState) -> Hinted:
        if state.game.plan:
            return Hinted("winnable")
        try:
            solution = await self._workers.run(
                state.dealt.player,
                solver.solve,
                state.game.position,
                SEARCH_SECONDS,
                timeout=_ANSWER_SECONDS,
            )
        except TimeoutError:
            return Hinted("unknown")
        return Hinted(solution.verdict, solution.line)

    async def is_stuck(self, state: GameState) -> bool:
        try:
            return await self._workers.run(
                state.dealt.player, solver.is_stuck, state.game.position, timeout=_ANSWER_SECONDS
            )
        except TimeoutError:
            raise solver_busy() from None

    async def analysis(self, state: GameState, asker: str) -> Analysis:
        if not state.game.outcome:
            raise Refusal("forbidden", "a game can be analysed once it has ended")
        cache = GAME.stream(state.id), f"analysis:{state.at}"
        if kept := await self._transient.recall(*cache):
            return msgspec.json.decode(kept, type=Analysis)

        line = state.game.line
        try:
            found = await self._workers.run(
                asker,
                solver.analyse,
                state.opening,
                [made.move for made in line],
                _ANALYSIS_SECONDS,
                timeout=_ANALYSIS_ANSWER_SECONDS,
            )
        except TimeoutError:
            raise solver_busy() from None
        seqs = [1, *(made.seq for made in line)]
        proven = found.last_winnable is not None and found.first_lost == found.last_winnable + 1
        losing = line[found.first_lost - 1] if proven and found.first_lost else None
        answer = Analysis(
            verdict=found.verdict,
            final_verdict=found.final_verdict,
            losing_seq=losing.seq if losing else None,
            losing_move=losing.move if losing else None,
            better_move=found.better_move if losing else None,
            last_winnable_seq=None if found.last_winnable is None else seqs[found.last_winnable],
            first_lost_seq=None if found.first_lost is None else seqs[found.first_lost],
        )
        settled = proven or found.verdict == "lost" or found.final_verdict == "winnable"
        kept_for = _SETTLED_KEPT_SECONDS if settled else _UNSETTLED_KEPT_SECONDS
        await self._transient.remember(*cache, msgspec.json.encode(answer), kept_for)
        return answer
