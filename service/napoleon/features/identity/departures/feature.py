"""Tells races, clubs and shared games that a player has been banned or deleted, or let back.

Each then applies one rule. Those who have gone give up their places. A role passes to whoever has been there
longest and can act, and with nobody left to take it, nothing is waiting.
"""

from napoleon.eventlog.policy import Policy
from napoleon.features.compete.races.races import Races
from napoleon.features.identity.clubs.clubs import Clubs
from napoleon.features.identity.players.model import PLAYER, Player
from napoleon.features.identity.players.players import Players
from napoleon.features.identity.profiles.history import Histories
from napoleon.features.play.games.games import Games
from napoleon.features.play.shared_games.feature import settle_seats
from napoleon.server.core import Core


def _goes_or_returns(before: Player | None, after: Player) -> bool:
    return before is not None and before.gone != after.gone


def install_departures(
    core: Core, players: Players, clubs: Clubs, games: Games, races: Races, histories: Histories
) -> None:
    async def settle(player: Player) -> None:
        if player.gone or player.rulings:
            for club in await clubs.of(player.id):
                await clubs.settle(club)
        if player.gone:
            for race in await races.entries.unfinished(player.id):
                await races.let_go(race)
            for state in await games.find_all(await histories(player.id).open_shared_games(core.clock())):
                await settle_seats(players, games, state)

    core.delivery.add(Policy(name="departures", source=PLAYER, cares=_goes_or_returns, act=settle))
