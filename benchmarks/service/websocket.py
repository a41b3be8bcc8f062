"""A websocket client with no task and no await for a message, since the load shares cores with the server."""

import asyncio
import socket
import struct
from collections import deque
from collections.abc import Callable
from typing import cast

from .failure import Failure

TEXT, BINARY, _PING, _PONG = 0x81, 0x82, 0x89, 0x8A
# A mask of zeros leaves the payload as it is.
_short, _medium = struct.Struct("!BB4x").pack, struct.Struct("!BBH4x").pack
_RESET_ON_CLOSE = struct.pack("ii", 1, 0)
_HANDSHAKE = (
    "GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


class Socket(asyncio.Protocol):
    """Messages wait for `receive` until `on_message` is replaced. Every fault goes to `fail`."""

    _transport: asyncio.Transport

    def __init__(self, path: str, fail: Callable[[Exception], None]) -> None:
        self.on_message: Callable[[bytes], None] = self._keep
        self.heartbeat: tuple[bytes, bytes] | None = None
        """A text that the server sends as a ping, and its answer."""
        self._path = path
        self._fail = fail
        self._unread = b""
        self._upgraded = False
        self._closed = False
        self._inbox: deque[bytes] = deque()
        self._arrival = asyncio.Event()

    def send(self, payload: bytes, opcode: int = BINARY) -> None:
        size = len(payload)
        head = _short(opcode, 0x80 | size) if size < 126 else _medium(opcode, 0x80 | 126, size)
        self._transport.write(head + payload)

    async def receive(self) -> bytes:
        while not self._inbox:
            self._arrival.clear()
            await self._arrival.wait()
        return self._inbox.popleft()

    async def upgraded(self) -> None:
        while not self._upgraded:
            await self._arrival.wait()

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            # A reset leaves no port in TIME_WAIT, and a run opens more sockets than there are ports.
            raw = self._transport.get_extra_info("socket")
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE)
            self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.write(_HANDSHAKE.format(path=self._path).encode())

    def connection_lost(self, exc: Exception | None) -> None:
        if not self._closed:
            self._closed = True
            self._fail(Failure(f"the server closed {self._path}: {exc or 'no reason given'}"))

    def data_received(self, data: bytes) -> None:
        if self._unread:
            data = self._unread + data
        try:
            self._unread = self._read_frames(data) if self._upgraded else self._read_handshake(data)
        except Exception as error:
            self._fail(error)

    def _read_handshake(self, data: bytes) -> bytes:
        head, complete, frames = data.partition(b"\r\n\r\n")
        if not complete:
            return data
        if not head.startswith(b"HTTP/1.1 101"):
            raise Failure(f"the server refused {self._path}: {data[:300]!r}")
        self._upgraded = True
        self._arrival.set()
        return self._read_frames(frames)

    def _read_frames(self, data: bytes) -> bytes:
        """Handles the whole frames, and gives what is left."""
        at, end = 0, len(data)
        while end - at >= 2:
            opcode, size, start = data[at], data[at + 1], at + 2
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > end:
                break
            at = start + size
            payload = data[start:at]
            if opcode == BINARY:
                self.on_message(payload)
            elif opcode == _PING:
                self.send(payload, _PONG)
            elif opcode != TEXT:
                raise Failure(f"the server sent the frame {opcode:#x}: {payload[:200]!r}")
            elif self.heartbeat and payload == self.heartbeat[0]:
                self.send(self.heartbeat[1], TEXT)
            else:
                self.on_message(payload)
        return data[at:]

    def _keep(self, message: bytes) -> None:
        self._inbox.append(message)
        self._arrival.set()
