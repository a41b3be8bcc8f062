"""Slots that move and primaries that change, while one node plays and another watches."""

import asyncio

import pytest

from napoleon.store.redis.keys import outbox_key, partition, stream_key
from tests.support.games import OPENING
from tests.support.outages import insist
from tests.support.proxy import Proxy
from tests.support.redis_servers import RedisCluster, RedisServer
from tests.support.waiting import blocking, eventually


@pytest.fixture(autouse=True)
def no_sweep(monkeypatch):
    """It would hide a subscription that no longer receives messages."""
    monkeypatch.setattr("napoleon.store.log.subscriptions._SWEEP_SECONDS", 3600)


async def watched_game(start_node, url, **settings):
    one, other = await start_node(url, **settings), await start_node(url, **settings)
    player, spectator = await one.player(), await other.connect()
    game = (await player.new())["id"]
    await spectator.ok("watch", game=game)
    return player, spectator, game, stream_key(f"game:{game}")


async def both_nodes_listen(server, key):
    await eventually(lambda: server.client.pubsub_shardnumsub(key)[0][1] == 2)


async def test_slots_move_during_play_without_an_error_or_a_gap(start_node, redis_cluster):
    redis_cluster.flush()
    player, spectator, game, key = await watched_game(start_node, redis_cluster.url)
    loop, moving, allowed = asyncio.get_running_loop(), True, 0

    async def play():
        """In bursts: flat out, the three seconds of the shards' gossip can fill the game's 10,000 events."""
        while moving:
            await eventually(lambda: player.seq[game] < allowed or not moving)
            await player.play(game, OPENING[0], "undo")

    def wait_for_moves():
        """So that commands meet each stage of a migration: some keys gone, all gone, the slot handed over."""
        nonlocal allowed
        seq = player.seq[game]
        allowed = seq + 200
        blocking(eventually(lambda: player.seq[game] > seq + 3 or playing.done()))

    playing = loop.create_task(play())
    for _ in redis_cluster.shards:
        redis_cluster.owner_of(key).client.script_flush()
        await asyncio.to_thread(redis_cluster.move_slot, key, wait_for_moves)
        await both_nodes_listen(redis_cluster.owner_of(key), key)
    moving = False
    await playing
    await player.command("resign", game)
    await eventually(lambda: spectator.seq[game] == player.seq[game])
    assert [event["seq"] for event in spectator.pushed_events(game)] == list(range(2, player.seq[game] + 1))
    assert redis_cluster.client_for(key).xlen(key) == player.seq[game]


@pytest.mark.parametrize("outbox_on", ["source", "target", "neither"])
async def test_games_begin_and_end_in_a_slot_that_is_migrating(start_node, redis_cluster, outbox_on):
    redis_cluster.flush()
    node = await start_node(redis_cluster.url)
    player = await node.player()
    # An idempotency key decides the game's id, so the same game can be dealt again once it is deleted.
    game = (await player.new(key="again"))["id"]
    await node.stop()
    key, outbox = stream_key(f"game:{game}"), outbox_key(partition(f"game:{game}"))
    source = redis_cluster.owner_of(key)
    source.client.delete(key, *[outbox] * (outbox_on == "neither"))
    node = await start_node(redis_cluster.url)
    player = await node.player(token=player.token)

    with redis_cluster.migrating(key) as migrate:
        if outbox_on == "target":
            migrate(outbox)
        assert (await player.new(key="again"))["id"] == game
        await player.play(game, OPENING[0])
        await player.command("resign", game)

    async def in_history():
        await node.tick()
        games = (await node.get(f"/v1/players/{player.player['id']}", player))["history"]
        return [(each["id"], each["status"]) for each in games] == [(game, "resigned")]

    await eventually(in_history)
    assert redis_cluster.client_for(key).xlen(key) == 3


async def test_without_waiting_a_planned_failover_loses_nothing_and_a_crash_resets(start_node, tmp_path):
    with RedisCluster(tmp_path) as cluster:
        player, spectator, game, key = await watched_game(start_node, cluster.url, replicas=0)
        first = cluster.owner_of(key)
        second = await asyncio.to_thread(cluster.add_replica, first)
        await player.play(game, OPENING[0])

        await asyncio.to_thread(cluster.promote, second, first)
        await both_nodes_listen(second, key)
        await insist(player, "move", game=game, seq=2, move=OPENING[1], key="copied")
        await eventually(lambda: spectator.seq[game] == 3)
        written = second.client.info("replication")["master_repl_offset"]
        await eventually(lambda: first.client.info("replication").get("slave_repl_offset", 0) >= written)

        first.cut_off(second)
        await player.play(game, OPENING[2])
        await eventually(lambda: spectator.seq[game] == 4)
        second.kill()
        await asyncio.to_thread(cluster.promote, first, second, "TAKEOVER")

        await eventually(lambda: player.pushes("reset") and spectator.pushes("reset"))
        assert player.seq[game] == spectator.seq[game] == 3
        await both_nodes_listen(first, key)
        await insist(player, "undo", game=game, seq=3, key="after")
        await eventually(lambda: spectator.pushed_events(game)[-1]["kind"] == "undone")
        assert [event["seq"] for event in spectator.pushed_events(game)] == [2, 3, 4, 4]


async def test_nodes_follow_a_name_to_the_new_primary_of_a_single_redis(start_node, tmp_path):
    """As in a hosted failover: the old primary lives on as a replica, and keeps its connections."""
    with (
        RedisServer(tmp_path / "old", repl_diskless_sync_delay=0) as old,
        RedisServer(tmp_path / "new") as new,
    ):
        new.client.replicaof("127.0.0.1", old.port)
        async with Proxy(old.port) as name:
            player, spectator, game, key = await watched_game(start_node, f"redis://127.0.0.1:{name.port}")
            await eventually(lambda: new.client.exists(key))
            await both_nodes_listen(old, key)
            new.client.replicaof("NO", "ONE")
            name.target_port = new.port
            old.client.replicaof("127.0.0.1", new.port)

            await insist(player, "move", game=game, seq=1, move=OPENING[0], key="k")
            await both_nodes_listen(new, key)
            await player.play(game, OPENING[1])
            await eventually(lambda: spectator.seq[game] == new.client.xlen(key) == 3)
