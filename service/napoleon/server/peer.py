"""The sending side of one websocket. Nothing here waits: a peer that cannot keep up is dropped."""

import asyncio
from collections import Counter

from napoleon.protocol.codec import Message
from napoleon.protocol.frames import PING_FRAME, Push, frame
from napoleon.protocol.limits import MAX_UNSENT_BYTES


class Peer:
    """Writes frames straight to the transport, because aiohttp's `send_bytes` waits for slow readers."""

    __slots__ = ("_allowed", "_dropped", "_transport", "binary", "open", "quiet_checks")

    def __init__(self, transport: asyncio.Transport, dropped: Counter[str]) -> None:
        self.binary = True
        self.open = True
        self.quiet_checks = 0
        self._transport = transport
        self._dropped = dropped
        self._allowed = MAX_UNSENT_BYTES

    def push(self, push: Push) -> None:
        transport = self._transport
        if self.open and not transport.is_closing():
            if transport.get_write_buffer_size() > self._allowed:
                self.drop("slow")
            else:
                transport.write(push[self.binary])

    def reply(self, message: Message) -> None:
        transport = self._transport
        if self.open and not transport.is_closing():
            unsent = transport.get_write_buffer_size()
            if unsent > self._allowed:
                self.drop("slow")
                return
            data = frame(message, self.binary)
            # A long history in one reply is no sign of a slow reader.
            allowed = MAX_UNSENT_BYTES + len(data)
            self._allowed = max(allowed, self._allowed) if unsent else allowed
            transport.write(data)

    def send_control(self, data: bytes = PING_FRAME) -> None:
        if self.open and not self._transport.is_closing():
            if self._transport.get_write_buffer_size() > self._allowed:
                self.drop("slow")
            else:
                self._transport.write(data)

    def drop(self, reason: str) -> None:
        if self.open:
            self._dropped[reason] += 1
        self.abort()

    def abort(self) -> None:
        """Unlike closing, this does not wait for the peer to read what is unsent."""
        self.open = False
        self._transport.abort()
