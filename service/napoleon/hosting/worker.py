"""One of the node processes of `--workers N`. It ends when its parent does, even after `kill -9`."""

import contextlib
import logging
import socket
import sys
from dataclasses import replace

from prometheus_client.core import Metric

from napoleon.protocol.errors import Refusal
from napoleon.runtime.errors import StartupError
from napoleon.server.metrics import sample
from napoleon.server.node import Node
from napoleon.server.settings import Settings

from .channel import Channel
from .logs import log_to_stderr
from .run import run_until_signalled, serving


class _Worker:
    _channel: Channel
    _node: Node

    def __init__(self) -> None:
        self._running = contextlib.AsyncExitStack()

    async def live(self, end: socket.socket) -> None:
        end.set_inheritable(False)
        async with self._running:
            self._channel = await Channel.open(end, {"start": self._start, "sample": self._sample})
            try:
                await self._channel.closed.wait()
            finally:
                await self._channel.close()

    async def _start(self, number: int, settings: Settings, descriptors: list[int]) -> str | None:
        """Gives the reason if it cannot serve."""
        _sign_logs(number)
        listeners = [socket.socket(fileno=descriptor) for descriptor in descriptors]
        for listener in listeners:
            listener.set_inheritable(False)
        settings = replace(settings, gather_metrics=self._gather)
        try:
            self._node = await self._running.enter_async_context(
                serving(settings, settings.redis_url or "", listeners)
            )
        except StartupError as error:
            return str(error)
        except Exception as error:
            logging.getLogger("napoleon.hosting.worker").exception("a worker failed to start")
            return f"worker {number} did not start: {error!r}"
        return None

    async def _sample(self) -> list[Metric]:
        return sample(self._node)

    async def _gather(self) -> list[Metric]:
        try:
            families: list[Metric] = await self._channel.ask("metrics")
        except ConnectionError:
            raise Refusal("unavailable", "this node is stopping") from None
        return families


def _sign_logs(number: int) -> None:
    def sign(record: logging.LogRecord) -> bool:
        record.worker = number
        return True

    for handler in logging.getLogger().handlers:
        handler.addFilter(sign)


if __name__ == "__main__":
    log_to_stderr()
    run_until_signalled(_Worker().live(socket.socket(fileno=int(sys.argv[1]))))
