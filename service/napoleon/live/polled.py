"""A topic whose subscribers are sent a whole value whenever it differs, such as a list or a table."""

import asyncio
import contextlib
from collections.abc import Sequence
from typing import ClassVar

from napoleon.protocol.frames import Push
from napoleon.runtime.tasks import Tasks, report

from .hub import Subscriber, T, Topic


class PolledTopic(Topic[T]):
    """Keeps for each subscriber the value that it was last sent.

    The value is read once for all subscribers, every `interval` seconds, so its cost does not grow with the
    rate of events. To be quicker, make the topic a listener of the streams that it shows.
    """

    interval: ClassVar[float] = 1
    pause: ClassVar[float] = 0.05
    """Changes closer together than this share a push."""

    def __init__(self, id_: object, tasks: Tasks) -> None:
        super().__init__(id_)
        self._tasks = tasks
        self._changed = asyncio.Event()
        self._pusher: asyncio.Task[None] | None = None

    async def read(self) -> T:
        raise NotImplementedError

    def message(self, value: T) -> Push:
        raise NotImplementedError

    async def send(self, value: T, subscribers: list[Subscriber]) -> None:
        """Override this if each subscriber gets a part of its own."""
        push = self.message(value)
        for subscriber in subscribers:
            subscriber.push(push)

    def changed(self) -> None:
        self._changed.set()

    def advanced(self, steps: Sequence[object], origin: object) -> None:
        self._changed.set()

    def replaced(self) -> None:
        self._changed.set()

    def signalled(self, signal: object) -> None:
        pass

    def opened(self) -> None:
        self._pusher = self._tasks.spawn(self._keep_pushing())

    def closed(self) -> None:
        if self._pusher:
            self._pusher.cancel()
            self._pusher = None

    async def _keep_pushing(self) -> None:
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(self.interval):
                    await self._changed.wait()
            self._changed.clear()
            try:
                await self._push_changes()
            except Exception as error:
                report(error)
            await asyncio.sleep(self.pause)

    async def _push_changes(self) -> None:
        # Listed first, because one who subscribes during the read may hold something newer than it.
        earlier = list(self.subscribers.items())
        value = await self.read()
        # Most subscribers hold the very same object, so each is compared only once.
        differs = {key: shown != value for key, shown in {id(shown): shown for _, shown in earlier}.items()}
        behind = []
        for subscriber, shown in earlier:
            if self.subscribers.get(subscriber) is shown:
                self.subscribers[subscriber] = value
                if differs[id(shown)]:
                    behind.append(subscriber)
        if behind:
            await self.send(value, behind)
