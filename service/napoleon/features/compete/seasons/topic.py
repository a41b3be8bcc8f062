"""Everyone on this node who follows one table of one season."""

import asyncio
from collections.abc import Mapping
from typing import NamedTuple

from napoleon.features.identity.clubs.audience import dismiss_strangers, player_of
from napoleon.live.hub import Subscriber
from napoleon.live.polled import PolledTopic
from napoleon.protocol.frames import Push
from napoleon.protocol.players import PlayerRef
from napoleon.protocol.seasons import Season, SeasonPush
from napoleon.runtime.errors import Refusal
from napoleon.runtime.tasks import Tasks, gather

from .tables import Reader, Table, Tables

# A crowd gets its own ranks a little later, rather than taking the loop from those who play.
_VIEWERS_AT_ONCE, _PAUSE_SECONDS = 100, 0.02


class Shared(NamedTuple):
    page: Season
    changes: int | None
    """A viewer's own place can change while the first page stays as it is. None has it read again."""


class SeasonTopic(PolledTopic[Shared]):
    personal = True
    _reader: Reader

    def __init__(self, table: Table, tasks: Tasks, tables: Tables) -> None:
        super().__init__(table, tasks)
        self._table = table
        self._tables = tables
        self._sent: dict[Subscriber, Season] = {}

    def follow(self, subscriber: Subscriber, shown: Season) -> None:
        self.add(subscriber, Shared(shown, None))
        self._sent[subscriber] = shown

    def remove(self, subscriber: Subscriber) -> None:
        self._sent.pop(subscriber, None)
        super().remove(subscriber)

    def erased(self, players: Mapping[str, PlayerRef]) -> None:
        """One may be a viewer's neighbour, without being on the first page."""
        for viewer, shown in self.subscribers.items():
            self.subscribers[viewer] = Shared(shown.page, None)

    async def read(self) -> Shared:
        changes = await self._tables.seasons.scores(self._table.period).changes()
        self._reader = await self._tables.reader(self._table)
        page = await self._reader.page()
        if self._table.club:
            await dismiss_strangers(self, self._tables.clubs, self._table.club)
        return Shared(page, changes)

    def message(self, value: Shared) -> Push:
        return Push(SeasonPush(value.page))

    async def send(self, value: Shared, subscribers: list[Subscriber]) -> None:
        unranked = self.message(value)

        async def send_to(viewer: Subscriber) -> None:
            try:
                own = await self._reader.for_viewer(value.page, player_of(viewer))
            except Refusal:
                own = None
            if self.subscribers.get(viewer) is not value:
                return
            if own is None:
                self.subscribers[viewer] = Shared(value.page, None)
            elif own != self._sent[viewer]:
                self._sent[viewer] = own
                viewer.push(Push(SeasonPush(own)) if own.you else unranked)

        for start in range(0, len(subscribers), _VIEWERS_AT_ONCE):
            await gather(map(send_to, subscribers[start : start + _VIEWERS_AT_ONCE]))
            await asyncio.sleep(_PAUSE_SECONDS)
