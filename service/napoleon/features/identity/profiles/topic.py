"""Everyone on this node who follows one player."""

from typing import Any, NamedTuple

from napoleon.eventlog.stream import Stream
from napoleon.features.identity.players.model import Player
from napoleon.features.identity.players.players import Players
from napoleon.live.polled import PolledTopic
from napoleon.protocol.frames import Push
from napoleon.protocol.limits import MAX_WATCHES
from napoleon.protocol.profiles import PlayerPush
from napoleon.runtime.tasks import Tasks


class News(NamedTuple):
    player: Player
    signals: int
    """How often this topic has heard that the player's games changed."""


class PlayerTopic(PolledTopic[News]):
    refusal = f"a connection follows at most {MAX_WATCHES} players; unwatch one first"
    interval = 60
    pause = 1

    def __init__(self, player_id: str, tasks: Tasks, players: Players) -> None:
        super().__init__(player_id, tasks)
        self._stream: Stream[Player, Any, Any] = players.repository.stream(player_id)
        self._players = players
        self._signals = 0

    async def read(self) -> News:
        return News(await self._players.get(self._stream.id), self._signals)

    def message(self, value: News) -> Push:
        return Push(PlayerPush(value.player.public(), value.player.seq))

    def signalled(self, signal: object) -> None:
        self._signals += 1
        self.changed()

    def opened(self) -> None:
        super().opened()
        self._stream.listen(self)

    def closed(self) -> None:
        super().closed()
        self._stream.stop_listening(self)
