"""The one place that decides what a viewer may see of a game."""

from napoleon.games.games import Games
from napoleon.games.state import GameState
from napoleon.games.views import Sight
from napoleon.protocol.errors import Refusal
from napoleon.runtime.clock import Clock

from .daily import attempt_id
from .races import Races


class FairPlay:
    def __init__(self, games: Games, races: Races, clock: Clock) -> None:
        self._games = games
        self._races = races
        self._clock = clock

    async def sight(self, state: GameState, viewer: str | None) -> Sight:
        dealt = state.dealt
        own = viewer == dealt.player
        if dealt.closes_at is None or self._clock() >= dealt.closes_at:
            return Sight(board=True, legal=own, deal=True)
        race = await self._races.get(state.race) if state.race else None
        if race and race.status == "finished":
            return Sight(board=True, legal=own, deal=True)

        if own or (race and race.terms.exhibition and viewer not in race.entrants):
            board = True
        elif viewer is None:
            board = False
        else:
            theirs = race.game_of(viewer) if race else attempt_id(dealt.variant, str(state.date), viewer)
            attempt = await self._games.find_readable(theirs)
            board = bool(attempt and attempt.game.outcome)
        return Sight(board=board, legal=own, deal=False)

    async def require_closed(self, state: GameState) -> None:
        """For records and analyses, which give the deal away."""
        if not (await self.sight(state, None)).deal:
            raise Refusal(
                "forbidden", f"this game's deal stays secret until its {state.dealt.mode} has closed"
            )
