"""Saves a player's data to a file as it arrives."""

import os
import tempfile
from pathlib import Path
from typing import IO

import aiohttp

from .connection import Connection
from .errors import Unavailable
from .routes import retried

# A long history takes long, so only silence is limited.
_TIMEOUT = aiohttp.ClientTimeout(connect=10, sock_read=120)


async def save_export(connection: Connection, path: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    descriptor, partial = tempfile.mkstemp(prefix=".napoleon-", suffix=".partial", dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            async with await retried(connection, "me/export", _unread, timeout=_TIMEOUT) as response:
                await _copy(response, file)
        os.replace(partial, path)
    except BaseException:
        os.unlink(partial)
        raise


async def _unread(response: aiohttp.ClientResponse) -> aiohttp.ClientResponse:
    """The body is read later, so that the client's `patience` does not limit the download."""
    return response


async def _copy(response: aiohttp.ClientResponse, file: IO[bytes]) -> None:
    try:
        async for piece in response.content.iter_any():
            file.write(piece)
    except aiohttp.ClientError:
        raise Unavailable("the download was cut short; try again") from None
