"""Typed news that nodes pass to each other and that is no event."""

from collections.abc import Awaitable, Callable
from typing import Any, Self, TypeVar

import msgspec

from napoleon.store.redis.transient import Transient

S = TypeVar("S", bound="Signal")


class Signal(msgspec.Struct, frozen=True, tag=True):
    """Each subclass is a kind of signal. It travels as JSON, with the class's name as its `type`."""

    def encode(self) -> bytes:
        return msgspec.json.encode(self)

    @classmethod
    def decode(cls, signal: bytes) -> Self | None:
        """None for a signal of another kind."""
        try:
            return msgspec.json.decode(signal, type=cls)
        except msgspec.ValidationError:
            return None


class Signals:
    def __init__(self, transient: Transient) -> None:
        self._transient = transient
        self._handlers: list[tuple[type[Signal], Callable[[set[Any]], Awaitable[None]]]] = []
        self._read_up_to = b"0"

    async def send(self, stream: str, signal: Signal) -> None:
        """To those who listen to the stream now, on any node. It is a hint, and may be lost."""
        await self._transient.publish(stream, signal.encode())

    async def post(self, signal: Signal) -> None:
        """To every node that has a socket, within a second. The last 1,000 wait for a node that is behind."""
        await self._transient.post(signal.encode())

    def on_posted(self, kind: type[S], handle: Callable[[set[S]], Awaitable[None]]) -> None:
        """`handle` may be given a signal twice, or one that is old, so it should read how things stand."""
        self._handlers.append((kind, handle))

    async def handle_posted(self) -> None:
        if posted := await self._transient.posted_after(self._read_up_to):
            for kind, handle in self._handlers:
                if signals := set(filter(None, map(kind.decode, posted.values()))):
                    await handle(signals)
            self._read_up_to = next(reversed(posted))
