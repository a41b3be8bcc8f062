"""Topics that read what they show at a steady rate, so that their cost does not grow with the events."""

import asyncio
import contextlib
from collections.abc import Sequence
from typing import Any, ClassVar

from msgspec import Struct

from napoleon.eventlog.replica import Replica
from napoleon.protocol.frames import Push
from napoleon.runtime.tasks import Tasks, report

from .hub import T, Topic, Viewer


class PolledTopic(Topic[T]):
    """While it has viewers, it reads one value for them all, and sends it to each who has another.

    A subclass gives `read` and `message`. If viewers are shown different things, it gives `refresh`.
    """

    interval: ClassVar[float] = 1
    pause: ClassVar[float] = 0.05
    """Changes closer together than this share a push."""

    def __init__(self, id_: Any, tasks: Tasks, stream: Replica[Any, Any, Any] | None = None) -> None:
        """With `stream`, that stream's events bring a refresh at once."""
        super().__init__(id_)
        self._tasks = tasks
        self._source = stream
        self._changed = asyncio.Event()

    async def read(self) -> T:
        raise NotImplementedError

    def message(self, value: T) -> Struct:
        raise NotImplementedError

    def send(self, value: T, viewers: list[Viewer]) -> None:
        push = Push(self.message(value))
        for viewer in viewers:
            viewer.push(push)

    async def follow(self, viewer: Viewer) -> T:
        """The value for the viewer's reply. Send it before awaiting anything, or a push could overtake it."""
        self.add(viewer, value := await self.read())
        return value

    async def refresh(self) -> None:
        # Listed first, because one who comes during the read may hold something newer than it.
        earlier = list(self.viewers.items())
        value = await self.read()
        # Most viewers hold the very same object, so each is compared only once.
        differs = {key: shown != value for key, shown in {id(shown): shown for _, shown in earlier}.items()}
        behind = []
        for viewer, shown in earlier:
            if self.viewers.get(viewer) is shown:
                self.viewers[viewer] = value
                if differs[id(shown)]:
                    behind.append(viewer)
        if behind:
            self.send(value, behind)

    def changed(self) -> None:
        """Brings the next refresh forward."""
        self._changed.set()

    def advanced(self, steps: Sequence[object], origin: object) -> None:
        self.changed()

    def replaced(self) -> None:
        self.changed()

    def signalled(self, signal: bytes) -> None:
        pass

    def opened(self) -> None:
        self._polling = self._tasks.spawn(self._poll())
        if self._source:
            self._source.listen(self)

    def closed(self) -> None:
        self._polling.cancel()
        if self._source:
            self._source.stop_listening(self)

    async def _poll(self) -> None:
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(self.interval):
                    await self._changed.wait()
            self._changed.clear()
            try:
                await self.refresh()
            except Exception as error:
                report(error)
            await asyncio.sleep(self.pause)
