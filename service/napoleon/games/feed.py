"""One game on one node: its cached state, and everyone here who watches it."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field
from typing import Protocol

from napoleon.players.players import Players
from napoleon.protocol.codec import Message
from napoleon.protocol.frames import Push, Receiver
from napoleon.rules.game import Event
from napoleon.runtime.histogram import Histogram
from napoleon.runtime.tasks import Tasks
from napoleon.runtime.turn import Turn
from napoleon.store.errors import Unavailable
from napoleon.store.keys import stream_key
from napoleon.store.store import Store
from napoleon.store.streams import read_announcement

from .presence import Presence
from .state import GameState, Step, fold_entries, stream_of
from .views import Sight, update, view, wire_events

_CHECKPOINT_EVENTS = 32


class Watcher(Receiver, Protocol):
    watching: dict[str, "Feed"]

    def reset(self, push: Push) -> None:
        """Tells the client that the history it holds is no longer the game's."""


@dataclass
class FeedContext:
    """What all the feeds of a node share."""

    store: Store
    tasks: Tasks
    players: Players
    presence: Presence
    append_seconds: Histogram = field(default_factory=Histogram)
    fan_out_seconds: Histogram = field(default_factory=Histogram)


class Feed:
    """Every watcher has been sent exactly the events up to `state`.

    That holds because `state` changes in one step with the fan-out. The `turn` orders this node's reads and
    appends; other nodes are kept out by the append script.
    """

    def __init__(self, game_id: str, context: FeedContext) -> None:
        self.id = game_id
        self.stream = stream_of(game_id)
        self.state: GameState | None = None
        self.turn = Turn()
        self.audiences: dict[Sight, set[Watcher]] = {}
        self.reads = self._last_whole_read = 0
        self._checkpoints: tuple[GameState, ...] = ()
        self._observers: list[Callable[[], None]] = []
        self._context = context
        self._channel = stream_key(self.stream)
        self._subscribed = False
        self._catching_up = False
        self._known_current = False

    def add(self, watcher: Watcher, sight: Sight) -> None:
        self._discard(watcher)
        if self.state and not self.state.game.outcome:
            self.audiences.setdefault(sight, set()).add(watcher)
            watcher.watching[self.id] = self
        self._audience_changed()

    def remove(self, watcher: Watcher) -> None:
        self._discard(watcher)
        self._audience_changed()

    def observe(self, on_change: Callable[[], None]) -> None:
        """Keeps `state` current for something that is not a client, such as a race."""
        self._observers.append(on_change)
        self._audience_changed()

    def stop_observing(self, on_change: Callable[[], None]) -> None:
        self._observers.remove(on_change)
        self._audience_changed()

    def checkpoint(self, seq: int) -> GameState | None:
        """A recent state at or before `seq`, from which a short backlog can be folded."""
        return next((state for state in reversed(self._checkpoints) if state.game.seq <= seq), None)

    def push_to_all(self, message: Message) -> None:
        push = Push(message)
        for watchers in self.audiences.values():
            for watcher in watchers:
                watcher.push(push)

    async def append(
        self, state: GameState, events: Sequence[Event], at: int, key: str = "", origin: Watcher | None = None
    ) -> list[Step] | None:
        """Stores the events and tells every watcher but `origin`. None if the game had moved on."""
        steps: list[Step] = []
        after = state
        for event in events:
            before, after = after, after.after(event, at)
            steps.append((before, event, after))
        context = self._context
        note = after.game.outcome is not None or after.game.hinted != state.game.hinted
        subscribed = self._channel in context.store.subscriptions.confirmed
        began = time.perf_counter()
        try:
            stored = await context.store.streams.append(
                self.stream, (state.game.seq, state.at), at, events, key=key, note=note, subscribed=subscribed
            )
        except (Unavailable, asyncio.CancelledError):
            # It may be stored after all, and then no announcement comes back to this node.
            self.resync(routine=False)
            raise
        context.append_seconds.observe(time.perf_counter() - began)
        if not stored:
            return None
        context.presence.note_activity(self.id, state.at, at)
        self._advance(steps, origin)
        return steps

    async def catch_up(self, asked_at: int | None = None) -> GameState | None:
        """Reads what the stream holds beyond `state`. Call it during a turn.

        `asked_at` is `reads` as it was before waiting for the turn. A read begun since then is fresh enough,
        so a crowd that arrives together shares one.
        """
        if asked_at is None or self._last_whole_read <= asked_at:
            self.reads = read = self.reads + 1
            await self._read()
            self._last_whole_read = read
        return self.state

    async def _read(self) -> None:
        known = self.state
        streams = self._context.store.streams
        if known is not None:
            async with aclosing(streams.pages(self.stream, known.game.seq)) as pages:
                first = await anext(pages, None)
                if first and first[0].at == known.at:
                    self._advance(fold_entries(self.id, known, first[1:]))
                    async for page in pages:
                        self._advance(fold_entries(self.id, self.state, page))
                    return

        # Nothing is cached, or the stream is no longer the one that was: a failover or a restore.
        state, self._checkpoints = None, ()
        async for page in streams.pages(self.stream):
            steps = fold_entries(self.id, state, page)
            self._keep_checkpoints(steps)
            state = steps[-1][2]
        if state and self.audiences:
            player = (await self._context.players.shown(state.dealt.player)).public()
            for sight, watchers in self.audiences.items():
                fresh = view(state, sight, player, self._context.presence.known_count(self.id))
                push = Push({"type": "reset", "game": self.id, "view": fresh})
                for watcher in watchers:
                    watcher.reset(push)
        self._settle(state)

    def hear(self, message: bytes) -> None:
        news = read_announcement(message)
        if isinstance(news, int):
            self._context.presence.hear_count(self, news)
            return
        tail, entries = news
        state = self.state
        if state and not self.turn.taken:
            if tail == (state.game.seq, state.at):
                self._advance(fold_entries(self.id, state, entries))
                return
            if (entries[-1].seq, entries[-1].at) == (state.game.seq, state.at):
                return  # This node's own step, announced for the sake of another.
        self.resync(routine=False)

    def resync(self, routine: bool) -> None:
        known_current, self._known_current = self._known_current, False
        if self._subscribed and not self._catching_up and not (routine and known_current):
            self._catching_up = True
            self._context.tasks.spawn(self._catch_up_in_turn())

    async def _catch_up_in_turn(self) -> None:
        async with self.turn:
            self._catching_up = False
            await self.catch_up()

    def _advance(self, steps: list[Step], origin: Watcher | None = None) -> None:
        if not steps:
            return
        state = steps[-1][2]
        began = None
        for sight, watchers in self.audiences.items():
            if len(watchers) > 1 or origin not in watchers:
                began = began or time.perf_counter()
                push = Push({"type": "update", **update(state, wire_events(steps, sight), sight)})
                for watcher in watchers:
                    if watcher is not origin:
                        watcher.push(push)
        if began:
            self._context.fan_out_seconds.observe(time.perf_counter() - began)
        self._known_current = True
        self._keep_checkpoints(steps)
        self._settle(state)

    def _keep_checkpoints(self, steps: list[Step]) -> None:
        for _, _, state in steps:
            if not state.game.seq % _CHECKPOINT_EVENTS:
                self._checkpoints = (*self._checkpoints[-1:], state)

    def _settle(self, state: GameState | None) -> None:
        self.state = state
        for on_change in self._observers:
            on_change()
        # A game that has vanished stays watched: a restore or a second deal may bring it back, as a reset.
        if state and state.game.outcome:
            for watchers in self.audiences.values():
                for watcher in watchers:
                    del watcher.watching[self.id]
            self.audiences.clear()
            self._audience_changed()

    def _discard(self, watcher: Watcher) -> None:
        if watcher.watching.pop(self.id, None):
            for sight, watchers in list(self.audiences.items()):
                watchers.discard(watcher)
                if not watchers:
                    del self.audiences[sight]

    def _audience_changed(self) -> None:
        spectators = sum(len(watchers) for sight, watchers in self.audiences.items() if not sight.legal)
        self._context.presence.set_local_count(self, spectators)
        wanted = bool(self.audiences or self._observers)
        if wanted != self._subscribed:
            self._subscribed = wanted
            if wanted:
                self._context.store.subscriptions.subscribe(self._channel, self)
            else:
                self._context.store.subscriptions.unsubscribe(self._channel)
