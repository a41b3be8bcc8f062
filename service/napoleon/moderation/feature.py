"""Carries a ruling, such as a ban or a void, to the views and races that it bears on.

`Player.counts` says whether a game counts, and each table's own projection asks it. So a ruling has only to
project the player's games again.
"""

from contextlib import suppress

from napoleon.eventlog.errors import UnreadableStream
from napoleon.games.games import Games
from napoleon.games.model import GAME
from napoleon.players.model import PLAYER, Player
from napoleon.profiles.history import History
from napoleon.races.races import Races
from napoleon.runtime.tasks import gather
from napoleon.server.core import Core
from napoleon.store.index import Index

_AT_ONCE = 8
"""Games that are read together are folded in one loop tick, which every move waits for."""


def install_moderation(core: Core, games: Games, races: Races) -> None:
    async def project_game(game_id: str) -> None:
        with suppress(UnreadableStream):
            await core.registry.project(GAME.stream(game_id))

    async def project_rulings(player: Player) -> None:
        if not player.rulings:
            return
        # Without this count, a new device would have all the player's attempts read again.
        progress = Index(core.database, PLAYER.stream(player.id), "rulings")
        new = player.rulings[dict(await progress.lowest(0, 1)).get("projected", 0) :]
        ids = [game_id for game_id in new if game_id]
        if None in new:
            ids += [id_ async for id_ in History(core.database, player.id).game_ids()]
        for start in range(0, len(ids), _AT_ONCE):
            await gather(map(project_game, ids[start : start + _AT_ONCE]))
        await progress.add({"projected": len(player.rulings)})

    async def release_races(player: Player) -> None:
        """A race may have been waiting for nobody else."""
        if player.banned:
            ids = await History(core.database, player.id).open_games(0, 100, core.clock())
            await gather(races.advance(state.race) for state in await games.find_all(ids) if state.race)

    core.registry.projection(PLAYER, project_rulings)
    core.registry.reaction(PLAYER, release_races)
