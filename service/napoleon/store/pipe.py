"""The traffic of one open connection: commands go out once a loop tick, and replies resolve in order."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any, Protocol

import hiredis
from redis.asyncio.connection import AbstractConnection, DefaultParser
from redis.exceptions import RedisError

from .endpoint import Argument

_INCOMPLETE = object()


class Recipient(Protocol):
    """Takes the reply to one command. A future is one; an append uses a lighter object of its own."""

    def done(self) -> bool: ...

    def set_result(self, value: Any, /) -> None: ...

    def set_exception(self, error: Exception, /) -> None: ...


Reply = asyncio.Future[Any]
Command = tuple[Argument, ...]
OnRefusal = Callable[[Recipient, Command, RedisError], None]
Waiting = deque[tuple[Recipient, Command, OnRefusal | None]]


class Pipe(asyncio.Protocol):
    """Takes over a connection that redis-py has opened and logged in.

    Reading through redis-py would wake a task for every batch and run several coroutines for every reply.
    """

    def __init__(self, connection: AbstractConnection, waiting: Waiting) -> None:
        self.broken: asyncio.Future[Exception] = asyncio.get_running_loop().create_future()
        self.heard = False
        self._waiting = waiting
        self._parser = hiredis.Reader(replyError=DefaultParser.parse_error, notEnoughData=_INCOMPLETE)
        if connection._writer is None or connection._writer.is_closing():
            raise ConnectionResetError("the connection was lost")
        self._transport = connection._writer.transport
        self._transport.set_protocol(self)

    def write(self, commands: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(commands)

    def abort(self) -> None:
        self._transport.abort()

    def data_received(self, data: bytes) -> None:
        self.heard = True
        parser, waiting = self._parser, self._waiting
        parser.feed(data)
        try:
            while (value := parser.gets()) is not _INCOMPLETE:
                if not waiting:
                    raise ConnectionResetError(f"Redis sent an unasked reply: {value}")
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
