"""deploy/nginx.conf, run by a real nginx in front of two nodes."""

import asyncio
import socket
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest

from tests.support.games import OPENING
from tests.support.nginx import needs_nginx, run_nginx
from tests.support.redis_servers import free_port
from tests.support.waiting import eventually

ROOT = Path(__file__).parents[2]

pytestmark = needs_nginx


@pytest.fixture
async def nodes(start_node):
    return [await start_node(trusted_proxies=("127.0.0.1",)) for _ in range(2)]


@pytest.fixture
async def proxy(nodes, tmp_path):
    async with nginx(nodes, tmp_path) as remote:
        yield remote


def nginx(nodes, tmp_path):
    port, config = free_port(), (ROOT / "deploy" / "nginx.conf").read_text()
    for shipped, local in {
        " /tmp/": f" {tmp_path}/",
        "node1:8080": f"127.0.0.1:{nodes[0].port}",
        "node2:8080": f"127.0.0.1:{nodes[1].port}",
        "listen 8080": f"listen 127.0.0.1:{port}",
    }.items():
        assert shipped in config
        config = config.replace(shipped, local)
    return run_nginx(config, port, tmp_path)


async def test_play_is_spread_over_both_nodes_and_outlives_one(proxy, nodes):
    player, watcher = await proxy.player(), await proxy.connect(binary=False)
    assert [len(node.node.sessions) for node in nodes] == [1, 1]
    game = (await player.new())["id"]
    await watcher.ok("watch", game=game)
    await player.play(game, OPENING[0])
    await eventually(lambda: watcher.pushed_events(game))

    await next(node for node in nodes if any(session.identity for session in node.node.sessions)).stop()
    await player.reader
    assert player.socket.close_code == 1001
    player = await proxy.player(token=player.token)
    await player.ok("move", game=game, seq=2, move=OPENING[1])
    await eventually(lambda: len(watcher.pushed_events(game)) == 2)
    for _ in range(4):
        assert (await proxy.get(f"/v1/games/{game}", player))["legal"]


async def test_a_frozen_node_is_given_no_request(node, tmp_path):
    """The kernel accepts connections for a frozen process, so a listener that never reads stands for one."""
    with socket.create_server(("127.0.0.1", 0)) as frozen:
        async with nginx([SimpleNamespace(port=frozen.getsockname()[1]), node], tmp_path) as proxy:
            players = await asyncio.gather(*(proxy.player() for _ in range(4)))
            await proxy.get("/v1/games")
            assert len(players) == len(node.node.sessions)

            frozen.setblocking(False)
            asked = set()
            with suppress(BlockingIOError):
                while True:
                    with frozen.accept()[0] as connection:
                        asked.add(connection.recv(1000).split()[1])
            assert asked == {b"/healthz"}

            await node.stop()
            await proxy.get("/v1/games", status=502)


async def test_the_proxys_own_pages_may_connect_and_others_may_not(proxy):
    assert "<html" in await proxy.get("/")
    await (await proxy.connect(origin=proxy.url)).ok("ping")
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await proxy.connect(origin="http://127.0.0.1:1")


async def test_a_client_cannot_claim_another_address(proxy, nodes):
    await (await proxy.connect(headers={"X-Forwarded-For": "203.0.113.7"})).ok("ping")
    assert [session.address for node in nodes for session in node.node.sessions] == ["127.0.0.1"]


async def test_health_is_public_and_metrics_are_not(proxy, nodes):
    assert await proxy.get("/readyz") == {"status": "ok"}
    assert "napoleon_connections" in await nodes[0].get("/metrics")
    for path in ("/metrics", "/metrics?x=1", "//metrics"):
        await proxy.get(path, status=404)
