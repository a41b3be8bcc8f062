"""Everyone on this node who follows one race. It is pushed whenever it or one of its games changes."""

import time

from napoleon.eventlog.hub import Subscriber
from napoleon.eventlog.snapshot import Snapshot
from napoleon.games.backlog import GameStream
from napoleon.games.games import Games
from napoleon.players.model import Player
from napoleon.protocol import races as wire
from napoleon.protocol.frames import Push
from napoleon.protocol.limits import MAX_WATCHES
from napoleon.runtime.tasks import Tasks

from .model import Race
from .races import Races
from .views import render


class RaceTopic(Snapshot[wire.Race]):
    refusal = f"a connection follows at most {MAX_WATCHES} races; unwatch one first"
    interval = 3
    """Nothing announces a rename or a void, so the entrants are read again this often."""

    def __init__(self, race_id: str, tasks: Tasks, races: Races, games: Games) -> None:
        super().__init__(race_id, tasks)
        self._races = races
        self._games = games
        self._stream = races.repository.stream(race_id)
        self._race: Race | None = None
        self._loaded_at = 0.0
        self._entrants: dict[str, Player] = {}
        self._game_streams: list[GameStream] = []
        self._heard: list[GameStream] = []

    @property
    def expendable(self) -> bool:
        """A finished race is followed only for news of a rematch."""
        return self._race is not None and self._race.status == "finished"

    async def follow(self, subscriber: Subscriber) -> wire.Race:
        """The race now. Send it without awaiting anything first, or a push could overtake it."""
        self.add(subscriber, shown := await self._load())
        self.changed()  # It may have changed during the load, before this topic was listening.
        return shown

    async def read(self) -> wire.Race:
        race = self._race
        if (
            race is None
            or race is not self._stream.state
            or time.monotonic() > self._loaded_at + self.interval
        ):
            return await self._load()
        return self._render(race)

    def message(self, value: wire.Race) -> Push:
        return Push(wire.RacePush(value))

    def opened(self) -> None:
        super().opened()
        self._stream.listen(self)
        self._listen_to_games()

    def closed(self) -> None:
        super().closed()
        self._stream.stop_listening(self)
        self._listen_to_games()

    async def _load(self) -> wire.Race:
        race = await self._races.get(self._stream.id)
        entrants = await self._races.entrants(race)
        streams = [self._games.repository.stream(game) for game in race.games]
        await self._games.find_all(race.games)
        self._race, self._entrants, self._game_streams = race, entrants, streams
        self._loaded_at = time.monotonic()
        self._listen_to_games()
        return self._render(race)

    def _render(self, race: Race) -> wire.Race:
        return render(race, self._entrants, (stream.state for stream in self._game_streams if stream.state))

    def _listen_to_games(self) -> None:
        wanted = self._game_streams if self.subscribers and not self.expendable else []
        for stream in set(self._heard) - set(wanted):
            stream.stop_listening(self)
        for stream in set(wanted) - set(self._heard):
            stream.listen(self)
        self._heard = wanted
