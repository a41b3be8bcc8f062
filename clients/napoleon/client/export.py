"""Saves a player's data to a file as it arrives."""

import asyncio
import os
import tempfile
from pathlib import Path
from typing import IO

import aiohttp

from .connection import NETWORK_ERRORS, Connection
from .errors import Unavailable, error_from
from .retry import back_off, delay_after, within
from .routes import problem_in

# A long history takes long, so only silence is limited.
_TIMEOUT = aiohttp.ClientTimeout(connect=10, sock_read=120)


async def save_export(connection: Connection, path: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    descriptor, partial = tempfile.mkstemp(prefix=".napoleon-", suffix=".partial", dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            async with await _begin(connection) as response:
                await _copy(response, file)
        os.replace(partial, path)
    except BaseException:
        os.unlink(partial)
        raise


async def _begin(connection: Connection) -> aiohttp.ClientResponse:
    delays = back_off()
    async with within(connection.patience):
        while True:
            await connection.ready()
            headers = {"Authorization": f"Bearer {connection.token}"} if connection.token else {}
            url = f"{connection.server}/v1/me/export"
            try:
                response = await connection.session.get(url, headers=headers, timeout=_TIMEOUT)
                if response.status == 200:
                    return response
                problem = problem_in(await response.read(), response.status)
            except NETWORK_ERRORS:
                await asyncio.sleep(next(delays))
                continue
            if (delay := delay_after(problem, delays)) is None:
                raise error_from(problem)
            await asyncio.sleep(delay)


async def _copy(response: aiohttp.ClientResponse, file: IO[bytes]) -> None:
    try:
        async for piece in response.content.iter_any():
            file.write(piece)
    except aiohttp.ClientError:
        raise Unavailable("the download was cut short; try again") from None
