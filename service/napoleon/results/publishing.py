"""Keeps in the results only the games that anyone may list, so that no total or cursor tells of others."""

from collections.abc import Awaitable, Callable
from functools import partial

from napoleon.games.games import Games
from napoleon.games.model import GameState
from napoleon.players.model import Player
from napoleon.players.players import Players
from napoleon.profiles.history import History
from napoleon.runtime.tasks import gather
from napoleon.store.database import Database
from napoleon.store.history_index import Listed
from napoleon.store.results_index import ResultsIndex

from .waiting import Arrivals

_BATCH = 200


class Publisher:
    def __init__(
        self, database: Database, players: Players, games: Games, index: ResultsIndex, arrivals: Arrivals
    ) -> None:
        self._database = database
        self._players = players
        self._games = games
        self._index = index
        self._arrivals = arrivals

    async def game_changed(self, state: GameState) -> None:
        if state.game.outcome:
            put = partial(self._put, Listed(state.at, state.id))
            await (put(False) if state.dealt.private else self._follow_listing(state.dealt.player, put))

    async def player_changed(self, player: Player) -> None:
        # An unbanning counts as a lockout. Without any of these, the player has always been listed.
        if not player.listed or player.relistings or player.lockouts:
            await self._follow_listing(player.id, partial(self._put_games_of, player.id))

    async def _follow_listing(self, player_id: str, put: Callable[[bool], Awaitable[None]]) -> None:
        """Asks again after each write, which may have crossed with another for a later choice."""
        written = None
        while (listed := (await self._players.shown(player_id)).listed) != written:
            await put(written := listed)

    async def _put_games_of(self, player_id: str, listed: bool) -> None:
        history, place = History(self._database, player_id, public_only=True), Listed(0, "")
        while batch := await history.ended_after(place, _BATCH):
            # A shared game follows its owner, whom only its stream names.
            shared = {game.id for game in await history.summaries(batch) if game.shared}
            await gather(self._put(game, listed) for game in batch if game.id not in shared)
            await gather(map(self.game_changed, await self._games.find_all(shared)))
            place = batch[-1]

    async def _put(self, game: Listed, listed: bool) -> None:
        if not listed:
            await self._index.withdraw(game.id, game.at)
        elif await self._index.add(game.id, game.at):
            self._arrivals.announce()
