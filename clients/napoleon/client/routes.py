"""The HTTP routes, with the same patience as the socket."""

import asyncio
from urllib.parse import quote, urlencode

import msgspec
from yarl import URL

from napoleon.protocol.codec import Message, decode_message

from .connection import NETWORK_ERRORS, Connection
from .errors import ServerFault, error_from
from .retry import back_off, delay_after, within

_PROXY_CODES = {429: "rate_limited", 502: "unavailable", 503: "unavailable", 504: "unavailable"}


async def fetch(connection: Connection, *segments: str, **query: int | bool | None) -> bytes:
    path = "/".join(quote(segment, safe="", errors="replace") for segment in segments)
    fields = urlencode({name: str(value).lower() for name, value in query.items() if value is not None})
    delays = back_off()
    async with within(connection.patience):
        while True:
            await connection.ready()
            url = URL(f"{URL(connection.server)}/v1/{path}?{fields}", encoded=True)
            headers = {"Authorization": f"Bearer {connection.token}"} if connection.token else {}
            try:
                async with connection.session.get(url, headers=headers) as response:
                    body = await response.read()
            except NETWORK_ERRORS:
                await asyncio.sleep(next(delays))
                continue
            if response.status == 200:
                return body
            error = _error_in(body, response.status)
            if (delay := delay_after(error, delays)) is None:
                raise error_from(error)
            await asyncio.sleep(delay)


async def fetch_json(connection: Connection, *segments: str, **query: int | bool | None) -> Message:
    body = await fetch(connection, *segments, **query)
    try:
        return decode_message(body.decode())
    except (ValueError, msgspec.DecodeError):
        raise ServerFault("the server's answer is not JSON") from None


def _error_in(body: bytes, status: int) -> Message:
    try:
        error = decode_message(body.decode())
    except (ValueError, msgspec.DecodeError):
        error = {}
    code = "not_found" if status == 404 else _PROXY_CODES.get(status, "internal")
    return {"code": code, "message": f"the server answered HTTP {status}", **error}
