"""One connection to one Redis, shared by all callers: the commands of a loop tick are sent together.

A link never resends, since that could double an append: when it breaks, whoever was waiting gets
`Unavailable`.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable

from redis.exceptions import RedisError

from napoleon.runtime.tasks import report

from .endpoint import Address, Command, Endpoint, pack_command
from .errors import Unavailable
from .pipe import OnRefusal, Pipe, Recipient, Reply, Waiting, open_pipe

log = logging.getLogger(__name__)

_RECONNECT_SECONDS = 0.2
_CHECK_SECONDS = 0.5
_SILENT_CHECKS = 6
_IDLE_CHECKS = 4


class Link:
    def __init__(self, endpoint: Endpoint, address: Address) -> None:
        self._endpoint = endpoint
        self._address = address
        self._loop = asyncio.get_running_loop()
        self._unsent: list[bytes] = []
        self._flush_due = False
        self._late: list[Callable[[], None]] = []
        self._waiting: Waiting = deque()
        self._pipe: Pipe | None = None
        self._reconnecting = False
        self.server: str | None = None
        """Names the Redis process that was last connected to."""
        self._outage: str | None = None
        """Why Redis is out of reach. Meanwhile calls fail at once, so that no queue of timeouts builds up."""

    @property
    def is_down(self) -> bool:
        return self._outage is not None

    @property
    def is_connected(self) -> bool:
        return self._pipe is not None

    def send(self, command: Command, on_refusal: OnRefusal | None = None) -> Reply:
        """Queues a command. A refusal goes to `on_refusal` to settle, or else is the reply's value."""
        reply = self._loop.create_future()
        self.submit(command, pack_command(command), reply, on_refusal)
        return reply

    def submit(
        self, command: Command, packed: bytes, recipient: Recipient, on_refusal: OnRefusal | None
    ) -> None:
        """As `send`, for a caller that has packed the command and brings its own recipient."""
        if self._outage:
            recipient.set_exception(Unavailable(self._outage))
            return
        if not self._flush_due:
            self._flush_soon()
        self._unsent.append(packed)
        self._waiting.append((recipient, command, on_refusal))

    def before_next_write(self, submit: Callable[[], None]) -> None:
        if not self._flush_due:
            self._flush_soon()
        self._late.append(submit)

    def reconnect(self) -> None:
        """Gives up the present connection at the next check, in case its name now leads elsewhere."""
        self._reconnecting = True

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
        label = self._endpoint.label(self._address)
        connected = False
        try:
            pipe = await open_pipe(self._endpoint, self._address)
            self.server = pipe.server
            if self._outage:
                log.info("Redis is back", extra={"redis": label})
            connected, self._outage, self._reconnecting = True, None, False
            await self._serve(pipe)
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

    def _fail_waiting(self, cause: str) -> None:
        self._unsent.clear()
        while self._waiting:
            reply, _, _ = self._waiting.popleft()
            if not reply.done():
                reply.set_exception(Unavailable(cause))

    def _flush_soon(self) -> None:
        self._flush_due = True
        self._loop.call_soon(self._flush)

    def _flush(self) -> None:
        try:
            while self._late:
                self._late.pop(0)()
        finally:
            self._flush_due = False
        if self._pipe and self._unsent:
            self._pipe.write(b"".join(self._unsent))
            self._unsent.clear()

    async def _serve(self, pipe: Pipe) -> None:
        """Raises the reason why the connection is of no more use."""
        self._pipe, pipe.waiting = pipe, self._waiting
        try:
            self._flush()
            silent = idle = 0
            while silent < _SILENT_CHECKS:
                await asyncio.wait([pipe.broken], timeout=_CHECK_SECONDS)
                if pipe.broken.done():
                    raise pipe.broken.result()
                if self._reconnecting:
                    raise ConnectionResetError("Redis is no longer the primary")
                silent = silent + 1 if self._waiting and not pipe.heard else 0
                idle = 0 if self._waiting or pipe.heard else idle + 1
                pipe.heard = False
                # A shard's link pings at every check, or requests would wait for each frozen shard in turn.
                if not self._waiting and (self._address or idle >= _IDLE_CHECKS):
                    self.send(("PING",)).cancel()
            raise TimeoutError("Redis stopped answering")
        finally:
            self._pipe = None
            pipe.abort()
