"""Everyone on this node who watches one game."""

from collections.abc import Callable, Mapping, Sequence
from time import perf_counter

from msgspec.structs import replace

from napoleon.features.identity.players.model import Player
from napoleon.live.hub import Subscriber, Topic
from napoleon.protocol.frames import Push
from napoleon.protocol.games import ResetPush, UpdatePush
from napoleon.protocol.limits import MAX_WATCHES
from napoleon.protocol.players import PlayerRef
from napoleon.runtime.histogram import Histogram
from napoleon.server.calls import Caller

from .backlog import GameStream
from .model import GameState, Step
from .presence import Presence
from .views import update, view, wire_events
from .visibility import Visibility, casual_visibility

Signals = dict[bytes, Callable[["GameTopic", bytes], None]]
"""By a signal's first word, the feature that hears the rest of it."""


class GameTopic(Topic[Visibility]):
    """Every watcher has been sent exactly the events up to the stream's state."""

    refusal = f"a connection watches at most {MAX_WATCHES} games; unwatch one first"
    personal = True

    def __init__(
        self, stream: GameStream, player: Player, presence: Presence, fan_out: Histogram, signals: Signals
    ) -> None:
        super().__init__(stream.id)
        self.id = stream.id
        self.player = player
        self.guests: dict[str, PlayerRef] = {}
        self._stream = stream
        self._presence = presence
        self._fan_out = fan_out
        self._signals = signals
        self._audiences: dict[Visibility, set[Subscriber]] = {}

    @property
    def state(self) -> GameState | None:
        return self._stream.state

    def change_visibility(self, watcher: Subscriber, visibility: Visibility) -> None:
        """One who gains or loses sight of the board starts again from a fresh view."""
        earlier = self.subscribers[watcher]
        self.add(watcher, visibility)
        if self.state and visibility.board != earlier.board:
            watcher.push(self._reset(self.state, visibility))

    def add(self, subscriber: Subscriber, terms: Visibility) -> None:
        earlier = self.subscribers.get(subscriber)
        super().add(subscriber, terms)
        self._regroup(subscriber, earlier, terms)

    def remove(self, subscriber: Subscriber) -> None:
        self._regroup(subscriber, self.subscribers.get(subscriber), None)
        super().remove(subscriber)

    def opened(self) -> None:
        self._stream.listen(self)

    def closed(self) -> None:
        self._stream.stop_listening(self)

    def advanced(self, steps: Sequence[Step], origin: object) -> None:
        if steps[0][0] is None:
            self.replaced()  # The game had been lost, and is dealt again.
            return
        state = steps[-1][2]
        if state.seating is not None and (
            (was := steps[0][0].seating) is None or was.seats != state.seating.seats
        ):
            self._follow_seats(state)
        if len(self.subscribers) > 1 or origin not in self.subscribers:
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

    def erased(self, players: Mapping[str, PlayerRef]) -> None:
        if owner := players.get(self.player.id):
            # The given name is the one to show, whatever ban the kept player was under.
            self.player = replace(self.player, name=owner.name, banned=False)
        self.guests = {id_: players.get(id_, guest) for id_, guest in self.guests.items()}

    def signalled(self, signal: object) -> None:
        if isinstance(signal, int):
            self._presence.hear_count(self, signal)
        elif isinstance(signal, bytes):
            word, _, rest = signal.partition(b" ")
            if hear := self._signals.get(word):
                hear(self, rest)

    def _reset(self, state: GameState, visibility: Visibility) -> Push:
        fresh = view(state, visibility, self.player, self._presence.known_count(self.id), self.guests)
        return Push(ResetPush(self.id, fresh))

    def _follow_seats(self, state: GameState) -> None:
        """One who takes a seat is sent the legal moves from then on, and one who leaves is a spectator."""
        for watcher, visibility in list(self.subscribers.items()):
            viewer = watcher.identity.id if isinstance(watcher, Caller) and watcher.identity else None
            if (due := casual_visibility(state, viewer)) != visibility:
                self.add(watcher, due)

    def _dismiss(self) -> None:
        for watcher in list(self.subscribers):
            self.remove(watcher)

    def _regroup(self, watcher: Subscriber, old: Visibility | None, new: Visibility | None) -> None:
        if old:
            self._audiences[old].discard(watcher)
            if not self._audiences[old]:
                del self._audiences[old]
        if new:
            self._audiences.setdefault(new, set()).add(watcher)
        spectators = sum(len(group) for visibility, group in self._audiences.items() if not visibility.legal)
        self._presence.set_local_count(self, spectators)
