"""Carries the result of each match into the ratings."""

from napoleon.eventlog.policy import Policy
from napoleon.eventlog.projection import Projection
from napoleon.features.compete.races.model import RACE, Race
from napoleon.features.compete.races.races import Races, ends_in_a_race
from napoleon.features.compete.races.rated import changes_of
from napoleon.features.compete.ratings.ledger import Ledger
from napoleon.features.identity.players.model import PLAYER, Player
from napoleon.features.identity.profiles.topic import GamesChanged
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.model import GAME, GameState
from napoleon.protocol.matches import Rating
from napoleon.server.core import Core
from napoleon.store.views.ranking import Ranking
from napoleon.store.views.views import Views

from .house import HOUSE_BOTS

_OWNER = "ratings"


def _match_finishes(before: Race | None, after: Race) -> bool:
    return after.terms.match is not None and after.status == "finished"


def _leaderboard_name(bots: bool) -> str:
    return "bots" if bots else "people"


class Results:
    """It projects games, not races, because a ruling on a game has that game projected again."""

    def __init__(self, core: Core, games: Games, races: Races) -> None:
        self._games = games
        self._races = races
        projection = Projection(
            name="ratings", version=1, source=GAME, cares=ends_in_a_race, project=self._put
        )
        self.ledger = Ledger(core.add_projection(projection), _OWNER)
        self._signals = core.signals
        core.delivery.add(Policy(name="tell-of-ratings", source=RACE, cares=_match_finishes, act=self._tell))

    def leaderboard(self, *, bots: bool) -> Ranking:
        return self.ledger.leaderboard(_leaderboard_name(bots))

    async def rating(self, player: Player) -> Rating | None:
        if bot := HOUSE_BOTS.get(player.id):
            return Rating(bot.rating, provisional=False, games=0)
        skill = await self.ledger.skill(player.id)
        return Rating(skill.value, skill.provisional, skill.games) if skill.games else None

    async def _tell(self, race: Race) -> None:
        """The rating of whoever finished first changes later than their game, so open profiles are told."""
        for player in race.entrants if _match_finishes(None, race) else ():
            await self._signals.send(PLAYER.stream(player), GamesChanged())

    async def _put(self, views: Views, ended: GameState) -> None:
        if not (ended.race and ended.game.outcome):
            return
        race = await self._races.repository.find_readable(ended.race)
        if not (race and race.terms.match):
            return
        states = await self._games.find_all(map(race.game_of, race.entrants))
        if sum(bool(state.game.outcome) for state in states) < len(race.entrants):
            return
        players = await self._races.players(race.entrants)
        changes = changes_of(race, players, states)
        version = sum(players[state.dealt.player].verdict(state.id).version for state in states)
        for player in (player for player in players.values() if not player.house):
            await Ledger(views, _OWNER).put(
                player.id,
                race.id,
                changes.get(player.id),
                at=max(state.at for state in states),
                version=version,
                leaderboard=_leaderboard_name(player.bot),
            )
