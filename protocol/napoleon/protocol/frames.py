"""Whole websocket frames, so that a push is encoded once however many receive it."""

import struct
from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

from .codec import encode_binary, encode_json

_BINARY, _TEXT = 0x82, 0x81
PING_FRAME = b"\x89\x00"
_short, _medium, _long = struct.Struct("!BB").pack, struct.Struct("!BBH").pack, struct.Struct("!BBQ").pack


def frame(message: Struct, binary: bool) -> bytes:
    """A final, unmasked frame, as a server sends it (RFC 6455, section 5.2)."""
    opcode, payload = (_BINARY, encode_binary(message)) if binary else (_TEXT, encode_json(message))
    size = len(payload)
    if size < 126:
        return _short(opcode, size) + payload
    if size < 65536:
        return _medium(opcode, 126, size) + payload
    return _long(opcode, 127, size) + payload


class Push(dict[bool, bytes]):
    """A message for many: `push[binary]` is its frame in that encoding, made on first use."""

    __slots__ = ("message",)

    def __init__(self, message: Struct) -> None:
        self.message = message

    def __missing__(self, binary: bool) -> bytes:
        encoded = self[binary] = frame(self.message, binary)
        return encoded


class Batch(Push):
    """Several messages for many, whose frames cost each receiver one write."""

    __slots__ = ("_messages",)

    def __init__(self, messages: Sequence[Struct]) -> None:
        self._messages = messages

    def __missing__(self, binary: bool) -> bytes:
        encoded = self[binary] = b"".join(frame(message, binary) for message in self._messages)
        return encoded


class Receiver(Protocol):
    def push(self, push: Push) -> None:
        """Sends without waiting and without raising."""


def pong_frame(payload: bytes) -> bytes:
    return _short(0x8A, len(payload)) + payload
