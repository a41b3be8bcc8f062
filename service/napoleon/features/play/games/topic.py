"""Everyone on this node who watches one game."""

from collections.abc import Callable, Mapping, Sequence
from time import perf_counter
from typing import Any

from msgspec.structs import replace

from napoleon.features.identity.players.model import Player
from napoleon.live.hub import Topic, Viewer
from napoleon.live.signals import Signal
from napoleon.protocol.frames import Push
from napoleon.protocol.games import ResetPush, UpdatePush, WatchersPush
from napoleon.protocol.limits import MAX_WATCHES
from napoleon.protocol.players import PlayerRef
from napoleon.runtime.histogram import Histogram

from .backlog import GameStream
from .model import GAME, GameState, Step
from .spectators import Spectators
from .views import update, view, wire_events
from .visibility import Visibility, casual_visibility

Hearers = dict[type[Signal], Callable[["GameTopic", Any], None]]
"""For each kind of signal that other features send to a game's watchers, the function that takes it."""


class GameTopic(Topic[Visibility]):
    """Every watcher has been sent exactly the events up to the stream's state."""

    refusal = f"a connection watches at most {MAX_WATCHES} games; unwatch one first"
    personal = True

    def __init__(
        self,
        game_id: str,
        stream: GameStream,
        player: Player,
        spectators: Spectators,
        fan_out: Histogram,
        hearers: Hearers,
    ) -> None:
        super().__init__(game_id)
        self.player = player
        self.guests: dict[str, PlayerRef] = {}
        self._stream = stream
        self._spectators = spectators
        self._fan_out = fan_out
        self._hearers = hearers
        self._audiences: dict[Visibility, set[Viewer]] = {}
        self._shown_count: int | None = None

    @property
    def state(self) -> GameState | None:
        return self._stream.state

    def change_visibility(self, watcher: Viewer, visibility: Visibility) -> None:
        """One who gains or loses sight of the board starts again from a fresh view."""
        earlier = self.viewers[watcher]
        self.add(watcher, visibility)
        if self.state and visibility.board != earlier.board:
            watcher.push(self._reset(self.state, visibility))

    def add(self, viewer: Viewer, kept: Visibility) -> None:
        earlier, kept = self.viewers.get(viewer), kept.on(viewer)
        super().add(viewer, kept)
        self._regroup(viewer, earlier, kept)

    def remove(self, viewer: Viewer) -> None:
        self._regroup(viewer, self.viewers.get(viewer), None)
        super().remove(viewer)

    def opened(self) -> None:
        self._stream.listen(self)

    def closed(self) -> None:
        self._stream.stop_listening(self)

    def advanced(self, steps: Sequence[Step], origin: object) -> None:
        if steps[0][0] is None:
            self.replaced()  # A failover lost the whole game, and it has been dealt again.
            return
        state = steps[-1][2]
        if state.seating is not None and (
            (was := steps[0][0].seating) is None or was.seats != state.seating.seats
        ):
            self._follow_seats(state)
        if len(self.viewers) > 1 or origin not in self.viewers:
            began = perf_counter()
            for visibility, watchers in self._audiences.items():
                if len(watchers) > 1 or origin not in watchers:
                    push = Push(UpdatePush(*update(state, wire_events(steps, visibility), visibility)))
                    for watcher in watchers:
                        if watcher is not origin:
                            watcher.push(push)
            self._fan_out.observe(perf_counter() - began)
        if state.game.outcome:
            self._dismiss()

    def replaced(self) -> None:
        # A game that has vanished stays watched: a restore or a second deal may bring it back.
        if state := self._stream.state:
            if state.dealt.closes_at is None:
                self._follow_seats(state)
            for visibility, watchers in self._audiences.items():
                push = self._reset(state, visibility)
                for watcher in watchers:
                    watcher.push(push)
            if state.game.outcome:
                self._dismiss()

    def players_changed(self, players: Mapping[str, PlayerRef]) -> None:
        if owner := players.get(self.player.id):
            # `owner.name` already reflects a ban, so the cached player's own ban must not hide it.
            self.player = replace(self.player, name=owner.name, banned=False)
        self.guests = {id_: players.get(id_, guest) for id_, guest in self.guests.items()}

    def signalled(self, signal: bytes) -> None:
        if self._spectators.presence.changed_by(signal):
            self._spectators.to_recount[self.id] = self._show_count
        for kind, hear in self._hearers.items():
            if decoded := kind.decode(signal):
                hear(self, decoded)

    def _show_count(self, count: int) -> None:
        if count != self._shown_count:
            self._shown_count = count
            self.broadcast(Push(WatchersPush(self.id, count)))

    def _reset(self, state: GameState, visibility: Visibility) -> Push:
        fresh = view(state, visibility, self.player, self._shown_count or 0, self.guests)
        return Push(ResetPush(self.id, fresh))

    def _follow_seats(self, state: GameState) -> None:
        """One who takes a seat is sent the legal moves from then on, and one who leaves is a spectator."""
        for watcher, visibility in list(self.viewers.items()):
            if (due := casual_visibility(state, watcher.player).on(watcher)) != visibility:
                self.add(watcher, due)

    def _dismiss(self) -> None:
        for watcher in list(self.viewers):
            self.remove(watcher)

    def _regroup(self, watcher: Viewer, old: Visibility | None, new: Visibility | None) -> None:
        if old:
            self._audiences[old].discard(watcher)
            if not self._audiences[old]:
                del self._audiences[old]
        if new:
            self._audiences.setdefault(new, set()).add(watcher)
        spectators = sum(len(group) for visibility, group in self._audiences.items() if not visibility.legal)
        if self._spectators.presence.set(GAME.stream(self.id), spectators):
            self._spectators.to_recount[self.id] = self._show_count
