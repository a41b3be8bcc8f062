"""Everyone on this node who follows one player."""

from typing import NamedTuple

from napoleon.features.identity.players.model import Player
from napoleon.features.identity.players.players import Players
from napoleon.live.polled import PolledTopic
from napoleon.live.signals import Signal
from napoleon.protocol.limits import MAX_WATCHES
from napoleon.protocol.profiles import PlayerPush
from napoleon.runtime.tasks import Tasks


class GamesChanged(Signal, frozen=True):
    """Tells the listeners of a player's stream that the player's history has changed."""


class News(NamedTuple):
    player: Player
    game_changes: int


class PlayerTopic(PolledTopic[News]):
    refusal = f"a connection follows at most {MAX_WATCHES} players; unwatch one first"
    interval = 60
    pause = 1

    def __init__(self, player_id: str, tasks: Tasks, players: Players) -> None:
        super().__init__(player_id, tasks, players.repository.stream(player_id))
        self._players = players
        self._game_changes = 0

    async def read(self) -> News:
        return News(await self._players.get(self.id), self._game_changes)

    def message(self, value: News) -> PlayerPush:
        return PlayerPush(value.player.public(), value.player.seq)

    def signalled(self, signal: bytes) -> None:
        if GamesChanged.decode(signal):
            self._game_changes += 1
            self.changed()
