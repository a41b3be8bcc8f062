"""The HTTP routes, retried as the socket's requests are."""

import asyncio
from typing import TypeVar
from urllib.parse import quote, urlencode

import msgspec
from yarl import URL

from napoleon.protocol.messages import Problem
from napoleon.rules.records_text import MAX_RECORD_BYTES

from .connection import NETWORK_ERRORS, Connection
from .errors import ServerFault, error_from
from .retry import back_off, delay_after, within

T = TypeVar("T")

_PROXY_CODES = {429: "rate_limited", 502: "unavailable", 503: "unavailable", 504: "unavailable"}


async def fetch(
    connection: Connection, *segments: str, upload: bytes | None = None, **query: str | int | bool | None
) -> bytes:
    path = "/".join(quote(segment, safe="", errors="replace") for segment in segments)
    fields = urlencode({name: str(value).lower() for name, value in query.items() if value is not None})
    delays = back_off()
    async with within(connection.patience):
        while True:
            await connection.ready()
            url = URL(f"{URL(connection.server)}/v1/{path}?{fields}", encoded=True)
            headers = {"Authorization": f"Bearer {connection.token}"} if connection.token else {}
            try:
                async with connection.session.request(
                    "GET" if upload is None else "POST", url, data=upload, headers=headers
                ) as response:
                    body = await response.read()
            except NETWORK_ERRORS:
                await asyncio.sleep(next(delays))
                continue
            if response.status == 200:
                return body
            problem = problem_in(body, response.status)
            if (delay := delay_after(problem, delays)) is None:
                raise error_from(problem)
            await asyncio.sleep(delay)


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


def problem_in(body: bytes, status: int) -> Problem:
    try:
        return msgspec.json.decode(body, type=Problem)
    except (ValueError, msgspec.DecodeError):
        code = "not_found" if status == 404 else _PROXY_CODES.get(status, "internal")
        return Problem(code, f"the server answered HTTP {status}")
