"""Everyone on this node who follows one shared table.

Who is present, and what they hold, lives only in memory. Each node announces the whole of its own part at
every change and once a second, so a lost announcement is soon repaired, and a dead node's part lapses.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

import msgspec

from napoleon.features.identity.players.players import Players
from napoleon.features.play.games.backlog import GameStream
from napoleon.features.play.games.model import GAME, GameState
from napoleon.features.play.games.views import open_piles
from napoleon.live.hub import Subscriber
from napoleon.live.polled import PolledTopic
from napoleon.protocol.frames import Push
from napoleon.protocol.limits import HOLD_BURST, HOLDS_PER_SECOND, MAX_WATCHES
from napoleon.protocol.players import PlayerRef
from napoleon.protocol.tables import Hold, Seat, Table, TablePush
from napoleon.runtime.clock import SECOND
from napoleon.runtime.errors import Refusal
from napoleon.runtime.ids import random_id
from napoleon.server.core import Core
from napoleon.server.limits import Bucket

_SIGNAL = b"hands "
_RENEWAL_MS = SECOND
_LAPSE_MS = 6 * SECOND
_NAMES_KEPT_MS = 5 * SECOND

Hands = dict[str, Hold | None]
"""What each player who is present holds."""


@dataclass(slots=True)
class _Follower:
    player: str
    holding: Hold | None = None
    bucket: Bucket = field(default_factory=lambda: Bucket(HOLDS_PER_SECOND, HOLD_BURST))


class TableTopic(PolledTopic[Table]):
    refusal = f"a connection follows at most {MAX_WATCHES} tables; unwatch one first"
    personal = True

    def __init__(self, stream: GameStream, core: Core, players: Players) -> None:
        super().__init__(stream.id, core.tasks)
        self._stream = stream
        self._core = core
        self._players = players
        self._node = random_id()
        self._followers: dict[Subscriber, _Follower] = {}
        self._elsewhere: dict[str, tuple[Hands, int]] = {}
        """Each other node's part, and when it was heard."""
        self._announced: Hands = {}
        self._names: dict[str, PlayerRef] = {}
        self._announced_at = self._named_at = 0

    async def admit(self, subscriber: Subscriber, viewer: str | None) -> Table:
        self.add(subscriber, table := await self.read())
        if viewer:
            self._followers.setdefault(subscriber, _Follower(viewer))
            self.changed()
        return table

    def remove(self, subscriber: Subscriber) -> None:
        if self._followers.pop(subscriber, None):
            self.changed()
        super().remove(subscriber)

    def hold(self, subscriber: Subscriber, holding: Hold | None) -> None:
        follower, state = self._followers.get(subscriber), self._stream.state
        if follower is None or state is None or not state.plays(follower.player):
            raise Refusal("forbidden", "you have no seat at this table")
        if holding:
            if holding.pile not in state.variant.pile_names:
                raise Refusal("bad_request", f"{state.variant.name} has no such pile")
            follower.bucket.take(f"more than {HOLDS_PER_SECOND} cards picked up a second; slow down")
        if holding != follower.holding:
            follower.holding = holding
            self.changed()

    async def read(self) -> Table:
        await self._announce()
        state, now = self._stream.state, self._core.clock()
        if state is None or state.seating is None:
            return Table(self._stream.id, (), ())  # A failover has taken the opening back.
        seating, names = state.seating, self._names
        if now >= self._named_at + _NAMES_KEPT_MS or names.keys() != set(seating.everyone):
            names = self._names = await self._players.public(seating.everyone)
            self._named_at = now
        self._elsewhere = {node: part for node, part in self._elsewhere.items() if now < part[1] + _LAPSE_MS}
        parts = [self._hands_here(), *(hands for hands, _ in self._elsewhere.values())]
        seats = (
            Seat(names[id_], any(id_ in part for part in parts), _shown(state, [p.get(id_) for p in parts]))
            for id_ in seating.seats
        )
        return Table(state.id, tuple(seats), tuple(names[id_] for id_ in seating.former))

    def message(self, value: Table) -> Push:
        return Push(TablePush(value))

    def erased(self, players: Mapping[str, PlayerRef]) -> None:
        self._names = {id_: players.get(id_, name) for id_, name in self._names.items()}

    def signalled(self, signal: object) -> None:
        if isinstance(signal, bytes) and signal.startswith(_SIGNAL):
            node, hands = msgspec.json.decode(signal.removeprefix(_SIGNAL), type=tuple[str, Hands])
            if node != self._node:
                if hands != self._elsewhere.get(node, ({}, 0))[0]:
                    self.changed()
                self._elsewhere[node] = hands, self._core.clock()

    def opened(self) -> None:
        super().opened()
        self._stream.listen(self)

    def closed(self) -> None:
        super().closed()
        self._stream.stop_listening(self)
        self._core.tasks.spawn(self._announce())

    def _hands_here(self) -> Hands:
        state, hands = self._stream.state, Hands()
        for follower in self._followers.values():
            if state and state.plays(follower.player):
                hands[follower.player] = follower.holding or hands.get(follower.player)
        return hands

    async def _announce(self) -> None:
        hands, now = self._hands_here(), self._core.clock()
        if hands != self._announced or (hands and now >= self._announced_at + _RENEWAL_MS):
            self._announced, self._announced_at = hands, now
            signal = _SIGNAL + msgspec.json.encode((self._node, hands))
            await self._core.store.transient.signal(GAME.stream(self._stream.id), signal.decode())


def _shown(state: GameState, holds: list[Hold | None]) -> Hold | None:
    """A hold counts only while its card lies there for all to see, so it cannot test a guess at the stock."""
    for hold in holds:
        if hold and not state.game.outcome:
            cards = open_piles(state.game.position).get(hold.pile, [])
            if hold.size <= len(cards) and cards[-hold.size] == hold.card:
                return hold
    return None
