"""Stands for a hosted Redis: a proxy that hides its shards, and takes only so many arguments a command."""

import asyncio
from contextlib import asynccontextmanager, suppress

import hiredis

from tests.support.redis_servers import SLOTS, RedisServer, free_port
from tests.support.waiting import eventually

MOST_ARGUMENTS = 3999


@asynccontextmanager
async def hosted_redis(folder):
    """Gives the proxy's URL, and the server behind it: a cluster of one, so slots are really enforced."""

    async def requests(reader, writer):
        parser = hiredis.Reader()
        while data := await reader.read(65536):
            parser.feed(data)
            while command := parser.gets():
                allowed = command if len(command) <= MOST_ARGUMENTS else ["TOO-MANY-ARGUMENTS"]
                writer.write(hiredis.pack_command(tuple(allowed)))
        writer.close()

    async def replies(reader, writer):
        while data := await reader.read(65536):
            writer.write(data.replace(b"cluster_enabled:1", b"cluster_enabled:0"))
        writer.close()

    async def link(client_reader, client_writer):
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        with suppress(OSError, asyncio.CancelledError):
            await asyncio.gather(requests(client_reader, writer), replies(reader, client_writer))

    with RedisServer(folder, cluster_enabled="yes", cluster_port=free_port()) as server:
        server.cluster("ADDSLOTSRANGE", 0, SLOTS - 1)
        await eventually(lambda: b"cluster_state:ok" in server.cluster("INFO"))
        proxy = await asyncio.start_server(link, "127.0.0.1", 0)
        try:
            yield f"redis://127.0.0.1:{proxy.sockets[0].getsockname()[1]}", server
        finally:
            proxy.close()
