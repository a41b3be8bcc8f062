"""Background work that is kept alive, logged when it fails, and stopped together."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextvars import Context
from typing import Any, TypeVar

from napoleon.runtime.errors import Refusal

log = logging.getLogger(__name__)
T = TypeVar("T")


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()
        self._closed = False

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        # A new context, since the work may outlive the request that began it, and is not that request's.
        task = asyncio.create_task(work, context=Context())
        self._running.add(task)
        task.add_done_callback(self._finished)
        if self._closed:
            task.cancel()
        return task

    def soon(self, callback: Callable[..., object], *arguments: object) -> None:
        if not self._closed:
            asyncio.get_running_loop().call_soon(callback, *arguments)

    def every(self, seconds: float, work: Callable[[], Awaitable[object]]) -> None:
        """Does `work` now, and again `seconds` after each time that it ends, however it ends."""

        async def repeat() -> None:
            while True:
                try:
                    await work()
                except Exception as error:
                    report(error)
                await asyncio.sleep(seconds)

        self.spawn(repeat())

    async def close(self) -> None:
        self._closed = True
        while self._running:
            for task in self._running:
                task.cancel()
            # Cancelled again if it lingers, since a library's timeout can swallow a cancellation.
            await asyncio.wait(self._running, timeout=0.2)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            report(error)


def report(error: BaseException) -> None:
    # A refusal, such as an outage, is logged where it arises, and periodic work simply tries again.
    if not isinstance(error, Refusal):
        log.error("background work failed", exc_info=error)


async def gather(work: Iterable[Awaitable[T]]) -> list[T]:
    """Runs all at once, so that their Redis calls travel together. Raises only once all have ended."""
    results = await asyncio.gather(*work, return_exceptions=True)
    for result in results:
        if isinstance(result, BaseException):
            raise result
    return results  # type: ignore[return-value]
