"""The HTTP routes, retried as the socket's requests are."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar
from urllib.parse import quote, urlencode

import aiohttp
import msgspec
from yarl import URL

from napoleon.protocol.messages import Problem
from napoleon.rules.records_text import MAX_RECORD_BYTES

from .connection import NETWORK_ERRORS, Connection
from .errors import ServerFault
from .retry import back_off, wait_or_raise, within

T = TypeVar("T")

_PROXY_CODES = {429: "rate_limited", 502: "unavailable", 503: "unavailable", 504: "unavailable"}


async def retried(
    connection: Connection,
    path: str,
    read: Callable[[aiohttp.ClientResponse], Awaitable[T]],
    upload: bytes | None = None,
    timeout: aiohttp.ClientTimeout | None = None,
) -> T:
    """What `read` makes of the first answer with status 200. `path` is encoded already."""
    delays, session = back_off(), connection.session
    async with within(connection.patience):
        while True:
            await connection.ready()
            url = URL(f"{URL(connection.server)}/v1/{path}", encoded=True)
            headers = {"Authorization": f"Bearer {connection.token}"} if connection.token else {}
            method = "GET" if upload is None else "POST"
            try:
                response = await session.request(
                    method, url, data=upload, headers=headers, timeout=timeout or session.timeout
                )
                if response.status == 200:
                    return await read(response)
                problem = _problem_in(await response.read(), response.status)
            except NETWORK_ERRORS:
                await asyncio.sleep(next(delays))
            else:
                await wait_or_raise(problem, delays)


async def fetch(
    connection: Connection, *segments: str, upload: bytes | None = None, **query: str | int | bool | None
) -> bytes:
    path = "/".join(quote(segment, safe="", errors="replace") for segment in segments)
    fields = urlencode({name: str(value).lower() for name, value in query.items() if value is not None})
    return await retried(connection, f"{path}?{fields}", aiohttp.ClientResponse.read, upload)


async def fetch_json(
    connection: Connection, model: type[T], *segments: str, **query: str | int | bool | None
) -> T:
    return _decoded(await fetch(connection, *segments, upload=None, **query), model)


async def upload_record(connection: Connection, model: type[T], record: bytes | str, *segments: str) -> T:
    data = record.encode(errors="replace") if isinstance(record, str) else record
    # One byte too many is enough to be refused, and the server reads no more.
    return _decoded(await fetch(connection, *segments, upload=data[: MAX_RECORD_BYTES + 1]), model)


def _decoded(body: bytes, model: type[T]) -> T:
    try:
        return msgspec.json.decode(body, type=model)
    except (ValueError, msgspec.DecodeError) as error:
        raise ServerFault(f"the server's answer cannot be read: {error}") from None


def _problem_in(body: bytes, status: int) -> Problem:
    try:
        return msgspec.json.decode(body, type=Problem)
    except (ValueError, msgspec.DecodeError):
        code = "not_found" if status == 404 else _PROXY_CODES.get(status, "internal")
        return Problem(code, f"the server answered HTTP {status}")
