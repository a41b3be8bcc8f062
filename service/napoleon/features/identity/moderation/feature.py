"""Carries a ruling, such as a ban or a void, to the views that it bears on.

`Player.counts` says whether a game counts, and each leaderboard's own projection asks it. So a ruling has
only to project the player's games again.
"""

from contextlib import suppress

from napoleon.eventlog.errors import UnreadableStream
from napoleon.eventlog.policy import Policy
from napoleon.features.identity.players.model import PLAYER, Player, is_ruled_on
from napoleon.features.identity.profiles.history import Histories
from napoleon.features.identity.profiles.topic import GamesChanged
from napoleon.features.play.games.model import GAME
from napoleon.runtime.tasks import gather
from napoleon.server.core import Core

_AT_ONCE = 8
"""Games that are read together are folded in one loop tick, which every move waits for."""


def install_moderation(core: Core, histories: Histories) -> None:
    async def project_game(game_id: str) -> None:
        with suppress(UnreadableStream):
            await core.delivery.project(GAME.stream(game_id))

    async def apply_rulings(player: Player) -> None:
        # Of all a player's games, only those in contests have views that ask whether they are ranked.
        contests = await histories(player.id).contest_games() if None in player.rulings else []
        ids = list(filter(None, dict.fromkeys([*player.rulings, *contests])))
        for start in range(0, len(ids), _AT_ONCE):
            await gather(map(project_game, ids[start : start + _AT_ONCE]))
        if player.rulings:
            await core.signals.send(PLAYER.stream(player.id), GamesChanged())

    core.delivery.add(Policy(name="apply-rulings", source=PLAYER, cares=is_ruled_on, act=apply_rulings))
