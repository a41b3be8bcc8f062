"""Nodes inside the test's own process, on a clock that the test can move."""

import io
import json
import time
import zipfile
from contextlib import AsyncExitStack
from copy import deepcopy
from datetime import UTC, datetime
from pathlib import Path

import aiohttp

import napoleon.cli
from napoleon.hosting.listen import addresses_of, listen, url_of
from napoleon.hosting.wiring import running_node
from napoleon.server.settings import Settings
from tests.support.schemas import check_frame, check_response
from tests.support.wire import Wire

WEB_DIR = Path(napoleon.cli.__file__).parents[1] / "web"


class MovableClock:
    """Runs from noon on 15 January 2030, far from any midnight, until `set` stops it."""

    def __init__(self):
        self._at = int(datetime(2030, 1, 15, 12, tzinfo=UTC).timestamp() * 1000)
        self._running_since = time.monotonic()

    def __call__(self):
        running = self._running_since is not None
        return self._at + (int((time.monotonic() - self._running_since) * 1000) if running else 0)

    def set(self, moment):
        """Stops the clock at an ISO time with an offset, or at Unix milliseconds."""
        self._at = (
            int(datetime.fromisoformat(moment).timestamp() * 1000) if isinstance(moment, str) else moment
        )
        self._running_since = None

    def advance(self, seconds=0, *, minutes=0, hours=0):
        self._at += round((seconds + 60 * minutes + 3600 * hours) * 1000)


class Connector(aiohttp.TCPConnector):
    """Keeps hold of its transports, so that a test can stall or cut a websocket."""

    def __init__(self):
        super().__init__(limit=0)
        self._by_address = {}

    async def connect(self, *arguments, **options):
        connection = await super().connect(*arguments, **options)
        self._by_address[connection.transport.get_extra_info("sockname")] = connection.transport
        return connection

    def transport_of(self, socket):
        return self._by_address[socket.get_extra_info("sockname")]


async def read_body(response):
    if response.content_type == "application/zip":
        zipped = zipfile.ZipFile(io.BytesIO(await response.read()))
        files = {name: zipped.read(name).decode() for name in zipped.namelist()}
        return {name: json.loads(text) if name.endswith(".json") else text for name, text in files.items()}
    return await (response.json() if response.content_type == "application/json" else response.text())


class Remote:
    """Sockets and HTTP requests to a server at `url`."""

    def __init__(self, url):
        self.url = url
        self.http = aiohttp.ClientSession(connector=Connector())
        self._wires = []
        self._responses = []

    async def connect(self, binary=True, **options):
        self._wires.append(wire := await Wire.open(self.http, self.url, binary, **options))
        return wire

    async def player(self, binary=True, **hello):
        return await (await self.connect(binary)).hello(**hello)

    async def get(self, path, viewer=None, status=200):
        return await self._fetch("GET", path, None, viewer, status)

    async def post(self, path, data, viewer=None, status=200):
        return await self._fetch("POST", path, data, viewer, status)

    async def _fetch(self, method, path, data, viewer, status):
        headers = {"Authorization": f"Bearer {viewer.token}"} if viewer else {}
        async with self.http.request(method, self.url + path, data=data, headers=headers) as response:
            body = await read_body(response)
            assert status in (None, response.status), (response.status, body)
            self._responses.append(
                (response.url.raw_path, response.status, response.content_type, deepcopy(body))
            )
            return body

    async def close(self):
        for wire in self._wires:
            await wire.close()
        await self.http.close()

    def check_against_schemas(self):
        """Every frame and response so far must be as the published documents describe it."""
        for response in self._responses:
            check_response(*response)
        for wire in self._wires:
            for message in wire.messages:
                request_type = wire.request_types.get(message.get("id"))
                if request_type or message["type"] != "ok":
                    check_frame(message, request_type)

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.close()


class LocalNode(Remote):
    """Unless the settings say otherwise: no rate limits or holds, and dailies drawn only when asked for."""

    def __init__(self, redis_url, clock, **settings):
        defaults = {
            "port": 0,
            "rate_limits": False,
            "prepare_dailies": False,
            "holds": False,
            "web_dir": WEB_DIR,
        }
        self.settings = Settings(**defaults | settings)
        self._listeners = listen(self.settings.host, self.settings.port)
        super().__init__(url_of(*addresses_of(self._listeners)[0]))
        self.port = self._listeners[0].getsockname()[1]
        self.redis_url = redis_url
        self.clock = clock
        self._running = AsyncExitStack()

    async def start(self):
        node = running_node(self.settings, self.redis_url, self._listeners, self.clock)
        self.node = await self._running.enter_async_context(node)
        self.service = self.node.service
        return self

    async def tick(self):
        """Does at once what the background work would do by the clock's present time."""
        await self.service.delivery.sweep()
        for timers in self.service.timers:
            await timers.fire_due()
        await self.service.delivery.sweep()
        await self.service.delivery.drained()

    async def stop(self):
        await self._running.aclose()
        for listener in self._listeners:
            listener.close()
        await self.close()
