"""A TCP proxy on loopback that cuts, delays or swallows what passes through it."""

import asyncio
import contextlib


class Proxy:
    """`async with Proxy(port) as proxy:` and connect to `proxy.url` or `proxy.port`."""

    def __init__(self, target_port):
        self.target_port = target_port
        self.delay = 0.0
        """Seconds added in each direction."""
        self.lose_requests = self.lose_replies = False
        self.lost = 0
        """How many bytes were swallowed."""
        self.refusing = False
        self._writers = set()
        self._links = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._link, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()
        for link in self._links:
            link.cancel()
        await asyncio.gather(*self._links, return_exceptions=True)

    def cut(self):
        """Breaks every connection. New ones pass whole again."""
        self.lose_requests = self.lose_replies = False
        for writer in self._writers:
            writer.transport.abort()

    def go_down(self):
        self.refusing = True
        self.cut()

    def come_back(self):
        self.refusing = False

    async def _link(self, client_reader, client_writer):
        self._links.add(asyncio.current_task())
        writers = {client_writer}
        try:
            with contextlib.suppress(OSError, asyncio.CancelledError):
                if not self.refusing:
                    server_reader, server_writer = await asyncio.open_connection(
                        "127.0.0.1", self.target_port
                    )
                    writers.add(server_writer)
                    self._writers |= writers
                    await asyncio.gather(
                        self._pump(client_reader, server_writer, lambda: self.lose_requests),
                        self._pump(server_reader, client_writer, lambda: self.lose_replies),
                    )
        finally:
            self._writers -= writers
            self._links.discard(asyncio.current_task())
            for writer in writers:
                writer.transport.abort()

    async def _pump(self, reader, writer, losing):
        loop, on_the_way = asyncio.get_running_loop(), asyncio.Queue()

        async def deliver():
            while (item := await on_the_way.get()) is not None:
                await asyncio.sleep(max(0, item[0] - loop.time()))
                if not writer.is_closing():
                    writer.write(item[1])
            writer.close()

        async def collect():
            with contextlib.suppress(OSError):
                while data := await reader.read(65536):
                    if losing():
                        self.lost += len(data)
                    else:
                        on_the_way.put_nowait((loop.time() + self.delay, data))
            on_the_way.put_nowait(None)

        await asyncio.gather(collect(), deliver())
