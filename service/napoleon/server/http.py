"""Reading the parts of an HTTP request that routes share, and answering in JSON."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from aiohttp import web

from napoleon.protocol.codec import encode_json
from napoleon.protocol.limits import DEFAULT_PAGE, MAX_PAGE
from napoleon.runtime.errors import Refusal

_MAX_OFFSET = 10**9
_CONNECTION_CHECK_SECONDS = 0.25
T = TypeVar("T")


def json_response(body: object, status: int = 200) -> web.Response:
    return web.Response(
        body=encode_json(body), status=status, content_type="application/json", charset="utf-8"
    )


def bearer_token(request: web.Request) -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    # Another scheme may be meant for a proxy in front.
    return token if scheme.lower() == "bearer" else None


def query_number(request: web.Request, name: str, default: int, least: int) -> int:
    text = request.query.get(name)
    if text is None:
        return default
    if not (text.isascii() and text.isdigit() and len(text) < 19 and int(text) >= least):
        raise Refusal("bad_request", f"`{name}` is a whole number, {least} or more")
    return int(text)


def query_flag(request: web.Request, name: str, default: bool = False) -> bool:
    text = request.query.get(name, str(default)).lower()
    if text not in ("true", "false", "1", "0"):
        raise Refusal("bad_request", f"`{name}` is true or false")
    return text in ("true", "1")


def query_page(request: web.Request) -> tuple[int, int]:
    """The offset and the limit."""
    offset, limit = query_number(request, "offset", 0, 0), query_number(request, "limit", DEFAULT_PAGE, 1)
    return min(offset, _MAX_OFFSET), min(limit, MAX_PAGE)


async def read_upload(request: web.Request, most: int, seconds: float) -> bytes:
    """The request's body. Reading stops once it is longer than `most`, so the caller can tell and refuse."""
    body = bytearray()
    try:
        async with asyncio.timeout(seconds):
            while len(body) <= most and (part := await request.content.read(most + 1 - len(body))):
                body += part
    except (TimeoutError, OSError, web.RequestPayloadError):
        raise Refusal("bad_request", "the upload did not arrive whole") from None
    return bytes(body)


async def while_connected(request: web.Request, work: Coroutine[Any, Any, T]) -> T:
    """Cancels long work if the client leaves. aiohttp can do that only for every handler at once."""
    task = asyncio.create_task(work)
    try:
        while request.transport:
            await asyncio.wait([task], timeout=_CONNECTION_CHECK_SECONDS)
            if task.done():
                return task.result()
        raise Refusal("unavailable", "the connection has closed")
    finally:
        task.cancel()
