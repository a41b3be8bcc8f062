"""Frames to messages and back: MessagePack for bytes, JSON for text."""

from typing import Any

import msgpack
import msgspec

from .errors import Refusal
from .requests import AnyRequest, Request, RequestId

Message = dict[str, Any]

encode_binary = msgspec.msgpack.Encoder().encode
encode_json = msgspec.json.Encoder().encode

_binary_request = msgspec.msgpack.Decoder(AnyRequest).decode
_json_request = msgspec.json.Decoder(AnyRequest).decode
_UNREADABLE = (msgspec.DecodeError, ValueError, RecursionError, OverflowError)


class _Identified(msgspec.Struct):
    id: RequestId


class BadRequest(Refusal):
    """A frame that is no request, with its `id` if that much could be read."""

    def __init__(self, message: str, request_id: int | None) -> None:
        super().__init__("bad_request", message)
        self.request_id = request_id


def decode_request(frame: bytes | str) -> Request:
    """Reads and validates a client's frame in one pass."""
    try:
        request: Request = _json_request(frame) if isinstance(frame, str) else _binary_request(frame)
    except msgspec.ValidationError as error:
        reason = str(error).replace("$.", "")
        if reason.endswith("at `type`"):
            reason = f"unknown request type: {reason}"
        raise BadRequest(reason[:200], _request_id(frame)) from None
    except _UNREADABLE:
        encoding = "JSON" if isinstance(frame, str) else "MessagePack"
        raise BadRequest(f"the frame does not hold one {encoding} map", None) from None
    return request


def _request_id(frame: bytes | str) -> int | None:
    try:
        if isinstance(frame, str):
            return msgspec.json.decode(frame, type=_Identified).id
        return msgspec.msgpack.decode(frame, type=_Identified).id
    except _UNREADABLE:
        return None


def decode_message(frame: bytes | str) -> Message:
    """Reads any frame as a plain map, as a client does. Raises `ValueError` if it is none."""
    message = msgspec.json.decode(frame) if isinstance(frame, str) else msgpack.unpackb(frame)
    if not isinstance(message, dict):
        raise ValueError("a frame holds one map")
    return message
