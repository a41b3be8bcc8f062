"""What the solver does for players: winnable deals, hints, whether they are stuck, and what lost a game."""

import secrets

import msgspec

from napoleon import solver
from napoleon.protocol.codec import Message
from napoleon.protocol.errors import Refusal
from napoleon.rules import Variant, deal
from napoleon.rules.game import Hinted
from napoleon.rules.notation import MAX_DEAL
from napoleon.runtime.clock import Clock
from napoleon.store.transient import Transient
from napoleon.workers import Workers

from .commands import Commands, events_for, require_player
from .feed import Watcher
from .games import Games
from .state import GameState, stream_of

_SEARCH_SECONDS = 10
_ANSWER_SECONDS = 13
"""Wall time, which leaves room to store a hint within the 15 seconds that the protocol promises."""
_ANALYSIS_SECONDS, _ANALYSIS_ANSWER_SECONDS = 12, 40
_SETTLED_KEPT_SECONDS, _UNSETTLED_KEPT_SECONDS = 7 * 24 * 3600, 3600


def random_deal() -> int:
    return secrets.randbelow(MAX_DEAL) + 1


def _too_busy() -> Refusal:
    return Refusal("rate_limited", "the solver is busy; try again shortly", retry_after=2)


class Advice:
    def __init__(
        self, games: Games, commands: Commands, workers: Workers, transient: Transient, clock: Clock
    ) -> None:
        self._games = games
        self._commands = commands
        self._workers = workers
        self._transient = transient
        self._clock = clock

    async def winnable_deal(
        self, variant: Variant, asker: str, *, background: bool = False
    ) -> tuple[int, tuple[str, ...]]:
        """A deal from a secure random source, and a line that wins it."""
        try:
            found = await self._workers.run(
                asker,
                solver.find_winnable,
                variant,
                _SEARCH_SECONDS,
                timeout=600 if background else 3 * _SEARCH_SECONDS,
                background=background,
            )
        except TimeoutError:
            found = None
        if found is None:
            raise _too_busy()
        return found

    async def require_winnable(self, variant: Variant, number: int, asker: str) -> None:
        try:
            solution = await self._workers.run(
                asker, solver.solve, deal(variant, number), _SEARCH_SECONDS, timeout=3 * _SEARCH_SECONDS
            )
        except TimeoutError:
            raise _too_busy() from None
        if solution.verdict != "winnable":
            finding = "cannot be won" if solution.verdict == "lost" else "could not be proven winnable"
            raise Refusal("bad_request", f"deal {number} {finding}; leave out either `deal` or `winnable`")

    async def hint(self, origin: Watcher, player_id: str, game_id: str, seq: int, key: str) -> Message:
        state = require_player(await self._games.find(game_id), player_id)
        hinted = Hinted("unknown")
        if state.game.seq == seq:
            events_for(state, hinted, self._clock())  # Refuses what would be refused after the search.
            hinted = Hinted("winnable") if state.game.plan else await self._search(state)
        reply = await self._commands.run(origin, player_id, game_id, seq, key, hinted)
        event = reply["events"][0]
        if event.kind != "hinted":
            return reply | {"verdict": "unknown", "move": None}  # The key was another command's.
        return reply | {"verdict": event.verdict, "move": event.move}

    async def _search(self, state: GameState) -> Hinted:
        try:
            solution = await self._workers.run(
                state.dealt.player,
                solver.solve,
                state.game.position,
                _SEARCH_SECONDS,
                timeout=_ANSWER_SECONDS,
            )
        except TimeoutError:
            return Hinted("unknown")
        return Hinted(solution.verdict, solution.line)

    async def stuck(self, player_id: str, game_id: str) -> Message:
        game = require_player(await self._games.find(game_id), player_id).game
        try:
            stuck = await self._workers.run(
                player_id, solver.is_stuck, game.position, timeout=_ANSWER_SECONDS
            )
        except TimeoutError:
            raise _too_busy() from None
        return {"game": game_id, "seq": game.seq, "stuck": stuck}

    async def analysis(self, state: GameState, asker: str) -> Message:
        if not state.game.outcome:
            raise Refusal("forbidden", "a game can be analysed once it has ended")
        cache = stream_of(state.id), f"analysis:{state.at}"
        if kept := await self._transient.recall(*cache):
            return msgspec.json.decode(kept, type=Message)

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
            raise _too_busy() from None
        seqs = [1, *(made.seq for made in line)]
        proven = found.last_winnable is not None and found.first_lost == found.last_winnable + 1
        losing = line[found.first_lost - 1] if proven and found.first_lost else None
        answer = {
            "verdict": found.verdict,
            "final_verdict": found.final_verdict,
            "losing_seq": losing.seq if losing else None,
            "losing_move": losing.move if losing else None,
            "better_move": found.better_move if losing else None,
            "last_winnable_seq": None if found.last_winnable is None else seqs[found.last_winnable],
            "first_lost_seq": None if found.first_lost is None else seqs[found.first_lost],
        }
        settled = proven or found.verdict == "lost" or found.final_verdict == "winnable"
        kept_for = _SETTLED_KEPT_SECONDS if settled else _UNSETTLED_KEPT_SECONDS
        await self._transient.remember(*cache, msgspec.json.encode(answer), kept_for)
        return answer
