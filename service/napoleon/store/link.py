"""One connection to one Redis, shared by all callers: the commands of a loop tick are sent together.

redis-py's client resends commands unasked, which can double an append, and costs a round trip for each.
A link never resends: when it breaks, whoever was waiting gets `Unavailable`.
"""

import asyncio
import logging
from collections import deque

from redis.exceptions import RedisError

from napoleon.runtime.tasks import report

from .endpoint import Address, Endpoint, pack_command
from .errors import Unavailable
from .pipe import Command, OnRefusal, Pipe, Recipient, Reply, Waiting

log = logging.getLogger(__name__)

CONNECT_SECONDS = 2
_RECONNECT_SECONDS = 0.2
_CHECK_SECONDS = 0.5
_SILENT_CHECKS = 6


class Link:
    def __init__(self, endpoint: Endpoint, address: Address) -> None:
        self._endpoint = endpoint
        self._address = address
        self._loop = asyncio.get_running_loop()
        self._unsent: list[bytes] = []
        self._waiting: Waiting = deque()
        self._pipe: Pipe | None = None
        self._unwanted = False
        self._outage: str | None = None
        """Why Redis is out of reach. Meanwhile calls fail at once, so that no queue of timeouts builds up."""

    @property
    def in_trouble(self) -> bool:
        return self._outage is not None

    def send(self, command: Command, on_refusal: OnRefusal | None = None) -> Reply:
        """Queues a command. A refusal goes to `on_refusal` to settle, or else is the reply's value."""
        reply = self._loop.create_future()
        self.submit(command, reply, on_refusal)
        return reply

    def submit(self, command: Command, recipient: Recipient, on_refusal: OnRefusal | None) -> None:
        """As `send`, for a caller that brings its own recipient."""
        if self._outage:
            recipient.set_exception(Unavailable(self._outage))
            return
        if not self._unsent:
            self._loop.call_soon(self._flush)
        self._unsent.append(pack_command(command))
        self._waiting.append((recipient, command, on_refusal))

    def connect_afresh(self) -> None:
        """Gives up the present connection at the next check, in case its name now leads elsewhere."""
        self._unwanted = True

    async def run(self) -> None:
        """Keeps the link up until cancelled."""
        try:
            while True:
                await self._connect_and_serve()
                if self._outage:
                    await asyncio.sleep(_RECONNECT_SECONDS)
        finally:
            self._outage = "the connection was closed"
            self._fail_waiting(self._outage)

    async def _connect_and_serve(self) -> None:
        connection = self._endpoint.connection(self._address)
        label = self._endpoint.label(self._address)
        connected = False
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                await connection.connect()  # type: ignore[no-untyped-call]
                # A server that is still loading its data accepts connections, but refuses this.
                await connection.send_command("PING")
                await connection.read_response()
            if self._outage:
                log.info("Redis is back", extra={"redis": label})
            connected, self._outage, self._unwanted = True, None, False
            await self._serve(Pipe(connection, self._waiting))
        except Exception as error:
            if not isinstance(error, RedisError | OSError):
                report(error)
            cause = self._endpoint.explain(error)
            # A connection that was merely cut gets one try at once before this counts as an outage.
            if not connected or isinstance(error, TimeoutError):
                if not self._outage:
                    log.warning("Redis is out of reach", extra={"redis": label, "cause": cause})
                self._outage = cause
            self._fail_waiting(cause)
        finally:
            await connection.disconnect(nowait=True)

    def _fail_waiting(self, cause: str) -> None:
        self._unsent.clear()
        while self._waiting:
            reply, _, _ = self._waiting.popleft()
            if not reply.done():
                reply.set_exception(Unavailable(cause))

    def _flush(self) -> None:
        if self._pipe and self._unsent:
            self._pipe.write(b"".join(self._unsent))
            self._unsent.clear()

    async def _serve(self, pipe: Pipe) -> None:
        """Raises the reason why the connection is of no more use."""
        self._pipe = pipe
        try:
            self._flush()
            silent = 0
            while silent < _SILENT_CHECKS:
                await asyncio.wait([pipe.broken], timeout=_CHECK_SECONDS)
                if pipe.broken.done():
                    raise pipe.broken.result()
                if self._unwanted:
                    raise ConnectionResetError("Redis has become a replica")
                silent = silent + 1 if self._waiting and not pipe.heard else 0
                pipe.heard = False
                if not self._waiting:
                    # An idle link notices an outage too, or requests would wait for each shard in turn.
                    self.send(("PING",)).cancel()
            raise TimeoutError("Redis stopped answering")
        finally:
            self._pipe = None
            pipe.abort()
