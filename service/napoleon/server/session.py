"""One websocket: reading its frames, and closing it."""

import asyncio

from aiohttp import WSMsgType, web

from napoleon.protocol.frames import pong_frame

from .calls import Caller, Dispatcher
from .limits import Bucket

_BINARY, _TEXT = WSMsgType.BINARY, WSMsgType.TEXT
_CLOSE_SECONDS = 1
_MAX_QUEUED = 16
"""With this many requests waiting, the socket is not read, which pushes back on a flood."""


class Session(Caller):
    __slots__ = ("_socket",)

    def __init__(
        self,
        socket: web.WebSocketResponse,
        transport: asyncio.Transport,
        dispatcher: Dispatcher,
        address: str,
        bucket: Bucket | None,
    ) -> None:
        super().__init__(transport, dispatcher, address, bucket)
        self._socket = socket

    async def serve(self) -> None:
        receive, first = self._socket.receive, True
        while self.open:
            message = await receive()
            self.quiet_checks = 0
            kind = message.type
            if kind is _BINARY or kind is _TEXT:
                if first:
                    self.binary, first = kind is _BINARY, False
                if self.enqueue(message.data) >= _MAX_QUEUED:
                    await self.queue_answered()
            elif kind is WSMsgType.PING:
                self.send(pong_frame(message.data))
            elif kind is not WSMsgType.PONG:
                break
        # What was sent before the close still takes effect.
        await self.queue_answered()

    async def close(self, code: int, reason: str) -> None:
        self.flush()
        self.open = False
        self.cancel_detached()
        try:
            async with asyncio.timeout(_CLOSE_SECONDS):
                await self._socket.close(code=code, message=reason.encode())
        except TimeoutError:
            self.abort()
