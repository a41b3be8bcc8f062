"""Keeps in the results only the games that anyone may list, so that no total or cursor tells of others."""

from collections.abc import Awaitable, Callable
from functools import partial

from napoleon.eventlog.policy import Policy
from napoleon.eventlog.projection import Projection
from napoleon.features.identity.players.model import PLAYER, Player
from napoleon.features.identity.players.players import Players
from napoleon.features.identity.profiles.history import Histories
from napoleon.features.identity.profiles.index import Listed
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.model import GAME, GameState, ends
from napoleon.runtime.tasks import gather
from napoleon.server.core import Core
from napoleon.store.views.views import Views

from .index import ResultsIndex
from .waiting import Arrivals

_BATCH = 200


def _is_relisted(before: Player | None, after: Player) -> bool:
    return before is not None and before.listed != after.listed


class Publisher:
    def __init__(self, core: Core, players: Players, games: Games, histories: Histories) -> None:
        self._players = players
        self._games = games
        self._histories = histories
        self._views = core.add_projection(
            Projection(
                name="results", version=1, source=GAME, cares=ends, project=self._project, in_place=True
            )
        )
        core.delivery.add(Policy(name="relist", source=PLAYER, cares=_is_relisted, act=self._relist))
        self.index = ResultsIndex(self._views)
        self.arrivals = Arrivals(self.index, core.tasks)

    async def _project(self, views: Views, state: GameState) -> None:
        if state.game.outcome:
            put = partial(self._put, ResultsIndex(views), Listed(state.at, state.id))
            await (put(False) if state.dealt.private else self._follow_listing(state.dealt.player, put))

    async def _relist(self, player: Player) -> None:
        if not player.listed or player.relistings or player.rulings:
            await self._follow_listing(player.id, partial(self._put_games_of, player.id))

    async def _follow_listing(self, player_id: str, put: Callable[[bool], Awaitable[None]]) -> None:
        """Calls `put` with whether the player is listed, and again if that has changed meanwhile."""
        written = None
        while (listed := (await self._players.shown(player_id)).listed) != written:
            await put(written := listed)

    async def _put_games_of(self, player_id: str, listed: bool) -> None:
        history, place = self._histories(player_id, public_only=True), Listed(0, "")
        while batch := await history.ended_after(place, _BATCH):
            # A shared game follows its owner, whom only its stream names.
            shared = {game.id for game in await history.summaries(batch) if game.shared}
            await gather(self._put(self.index, game, listed) for game in batch if game.id not in shared)
            await gather(self._project(self._views, state) for state in await self._games.find_all(shared))
            place = batch[-1]

    async def _put(self, index: ResultsIndex, game: Listed, listed: bool) -> None:
        if not listed:
            await index.withdraw(game.id, game.at)
        elif await index.add(game.id, game.at):
            self.arrivals.changed()
