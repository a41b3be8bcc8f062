"""Tells races, clubs and shared games that a player has been banned or deleted, or let back.

Each then applies one rule. Those who have gone give up their places. A role passes to whoever has been there
longest and can act, and with nobody left to take it, nothing is waiting.
"""

from napoleon.eventlog.policy import Policy
from napoleon.features.compete.races.races import Races
from napoleon.features.identity.clubs.clubs import Clubs
from napoleon.features.identity.players.gone import has_gone
from napoleon.features.identity.players.model import PLAYER, Player
from napoleon.features.identity.players.players import Players
from napoleon.features.identity.profiles.history import Histories
from napoleon.features.identity.profiles.index import Listed
from napoleon.features.play.games.games import Games
from napoleon.features.play.shared_games.feature import settle_seats
from napoleon.protocol.limits import MAX_PAGE
from napoleon.server.core import Core


def _goes_or_returns(before: Player | None, after: Player) -> bool:
    return before is not None and has_gone(before) != has_gone(after)


def install_departures(
    core: Core, players: Players, clubs: Clubs, games: Games, races: Races, histories: Histories
) -> None:
    async def shared_games(player: Player) -> list[str]:
        """Among the newest open games. An older one is settled when somebody next looks at it."""
        history = histories(player.id, touched_only=True)
        ids = await history.open_games(0, MAX_PAGE, core.clock())
        return [game.id for game in await history.summaries([Listed(0, id_) for id_ in ids]) if game.shared]

    async def settle(player: Player) -> None:
        if has_gone(player) or player.rulings:
            for club in await clubs.of(player.id):
                await clubs.settle(club)
        if has_gone(player):
            for race in await races.entries.unfinished(player.id):
                await races.let_go(race)
            for state in await games.find_all(await shared_games(player)):
                await settle_seats(players, games, state)

    core.delivery.add(Policy(name="departures", source=PLAYER, cares=_goes_or_returns, act=settle))
