"""Waiting for new results. However many wait on a node, it asks Redis one short question a second."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from napoleon.live.hub import Key, Topic
from napoleon.live.polled import PolledTopic
from napoleon.protocol.frames import Push
from napoleon.protocol.messages import Ok
from napoleon.runtime.tasks import Tasks

from .index import Endings, ResultsIndex


@dataclass(eq=False)
class _Waiter:
    """An HTTP request as a viewer. A push only wakes it."""

    wanted: Callable[[], bool]
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    topics: dict[Key, Topic[Any]] = field(default_factory=dict)
    player: None = None

    def push(self, push: Push) -> None:
        self.woken.set()


class Arrivals(PolledTopic[int]):
    """Its value is the number of results ever added."""

    def __init__(self, index: ResultsIndex, tasks: Tasks) -> None:
        super().__init__(None, tasks)
        self._index = index
        self._end: Endings | None = None

    async def after(self, cursor: str, limit: int) -> Endings:
        """As the index gives them, but with less work for a reader who has seen them all."""
        if (end := self._end) and end.cursor == cursor and end.additions == await self._index.additions():
            return end
        page = await self._index.after(cursor, limit)
        if not page.more:
            self._end = page._replace(endings=[])
        return page

    async def wait(self, seen: Endings, deadline: float, wanted: Callable[[], bool]) -> bool:
        """Whether a result was added after `seen`, before the deadline, and while it was still wanted."""
        self.add(waiter := _Waiter(wanted), seen.additions)
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(waiter.woken.wait(), deadline - monotonic())
        finally:
            self.remove(waiter)
        return waiter.woken.is_set() and wanted()

    async def read(self) -> int:
        for waiter in self.viewers:
            if isinstance(waiter, _Waiter) and not waiter.wanted():
                waiter.woken.set()
        return await self._index.additions()

    def message(self, value: int) -> Ok:
        return Ok()
