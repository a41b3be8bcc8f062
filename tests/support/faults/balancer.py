"""A balancer that sends each socket to any node, and keeps every frame as the server sent it.

The SDK drops repeats and repairs gaps, so the checker judges the server by these frames.
"""

import asyncio
import contextlib
from dataclasses import dataclass

import aiohttp
import msgpack
from aiohttp import web

from tests.support.redis_servers import free_port


@dataclass(eq=False)
class Socket:
    node_url: str
    transport: asyncio.Transport
    losing_replies: bool = False
    """The server's frames are recorded, but no longer reach the client."""


class Balancer:
    def __init__(self, node_urls, rng):
        self.conversations = []
        """For each socket, its messages in both directions. Only requests have `sent` set."""
        self.sockets = []
        self._node_urls = node_urls
        self._rng = rng

    async def __aenter__(self):
        app = web.Application()
        app.router.add_get("/v1/ws", self._serve)
        self._http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        port = free_port()
        await web.TCPSite(self._runner, "127.0.0.1", port).start()
        self.url = f"http://127.0.0.1:{port}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()
        await self._http.close()

    async def _serve(self, request):
        for url in self._rng.sample(self._node_urls, len(self._node_urls)):
            try:
                node = await self._http.ws_connect(f"{url}{request.rel_url}", max_msg_size=0)
            except aiohttp.ClientError:
                continue
            async with node:
                return await self._relay(request, node, url)
        raise web.HTTPServiceUnavailable

    async def _relay(self, request, node, url):
        client = web.WebSocketResponse(compress=False)
        if request.transport is None:
            return web.Response(status=503)
        socket, messages = Socket(url, request.transport), []

        async def forward(source, target, sent):
            with contextlib.suppress(ConnectionError):
                async for frame in source:
                    if frame.type is not aiohttp.WSMsgType.BINARY:
                        break
                    message = msgpack.unpackb(frame.data)
                    messages.append(message | {"sent": True} if sent else message)
                    if sent or not socket.losing_replies:
                        await target.send_bytes(frame.data)

        await client.prepare(request)
        self.conversations.append(messages)
        self.sockets.append(socket)
        ways = [asyncio.create_task(forward(*way)) for way in ((client, node, True), (node, client, False))]
        try:
            await asyncio.wait(ways, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self.sockets.remove(socket)
            socket.transport.abort()
            for way in ways:
                way.cancel()
        return client
