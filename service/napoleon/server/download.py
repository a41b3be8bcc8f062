"""Sends a file while it is being made."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing

from aiohttp import web

from napoleon.runtime.errors import Refusal
from napoleon.runtime.tasks import report

from .app import add_headers

_BUFFER_BYTES = 1 << 15
_STALL_SECONDS = 60


async def send_file(
    request: web.Request, name: str, media: str, pieces: AsyncGenerator[bytes, None]
) -> web.StreamResponse:
    """An early failure is an ordinary error. A later one cuts the connection, so no part passes for whole."""
    headers = {"Content-Type": media, "Content-Disposition": f'attachment; filename="{name}"'}
    response, buffer = web.StreamResponse(headers=headers), bytearray()
    add_headers(request, response)
    try:
        async with aclosing(pieces):
            async for piece in pieces:
                buffer += piece
                if len(buffer) >= _BUFFER_BYTES:
                    await response.prepare(request)
                    async with asyncio.timeout(_STALL_SECONDS):
                        await response.write(bytes(buffer))
                    buffer.clear()
                    await asyncio.sleep(0)  # A write that the socket takes at once lets no other work run.
        await response.prepare(request)
        async with asyncio.timeout(_STALL_SECONDS):
            await response.write_eof(bytes(buffer))
    except Exception as error:
        gone = isinstance(error, ConnectionError | TimeoutError)
        if not response.prepared:
            raise Refusal("unavailable", "the connection has closed") if gone else error from None
        if not gone:
            report(error)
        if request.transport:
            request.transport.abort()
    return response
