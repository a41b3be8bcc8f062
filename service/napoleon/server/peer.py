"""The sending side of websockets. Nothing here waits: a peer that cannot keep up is dropped."""

import asyncio
from collections import Counter

from msgspec import Struct

from napoleon.protocol.frames import Push, frame
from napoleon.protocol.limits import MAX_UNSENT_BYTES


class Outgoing:
    """Writes the replies of a loop tick back to back.

    A system call between one move and the next would empty the processor's caches each time.
    """

    def __init__(self) -> None:
        self.dropped: Counter[str] = Counter()
        self._loop = asyncio.get_running_loop()
        self._peers: list[Peer] = []

    def add(self, peer: "Peer") -> None:
        if not self._peers:
            self._loop.call_soon(self._flush)
        self._peers.append(peer)

    def _flush(self) -> None:
        peers, self._peers = self._peers, []
        for peer in peers:
            peer.flush()


class Peer:
    """Writes frames straight to the transport, because aiohttp's `send_bytes` waits for slow readers."""

    __slots__ = ("_allowed", "_outgoing", "_reply", "_transport", "binary", "open", "quiet_checks")

    def __init__(self, transport: asyncio.Transport, outgoing: Outgoing) -> None:
        self.binary = True
        self.open = True
        self.quiet_checks = 0
        self._transport = transport
        self._outgoing = outgoing
        self._allowed = MAX_UNSENT_BYTES
        self._reply = b""
        """Held until the end of the tick, or until anything else is to be sent."""

    @property
    def has_unsent(self) -> bool:
        return self.open and bool(self._reply or self._transport.get_write_buffer_size())

    def push(self, push: Push) -> None:
        self.send(push[self.binary])

    def send(self, data: bytes) -> None:
        if self._reply:
            self.flush()
        transport = self._transport
        if self.open and not transport.is_closing():
            if transport.get_write_buffer_size() > self._allowed:
                self.drop("slow")
            else:
                transport.write(data)

    def reply(self, message: Struct) -> None:
        if self._reply:
            self.flush()
        else:
            self._outgoing.add(self)
        self._reply = frame(message, self.binary)

    def flush(self) -> None:
        data, self._reply = self._reply, b""
        transport = self._transport
        if data and self.open and not transport.is_closing():
            unsent = transport.get_write_buffer_size()
            if unsent > self._allowed:
                self.drop("slow")
                return
            # A long history in one reply is no sign of a slow reader.
            allowed = MAX_UNSENT_BYTES + len(data)
            self._allowed = max(allowed, self._allowed) if unsent else allowed
            transport.write(data)

    def drop(self, reason: str) -> None:
        if self.open:
            self._outgoing.dropped[reason] += 1
        self.abort()

    def abort(self) -> None:
        """Unlike closing, this does not wait for the peer to read what is unsent."""
        self.open = False
        self._transport.abort()
