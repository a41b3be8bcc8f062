"""Looks after the matches under way: moves for house bots, and resigns for those who have walked away.

It keeps nothing about a match. Each step is a timer that any node may fire, and sets the next.
"""

from itertools import islice

from napoleon.eventlog.policy import Policy
from napoleon.features.compete.races.model import RACE, Race
from napoleon.features.compete.races.races import Races, ends_in_a_race
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.model import GAME, Act, Action, Expire, GameState
from napoleon.rules.game import Resign
from napoleon.runtime.clock import MINUTE, SECOND
from napoleon.runtime.errors import Refusal
from napoleon.server.core import Core
from napoleon.store.views.timers import Timers

from .house import HOUSE_BOTS, Turn, turns

ABSENCE_MS = MINUTE
_CHECK_MS = 5 * SECOND


def _next_turn(race: Race, state: GameState) -> Turn:
    assert race.terms.match
    game = turns(HOUSE_BOTS[state.dealt.player], state.opening, race.terms.match.line, race.id)
    return next(islice(game, state.game.seq - 1, None))


async def _schedule(timers: Timers, race: Race) -> None:
    if race.terms.match and race.status == "running" and race.starts_at:
        await timers.set(race.id, race.starts_at)


class Steward:
    def __init__(self, core: Core, games: Games, races: Races) -> None:
        self._core = core
        self._games = games
        self._races = races
        self._started_at = core.clock()
        """After a restart everyone seems to have been away, so they get their minute afresh."""
        self._timers = core.add_timers("match-steps", RACE, schedule=_schedule, act=self._step)
        core.delivery.add(
            Policy(name="stop-house-bot", source=GAME, cares=ends_in_a_race, act=self._stop_bot)
        )

    async def _step(self, race_id: str) -> None:
        race = await self._races.repository.find(race_id)
        if race is None or self._core.clock() >= (race.closes_at or 0):
            return
        playing = [state for state in await self._games.find_all(race.games) if not state.game.outcome]
        await self._resign_absentees([state for state in playing if state.dealt.player not in HOUSE_BOTS])
        times = [await self._play(race, state) for state in playing if state.dealt.player in HOUSE_BOTS]
        if playing:
            # Nodes that take the same step arrive at the same time, and so set one timer between them.
            now = self._core.clock()
            check = now - now % _CHECK_MS + _CHECK_MS
            await self._timers.set(race.id, max(now + 1, min([check, *filter(None, times)])))

    async def _play(self, race: Race, state: GameState) -> int | None:
        """Makes the bot's move if it is due, and gives the time of the next."""
        turn = _next_turn(race, state)
        if self._core.clock() >= state.at + turn.after_ms:
            state = await self._act(state, turn.action)
        return None if state.game.outcome else state.at + _next_turn(race, state).after_ms

    async def _resign_absentees(self, states: list[GameState]) -> None:
        now = self._core.clock()
        idle = [state for state in states if max(state.at, self._started_at) <= now - ABSENCE_MS]
        if idle and not self._core.online.in_doubt:
            absent = await self._core.online.absent([state.dealt.player for state in idle], ABSENCE_MS)
            for state in (state for state in idle if state.dealt.player in absent):
                await self._act(state, Resign(), at=now)

    async def _act(self, state: GameState, action: Action, at: int | None = None) -> GameState:
        """Gives the game as it then stands, even if another node, or the player, acted first."""
        try:
            act = Act(state.dealt.player, state.game.seq, action)
            return (await self._games.repository.execute(state.id, act, at=at)).state
        except Refusal as refusal:
            if refusal.code not in ("stale", "game_over"):
                raise
            return await self._games.get(state.id)

    async def _stop_bot(self, ended: GameState) -> None:
        """A win or a resignation decides a match, so a house bot does not keep its rival waiting."""
        if not (ended.race and ended.game.outcome in ("won", "resigned")):
            return
        race = await self._races.repository.find(ended.race)
        if race and race.terms.match and race.entrants[-1] in HOUSE_BOTS:
            while not (state := await self._games.get(race.game_of(race.entrants[-1]))).game.outcome:
                await self._games.repository.execute(state.id, Expire(state.game.seq))
