"""Everyone on this node who follows one table of one daily."""

import asyncio
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from napoleon.features.identity.clubs.audience import dismiss_strangers
from napoleon.live.hub import Subscriber
from napoleon.live.polled import PolledTopic
from napoleon.protocol.dailies import DailyPush, Standings
from napoleon.protocol.frames import Push
from napoleon.protocol.players import PlayerRef
from napoleon.runtime.errors import Refusal
from napoleon.runtime.tasks import Tasks, gather
from napoleon.server.calls import Caller

from .pages import DailyPages
from .standings import Place, Table

# A crowd gets its own ranks a little later, rather than taking the loop from those who play.
_VIEWERS_AT_ONCE, _PAUSE_SECONDS = 100, 0.02


class _Final(NamedTuple):
    """The place of an ended attempt, which holds until the table's size changes."""

    total: int
    place: Place


class TableTopic(PolledTopic[Standings]):
    personal = True

    def __init__(self, table: Table, tasks: Tasks, pages: DailyPages) -> None:
        super().__init__(table, tasks)
        self._table = table
        self._pages = pages
        self._final: dict[Subscriber, _Final] = {}
        self._final_names: object = None

    def remove(self, subscriber: Subscriber) -> None:
        self._final.pop(subscriber, None)
        super().remove(subscriber)

    def erased(self, players: Mapping[str, PlayerRef]) -> None:
        """One may be a viewer's neighbour, without being on the first page."""
        self._final.clear()
        for viewer, shown in self.subscribers.items():
            self._send_again(viewer, shown)

    async def read(self) -> Standings:
        table = await self._pages.table(self._table)
        if table.club:
            await dismiss_strangers(self, self._pages.clubs, table.club)
        return table

    def message(self, value: Standings) -> Push:
        return Push(DailyPush(value))

    async def send(self, value: Standings, subscribers: list[Subscriber]) -> None:
        try:
            standings, without_attempt = await self._pages.narrowed(self._table), self.message(value)
        except Refusal:
            for viewer in subscribers:
                self._send_again(viewer, value)
            return

        # A kept place names its neighbours, who may have been renamed since.
        if value.standings != self._final_names:
            self._final, self._final_names = {}, value.standings

        async def send_to(viewer: Subscriber) -> None:
            assert isinstance(viewer, Caller)
            total, place = self._final.get(viewer, (None, Place()))
            ended = total == value.total and not value.club  # Members come and go.
            if not ended:
                try:
                    attempt = await self._pages.attempt(self._table, viewer.identity)
                    place, ended = await standings.place(attempt), bool(attempt and attempt.game.outcome)
                except Refusal:
                    self._send_again(viewer, value)
                    return
            if self.subscribers.get(viewer) is value:
                if ended:
                    self._final[viewer] = _Final(value.total, place)
                viewer.push(self.message(replace(value, **place._asdict())) if place.you else without_attempt)

        for start in range(0, len(subscribers), _VIEWERS_AT_ONCE):
            await gather(map(send_to, subscribers[start : start + _VIEWERS_AT_ONCE]))
            await asyncio.sleep(_PAUSE_SECONDS)

    def _send_again(self, viewer: Subscriber, value: Standings) -> None:
        if self.subscribers.get(viewer) is value:
            self.subscribers[viewer] = replace(value, total=-1)  # Differs from whatever is read next.
