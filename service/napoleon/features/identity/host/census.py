"""Counts the players and today's games, and lists the newest players."""

from napoleon.eventlog.projection import Projection
from napoleon.features.identity.players.model import PLAYER, Player
from napoleon.features.play.games.model import GAME, GameState
from napoleon.runtime.clock import DAY, SECOND
from napoleon.server.core import Core
from napoleon.store.redis.keys import view_key
from napoleon.store.views.ranking import Ranking
from napoleon.store.views.views import Views


def _players(views: Views) -> Ranking:
    return Ranking(views, "census", "players")


async def _list_player(views: Views, player: Player) -> None:
    await _players(views).put(player.id, None if player.deleted else -player.joined_at, int(player.deleted))


class Census:
    def __init__(self, core: Core) -> None:
        self._calendar = core.calendar
        self._players = core.add_projection(
            Projection(
                name="players",
                version=1,
                source=PLAYER,
                cares=lambda before, after: before is None or after.deleted,
                project=_list_player,
            )
        )
        self._games = core.add_projection(
            Projection(
                name="games-today",
                version=1,
                source=GAME,
                cares=lambda before, after: before is None,
                project=self._count_game,
            )
        )

    async def players(self) -> int:
        return await _players(self._players).size()

    async def newest(self, offset: int, limit: int) -> list[str]:
        return [row.member for row in (await _players(self._players).page(offset, limit))[1]]

    async def games_today(self) -> int:
        """Within about 1%, since a HyperLogLog keeps no ids."""
        return int(await self._games.read("PFCOUNT", view_key("census", str(self._calendar.today()))))

    async def _count_game(self, views: Views, game: GameState) -> None:
        if (day := self._calendar.day_at(game.started_at)) >= self._calendar.today():
            await views.write("PFADD", key := view_key("census", str(day)), game.id)
            await views.write("EXPIRE", key, 2 * DAY // SECOND)
