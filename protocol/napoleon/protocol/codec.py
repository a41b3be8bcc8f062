"""Frames to messages and back: MessagePack for bytes, JSON for text."""

import json
from functools import reduce
from operator import or_
from typing import Any

import msgpack
import msgspec

from .messages import Request, RequestId
from .registry import REPLIES

Message = dict[str, Any]
AnyRequest: Any = reduce(or_, REPLIES)

encode_binary = msgspec.msgpack.Encoder().encode
encode_json = msgspec.json.Encoder().encode

_binary_request = msgspec.msgpack.Decoder(AnyRequest).decode
_json_request = msgspec.json.Decoder(AnyRequest).decode
_KEEP = "surrogateescape"
_UNREADABLE = (msgspec.DecodeError, ValueError, RecursionError, OverflowError)


class BadRequest(Exception):
    """A frame that is no request, with its `id` if that much could be read."""

    def __init__(self, message: str, request_id: int | None) -> None:
        super().__init__(message)
        self.id = request_id


def decode_request(frame: bytes | str) -> Request:
    """Reads and validates a client's frame, in one pass if it is well-formed."""
    try:
        request: Request = _json_request(frame) if isinstance(frame, str) else _binary_request(frame)
    except _UNREADABLE:
        return _decode_with_care(frame)
    return request


def _decode_with_care(frame: bytes | str) -> Request:
    """Finds the `id` of a faulty request, and takes whole floats, as JavaScript sends large numbers."""
    try:
        fields = json.loads(frame) if isinstance(frame, str) else msgpack.unpackb(frame, unicode_errors=_KEEP)
    except (*_UNREADABLE, msgpack.UnpackException):
        encoding = "JSON" if isinstance(frame, str) else "MessagePack"
        raise BadRequest(f"the frame does not hold one {encoding} map", None) from None
    if not isinstance(fields, dict):
        raise BadRequest("a request is a map", None)
    fields = {name: _whole(value) for name, value in fields.items() if isinstance(name, str)}
    request_id = None
    try:
        request_id = msgspec.convert(fields.get("id"), RequestId | None)
        encode_binary([part for field in fields.items() for part in field if isinstance(part, str)])
        request: Request = msgspec.convert(fields, AnyRequest)
    except UnicodeError:
        raise BadRequest("a string holds half a character, or is not UTF-8", request_id) from None
    except _UNREADABLE as error:
        reason = str(error).replace("$.", "")[:200] if request_id is not None else "`id` must be an integer"
        unknown = "unknown request type: " if reason.endswith("at `type`") else ""
        raise BadRequest(unknown + reason, request_id) from None
    return request


def _whole(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def decode_message(frame: bytes | str) -> Message:
    """Reads any frame as a plain map, as a client does. Raises `ValueError` if it is none."""
    message = msgspec.json.decode(frame) if isinstance(frame, str) else msgpack.unpackb(frame)
    if not isinstance(message, dict):
        raise ValueError("a frame holds one map")
    return message
