"""Redis is down, frozen or full: nodes say so promptly, keep their sockets, and resume unaided."""

import asyncio

import pytest

from napoleon.store.redis.keys import stream_key
from tests.support.games import KLEINE, OPENING
from tests.support.outages import insist
from tests.support.redis_servers import RedisCluster, RedisServer
from tests.support.waiting import eventually

OUTAGES = {
    "down": (RedisServer.kill, RedisServer.start),
    "frozen": (RedisServer.freeze, RedisServer.thaw),
    "full": (
        lambda server: server.client.config_set("maxmemory", 1),
        lambda server: server.client.config_set("maxmemory", 0),
    ),
}


@pytest.fixture(scope="module")
def durable_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis"), appendonly="yes", appendfsync="always") as server:
        yield server


async def is_ready(node):
    return await node.get("/readyz", status=None) == {"status": "ok"}


def fails_without_waiting(node, game):
    """Once an outage is known, no queue of timeouts builds up."""
    reply = node.service.store.database.call("XLEN", stream_key(f"game:{game}"))
    reply.add_done_callback(lambda reply: reply.exception())
    return reply.done()


async def all_unavailable(player, games):
    """Sends everything at once, as a client that does not wait for replies would."""
    replies = [await player.send("move", game=game, seq=2, move=OPENING[1], key="k") for game in games * 3]
    replies.append(await player.send("new", variant=KLEINE, key="k"))
    assert {reply.get("code") for reply in await asyncio.gather(*replies)} == {"unavailable"}


async def games_under_way(player, spectator, count):
    games = [(await player.new())["id"] for _ in range(count)]
    for game in games:
        await spectator.ok("watch", game=game)
        await player.play(game, OPENING[0])
    return games


async def play_resumes_without_gap_or_repeat(player, spectator, games):
    for game in games:
        await insist(player, "move", game=game, seq=2, move=OPENING[1], key="k")
        await insist(player, "move", game=game, seq=3, move=OPENING[2], key="l")
    await eventually(lambda: all(spectator.seq[game] == 4 for game in games))
    for game in games:
        assert [(e["seq"], e["move"]) for e in spectator.pushed_events(game)] == list(enumerate(OPENING, 2))


@pytest.mark.parametrize("outage", OUTAGES)
async def test_an_outage_is_reported_and_play_resumes(start_node, durable_redis, outage):
    one, other = await start_node(durable_redis.url), await start_node(durable_redis.url)
    player, spectator = await one.player(), await other.connect()
    games = await games_under_way(player, spectator, 4)
    begin, end = OUTAGES[outage]
    begin(durable_redis)
    try:
        readiness = asyncio.gather(one.get("/readyz", status=503), other.get("/readyz", status=503))
        await all_unavailable(player, games)
        assert fails_without_waiting(one, games[0]) == (outage != "full")
        assert [body["code"] for body in await readiness] == ["unavailable"] * 2
        await one.get(f"/v1/games/{games[0]}", status=200 if outage == "full" else 503)
        await one.get("/healthz")
        await player.ok("ping")
        await spectator.ok("ping")
    finally:
        end(durable_redis)
    await eventually(lambda: is_ready(one))
    await eventually(lambda: is_ready(other))
    await play_resumes_without_gap_or_repeat(player, spectator, games)


async def test_frozen_shards_are_noticed_unasked_and_stop_only_their_own_games(start_node, tmp_path, caplog):
    with RedisCluster(tmp_path) as cluster:
        node = await start_node(cluster.url)
        player, spectator = await node.player(), await node.connect()
        by_shard = {}
        while len(by_shard) < 3:
            (game,) = await games_under_way(player, spectator, 1)
            by_shard[cluster.owner_of(stream_key(f"game:{game}"))] = game
        for shard in cluster.shards:
            shard.freeze()
        await eventually(lambda: caplog.text.count("out of reach") >= len(cluster.shards))
        await all_unavailable(player, list(by_shard.values()))
        for shard, game in by_shard.items():
            assert not await is_ready(node)
            shard.thaw()
            await play_resumes_without_gap_or_repeat(player, spectator, [game])
        await eventually(lambda: is_ready(node))


@pytest.mark.also_on_cluster
async def test_a_lost_last_message_is_made_up_for(start_node, storage, monkeypatch):
    monkeypatch.setattr("napoleon.store.log.subscriptions._SWEEP_SECONDS", 0.1)
    one, other = await start_node(), await start_node()
    player, spectator = await one.player(), await other.connect()
    (game,) = await games_under_way(player, spectator, 1)
    await eventually(lambda: spectator.seq[game] == 2 and other.service.store.subscriptions.confirmed)
    client = storage.client_for(stream_key(f"game:{game}"))
    client.execute_command("ACL", "SETUSER", "default", "-spublish")
    try:
        await player.command("resign", game)
        await eventually(lambda: spectator.seq[game] == 3)
    finally:
        client.execute_command("ACL", "SETUSER", "default", "+spublish")
    assert [event["kind"] for event in spectator.pushed_events(game)] == ["moved", "ended"]
