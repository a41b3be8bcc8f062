"""Everyone on this node who follows one shared game: who has a seat, who is present, and what they hold."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field

from napoleon.features.identity.players.players import Players
from napoleon.features.play.games.backlog import GameStream
from napoleon.features.play.games.model import GAME, GameState
from napoleon.features.play.games.views import open_piles
from napoleon.live.hub import Viewer
from napoleon.live.polled import PolledTopic
from napoleon.live.presence import Presence
from napoleon.protocol.limits import HOLD_BURST, HOLDS_PER_SECOND, MAX_WATCHES
from napoleon.protocol.players import PlayerRef
from napoleon.protocol.tables import Hold, Seat, Table, TablePush
from napoleon.runtime.errors import Refusal
from napoleon.runtime.tasks import Tasks
from napoleon.server.limits import Bucket

_REREAD_SECONDS = 2
"""Nothing announces a rename, or that a node has died."""

Hands = dict[str, Hold | None]
"""What each player who is present holds."""


@dataclass(slots=True)
class _Hand:
    player: str
    holding: Hold | None = None
    bucket: Bucket = field(default_factory=lambda: Bucket(HOLDS_PER_SECOND, HOLD_BURST))


class TableTopic(PolledTopic[Table]):
    refusal = f"a connection follows at most {MAX_WATCHES} tables; unwatch one first"
    personal = True

    def __init__(
        self, game_id: str, tasks: Tasks, stream: GameStream, players: Players, presence: Presence[Hands]
    ) -> None:
        super().__init__(game_id, tasks, stream)
        self._stream = stream
        self._room = GAME.stream(game_id)
        self._players = players
        self._presence = presence
        self._hands: dict[Viewer, _Hand] = {}
        self._parts: list[Hands] = []
        self._names: dict[str, PlayerRef] = {}
        self._reread_at = 0.0

    def add(self, viewer: Viewer, kept: Table) -> None:
        super().add(viewer, kept)
        if viewer.player:
            self._hands.setdefault(viewer, _Hand(viewer.player))
            self.changed()

    def remove(self, viewer: Viewer) -> None:
        if self._hands.pop(viewer, None):
            self._share_hands()
        super().remove(viewer)

    def hold(self, viewer: Viewer, holding: Hold | None) -> None:
        hand, state = self._hands.get(viewer), self._stream.state
        if hand is None or state is None or not state.plays(hand.player):
            raise Refusal("forbidden", "you have no seat at this table")
        if holding:
            if holding.pile not in state.variant.pile_names:
                raise Refusal("bad_request", f"{state.variant.name} has no such pile")
            hand.bucket.take(f"more than {HOLDS_PER_SECOND} cards picked up a second; slow down")
        hand.holding = holding
        self.changed()

    async def read(self) -> Table:
        self._share_hands()
        state, names = self._stream.state, self._names
        if state is None or (seating := state.seating) is None:
            return Table(self.id, (), ())  # A failover has undone `table.open`.
        if time.monotonic() >= self._reread_at or names.keys() != set(seating.everyone):
            self._reread_at = time.monotonic() + _REREAD_SECONDS
            self._parts = await self._presence.parts(self._room)
            names = self._names = await self._players.public(seating.everyone)
        seats = []
        for id_ in seating.seats:
            holds = [part[id_] for part in self._parts if id_ in part]
            seats.append(Seat(names[id_], bool(holds), _shown(state, holds)))
        return Table(self.id, tuple(seats), tuple(names[id_] for id_ in seating.former))

    def message(self, value: Table) -> TablePush:
        return TablePush(value)

    def players_changed(self, players: Mapping[str, PlayerRef]) -> None:
        self._reread_at = 0

    def signalled(self, signal: bytes) -> None:
        if self._presence.changed_by(signal):
            self._reread()

    def _reread(self) -> None:
        self._reread_at = 0
        self.changed()

    def _share_hands(self) -> None:
        state, hands = self._stream.state, Hands()
        for hand in self._hands.values():
            if state and state.plays(hand.player):
                hands[hand.player] = hand.holding or hands.get(hand.player)
        if self._presence.set(self._room, hands):
            self._tasks.spawn(self._presence.share(self._room))
            self._reread()


def _shown(state: GameState, holds: list[Hold | None]) -> Hold | None:
    """A hold counts only while its card lies there for all to see, so it cannot test a guess at the stock."""
    for hold in holds:
        if hold and not state.game.outcome:
            cards = open_piles(state.game.position).get(hold.pile, [])
            if hold.size <= len(cards) and cards[-hold.size] == hold.card:
                return hold
    return None
