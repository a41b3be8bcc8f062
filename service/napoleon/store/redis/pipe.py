"""One open connection to Redis: commands are written in batches, and replies are matched to them in order."""

import asyncio
import re
from collections import deque
from collections.abc import Callable
from typing import Any, Protocol, cast

import hiredis
from redis.asyncio.connection import DefaultParser
from redis.exceptions import RedisError

from .endpoint import NO_SENTINEL, Address, Command, Endpoint, pack_command

_CONNECT_SECONDS = 2
_INCOMPLETE = object()


class Recipient(Protocol):
    """Takes the reply to one command. A future is one; an append uses a lighter object of its own."""

    def done(self) -> bool: ...

    def set_result(self, value: Any, /) -> None: ...

    def set_exception(self, error: Exception, /) -> None: ...


Reply = asyncio.Future[Any]
OnRefusal = Callable[[Recipient, Command, RedisError], None]
Waiting = deque[tuple[Recipient, Command, OnRefusal | None]]


def _unexpected(value: Any) -> None:
    raise ConnectionResetError(f"Redis sent an unasked reply: {value}")


class Pipe(asyncio.Protocol):
    _transport: asyncio.Transport

    def __init__(self) -> None:
        self.broken: asyncio.Future[Exception] = asyncio.get_running_loop().create_future()
        """Resolves to the reason once the connection is lost."""
        self.heard = False
        """Set whenever data arrives, for a caller that watches for silence."""
        self.server = ""
        """Names the Redis process at the other end."""
        self.waiting: Waiting = deque()
        self.on_push: Callable[[Any], None] = _unexpected
        """Takes whatever arrives while no command is waiting."""
        self._parser = hiredis.Reader(replyError=DefaultParser.parse_error, notEnoughData=_INCOMPLETE)

    def write(self, commands: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(commands)

    def abort(self) -> None:
        self._transport.abort()

    async def ask(self, command: Command) -> Any:
        reply = asyncio.get_running_loop().create_future()
        self.waiting.append((reply, command, None))
        self.write(pack_command(command))
        await asyncio.wait([reply, self.broken], return_when=asyncio.FIRST_COMPLETED)
        value = (reply if reply.done() else self.broken).result()
        if isinstance(value, Exception):
            raise value
        return value

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self.heard = True
        parser, waiting = self._parser, self.waiting
        parser.feed(data)
        try:
            while (value := parser.gets()) is not _INCOMPLETE:
                if not waiting:
                    self.on_push(value)
                    continue
                reply, command, on_refusal = waiting.popleft()
                if reply.done():
                    continue
                if on_refusal and isinstance(value, RedisError):
                    on_refusal(reply, command, value)
                else:
                    reply.set_result(value)
        except (hiredis.ProtocolError, ConnectionResetError) as error:
            self.connection_lost(ConnectionResetError(str(error)))
            self.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        if not self.broken.done():
            self.broken.set_result(exc or ConnectionResetError("the connection was lost"))


async def open_pipe(endpoint: Endpoint, address: Address) -> Pipe:
    """Connects and logs in. Without an address, to the first of the URL's hosts that answers."""
    candidates = [address] if address else list(endpoint.seeds)
    while True:
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                return await _log_in(endpoint, await endpoint.connect(candidates.pop(0), Pipe))
        except (RedisError, OSError):
            if not candidates:
                raise


async def _log_in(endpoint: Endpoint, pipe: Pipe) -> Pipe:
    try:
        # A server that is still loading its data accepts connections, but refuses the PING.
        for command in (*endpoint.login(), ("PING",)):
            try:
                await pipe.ask(command)
            except RedisError as error:
                if command[0] == "SELECT" and str(error).startswith("unknown command"):
                    raise RedisError(NO_SENTINEL) from None
                # Redis refuses a PING when it cannot save, but still serves reads.
                if not str(error).startswith("MISCONF"):
                    raise
        run_id = re.search(rb"run_id:(\w+)", await pipe.ask(("INFO", "server")))
        pipe.server = run_id[1].decode() if run_id else "unnamed"
    except BaseException:
        pipe.abort()
        raise
    return pipe
