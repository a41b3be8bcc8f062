"""The SDK and the commands behind a web server that keeps the site under a path."""

import asyncio
from contextlib import asynccontextmanager

import pytest
import typer
from aiohttp import web
from aiohttp.test_utils import TestServer

from napoleon import client as sdk
from napoleon.cli.arguments import read_link
from napoleon.cli.player.running import run
from napoleon.client import connect
from tests.support.games import KLEINE, OPENING


@asynccontextmanager
async def under_a_path(node, *, websockets=True, busy=""):
    """Passes `/solitaire/…` on. A route that ends in `busy` is always refused for now."""

    async def relay(source, target):
        async for frame in source:
            await target.send_bytes(frame.data)
        await target.close()

    async def forward(request):
        url = node.url + request.raw_path.removeprefix("/solitaire")
        if busy and request.path.endswith(busy):
            return web.json_response({"code": "rate_limited", "message": "", "retry_after": 0.01}, status=429)
        if websockets and "Upgrade" in request.headers:
            await (outer := web.WebSocketResponse()).prepare(request)
            async with node.http.ws_connect(url) as inner:
                await asyncio.gather(relay(outer, inner), relay(inner, outer))
            return outer
        async with node.http.get(url) as response:
            return web.Response(body=await response.read(), status=response.status)

    app = web.Application()
    app.router.add_get("/solitaire/{rest:.*}", forward)
    async with TestServer(app) as server:
        yield str(server.make_url("/solitaire/"))


async def test_sockets_routes_and_links_keep_the_path(node):
    async with under_a_path(node) as url, connect(url) as client:
        game = await client.new(KLEINE, 12196)
        await game.move(OPENING[0])
        assert OPENING[0] in await client.record(game.id)
        assert "/v1/info" in (await client.schema("openapi"))["paths"]
        race = await client.new_race(KLEINE, 12196)
        assert race.url == f"{url}race/{race.id}"
        assert read_link(race.url, None) == (client.server, race.id)


async def test_a_proxy_that_blocks_websockets_is_named(node, capsys):
    async def enter(url):
        async with connect(url):
            pass

    async with under_a_path(node, websockets=False) as url:
        with pytest.raises(sdk.WebSocketsBlocked):
            await enter(url)
        with pytest.raises(typer.Exit):
            await asyncio.to_thread(run, enter(url))
        said = capsys.readouterr().err
        assert "blocks websockets" in said and "napoleon serve" not in said
        with pytest.raises(sdk.Unreachable, match="did not open a Napoleon socket"):
            await enter(url.replace("solitaire", "elsewhere"))


async def test_analysis_gives_up_on_a_solver_that_stays_busy(node, monkeypatch):
    monkeypatch.setattr("napoleon.client.calls.watching._ANALYSIS_PATIENCE", 0.05)
    async with under_a_path(node, busy="analysis") as url, connect(url) as client:
        with pytest.raises(sdk.Unavailable):
            await client.analysis("any")
