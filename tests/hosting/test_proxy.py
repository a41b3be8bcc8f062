"""deploy/nginx.conf, run by a real nginx in front of two nodes."""

import asyncio
import re
import socket
import ssl
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest
import trustme

from napoleon.protocol.registry import ROUTES
from napoleon.rules.records import MAX_RECORD_BYTES
from tests.support.games import KLEINE, OPENING, plant_daily, winning_line
from tests.support.nginx import needs_nginx, run_nginx
from tests.support.redis_servers import free_port
from tests.support.waiting import eventually

ROOT = Path(__file__).parents[2]

pytestmark = needs_nginx


@pytest.fixture
async def nodes(start_node):
    return [await start_node() for _ in range(2)]


@pytest.fixture
async def proxy(nodes, tmp_path):
    async with nginx(nodes, tmp_path) as remote:
        yield remote


def nginx(nodes, tmp_path, listen="listen 8080;"):
    port, config = free_port(), (ROOT / "deploy" / "nginx.conf").read_text()
    for shipped, local in {
        " /tmp/": f" {tmp_path}/",
        "listen 8080;": listen,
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


async def test_every_route_answers_as_it_does_without_the_proxy(proxy, nodes, clock):
    await plant_daily(nodes[0])
    player = await proxy.player()
    await player.play(game := (await player.new())["id"], *OPENING)
    await player.command("resign", game)
    club = (await player.ok("club.new", name="Tuesdays"))["club"]["id"]
    race = (await player.ok("race.new", variant=KLEINE, deal="1", starts_at=clock() + 3_600_000))["race"][
        "id"
    ]
    won = (await player.new(deal="1"))["id"]
    await player.play(won, *winning_line())
    ids = {"games": won, "races": race, "clubs": club, "players": player.player["id"]}
    # More than nginx keeps in memory.
    record = (await proxy.get(f"/v1/games/{won}/record") + "; a note\n" * 5000).encode()

    async def ask(remote, route, path):
        headers = {"Authorization": f"Bearer {player.token}", "Origin": remote.url}
        body = record if route.upload else None
        async with remote.http.request(route.method, remote.url + path, data=body, headers=headers) as answer:
            await answer.read()
            return answer.status, answer.content_type

    for route in ROUTES.values():
        if route.path.startswith("/v1/"):
            values = {parameter.name: parameter.example or "1" for parameter in route.parameters}
            path = route.path.format_map(
                values | {"variant": KLEINE, "id": ids.get(route.path.split("/")[2])}
            )
            direct = await ask(nodes[0], route, path)
            assert await ask(proxy, route, path) == direct, path
            assert direct[0] == 200 or not route.upload, path

    largest = record.ljust(MAX_RECORD_BYTES)
    assert (await proxy.post("/v1/records", largest))["events"]
    assert "1 MB" in (await proxy.post("/v1/records", largest + b" " * 100_000, status=400))["message"]


async def test_with_the_documented_tls_lines_full_addresses_are_https(nodes, clock, tmp_path):
    authority, trusting = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trusting)
    certificate = authority.issue_cert("127.0.0.1")
    certificate.cert_chain_pems[0].write_to_path(tmp_path / "fullchain.pem")
    certificate.private_key_pem.write_to_path(tmp_path / "privkey.pem")
    lines = re.search(r"```nginx\n(listen.+?)```", (ROOT / "docs" / "operations.md").read_text(), re.S)[1]
    player = await nodes[0].player()
    race = (await player.ok("race.new", variant=KLEINE, deal="1", starts_at=clock() + 3_600_000))["race"][
        "id"
    ]

    async with nginx(nodes, tmp_path, lines.replace("/etc/napoleon", str(tmp_path))) as proxy:
        site = proxy.url.replace("http:", "https:")
        for path, link in {f"/v1/races/{race}/calendar": "/race/", f"/race/{race}": "/previews/"}.items():
            async with proxy.http.get(site + path, ssl=trusting) as answer:
                assert site + link in await answer.text()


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
