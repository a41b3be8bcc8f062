"""Everyone on this node who follows one race. It is pushed whenever it or one of its games changes.

In a large race that would cost its size squared for each move. So there each viewer is sent its
own excerpt once a second, and only a new stage at once.
"""

import time
from collections.abc import Mapping, Sequence

from napoleon.features.identity.clubs.audience import dismiss_strangers
from napoleon.features.identity.players.model import Player
from napoleon.features.play.games.backlog import GameStream
from napoleon.features.play.games.games import Games
from napoleon.live.hub import Viewer
from napoleon.live.polled import PolledTopic
from napoleon.protocol import races as wire
from napoleon.protocol.frames import Push
from napoleon.protocol.limits import DEFAULT_CAPACITY, MAX_WATCHES
from napoleon.protocol.players import PlayerRef
from napoleon.runtime.coalescing import Coalescer
from napoleon.runtime.tasks import Tasks

from .excerpts import Excerpts, excerpt, is_large
from .model import Race
from .races import Races
from .views import named_in, render

_RELOAD_SECONDS = 3
"""Nothing announces a rename, so the entrants are read again this often."""


def _stage(race: Race | wire.Race) -> object:
    return race.status, race.rematch, race.host


class RaceTopic(PolledTopic[wire.Race]):
    refusal = f"a connection follows at most {MAX_WATCHES} races; unwatch one first"

    def __init__(self, race_id: str, tasks: Tasks, races: Races, games: Games) -> None:
        self._stream = races.repository.stream(race_id)
        super().__init__(race_id, tasks, self._stream)
        self._races = races
        self._games = games
        self._race: Race | None = None
        self._loading = Coalescer()
        self._reload_at = 0.0
        self._sent_stage: object = None
        self._players: dict[str, Player] = {}
        self._game_streams: list[GameStream] = []
        self._heard: list[GameStream] = []

    @property
    def expendable(self) -> bool:
        """A finished race is followed only for news of a rematch."""
        return self._race is not None and self._race.status == "finished"

    async def follow(self, viewer: Viewer) -> wire.Race:
        """The race now. Send it without awaiting anything first, or a push could overtake it."""
        await self._loading.run(self._load)
        self.add(viewer, shown := self._render())
        self._push_if_urgent()  # It may have changed during the load, before this topic was listening.
        return excerpt(shown, viewer.player)

    async def read(self) -> wire.Race:
        if self._race is not self._stream.state or time.monotonic() > self._reload_at:
            await self._loading.run(self._load)
        shown = self._render()
        await dismiss_strangers(self, self._races.clubs, shown.club)
        return shown

    def message(self, value: wire.Race) -> wire.RacePush:
        return wire.RacePush(value)

    def send(self, value: wire.Race, viewers: list[Viewer]) -> None:
        if not is_large(value):
            super().send(value, viewers)
            return
        self._sent_stage = _stage(value)
        excerpts = Excerpts(value)
        anyones = Push(self.message(excerpts.for_viewer(None)))
        for viewer in viewers:
            named = excerpts.names(viewer.player)
            viewer.push(Push(self.message(excerpts.for_viewer(viewer.player))) if named else anyones)

    def advanced(self, steps: Sequence[object], origin: object) -> None:
        self._push_if_urgent()

    def players_changed(self, players: Mapping[str, PlayerRef]) -> None:
        if not self._players.keys().isdisjoint(players):
            self._reload_at = 0
            self.changed()

    def opened(self) -> None:
        super().opened()
        self._listen_to_games()

    def closed(self) -> None:
        super().closed()
        self._listen_to_games()

    def _push_if_urgent(self) -> None:
        race = self._stream.state
        if not race or len(race.entrants) <= DEFAULT_CAPACITY or _stage(race) != self._sent_stage:
            self.changed()

    async def _load(self) -> None:
        """For a large race that has viewers, it reads only new entrants and games, and names that are due."""
        race = await self._races.as_shown(await self._races.get(self._stream.id))
        known = self._race if self.viewers and len(race.entrants) > DEFAULT_CAPACITY else None
        players = self._players if known and time.monotonic() <= self._reload_at else {}
        if not players:
            self._reload_at = time.monotonic() + _RELOAD_SECONDS
        players = players | await self._races.players(named_in(race) - players.keys())
        streams = [self._games.repository.stream(game) for game in race.games]
        current = set(self._game_streams) if known and known.status == race.status else set()
        await self._games.find_all(stream.id for stream in streams if stream not in current)
        self._race, self._players, self._game_streams = race, players, streams
        self._listen_to_games()

    def _render(self) -> wire.Race:
        assert self._race
        states = (stream.state for stream in self._game_streams if stream.state)
        return render(self._race, self._players, states)

    def _listen_to_games(self) -> None:
        wanted = self._game_streams if self.viewers and not self.expendable else []
        for stream in set(self._heard) - set(wanted):
            stream.stop_listening(self)
        for stream in set(wanted) - set(self._heard):
            stream.listen(self)
        self._heard = wanted
