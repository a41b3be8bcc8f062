"""Nothing is acknowledged, shown or projected until a replica has it."""

import asyncio

import pytest

from napoleon.admin.check import check
from napoleon.features.identity.players.claims import claimable_forms
from napoleon.runtime.errors import StartupError
from napoleon.server.settings import Settings
from napoleon.store.redis.errors import Unavailable
from napoleon.store.redis.keys import stream_key
from tests.support.games import OPENING
from tests.support.outages import insist
from tests.support.redis_servers import RedisCluster, ReplicatedRedis
from tests.support.waiting import eventually


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr("napoleon.store.redis.replicas._WAIT_MS", 700)
    monkeypatch.setattr("napoleon.store.redis.replicas._SURVEY_SECONDS", 0.1)
    monkeypatch.setattr("napoleon.store.log.subscriptions._SWEEP_SECONDS", 0.2)


@pytest.fixture
def pair(tmp_path):
    with ReplicatedRedis(tmp_path) as pair:
        yield pair


async def metric(node, name):
    lines = (await node.get("/metrics")).splitlines()
    return sum(float(line.split()[-1]) for line in lines if line.startswith(f"napoleon_{name}"))


async def metric_is(node, name, value):
    async def reached():
        return await metric(node, name) == value

    await eventually(reached)


async def test_what_no_replica_has_is_neither_acknowledged_nor_shown(start_node, pair):
    one, other = await start_node(pair.url), await start_node(pair.url)
    player, leaver, spectator = await one.player(), await one.player(), await other.connect()
    game = (await player.new())["id"]
    await spectator.ok("watch", game=game)
    await player.play(game, OPENING[0])
    await eventually(lambda: spectator.seq[game] == 2)
    await one.service.delivery.drained()

    pair.replica.cut_off(pair.primary)
    move, key = {"game": game, "seq": 2, "move": OPENING[1], "key": "k"}, stream_key(f"game:{game}")
    moved, forgotten = (
        await player.send("move", **move),
        await leaver.send("forget", name=leaver.player["name"]),
    )
    await eventually(lambda: pair.primary.client.xlen(key) == 3)
    assert (await one.get("/v1/games"))["games"][0]["id"] == game
    assert (await other.get(f"/v1/games/{game}"))["seq"] == 2
    assert not moved.done(), "a read has waited for the replica"
    assert (await moved)["code"] == (await forgotten)["code"] == "unavailable"

    # Not even by a node that never saw the replica, to a retry whose key is stored.
    late = await start_node(pair.url)
    assert await (await late.player(token=player.token)).error("move", **move) == "unavailable"
    for node in one, other, late:
        assert (await (await node.connect()).ok("watch", game=game))["view"]["seq"] == 2
        assert (await node.player(token=leaver.token)).player == leaver.player
    assert await (await one.connect()).error("hello") == "unavailable"
    with pytest.raises(Unavailable):
        await other.service.players.ban(player.player["id"])
    assert await metric(one, "replica_timeouts_total")

    await asyncio.to_thread(pair.fail_over)
    await insist(player, "undo", game=game, seq=2, key="after")
    await eventually(lambda: spectator.seq[game] == 3)
    assert [event["kind"] for event in spectator.pushed_events(game)] == ["moved", "undone"]
    assert not spectator.pushes("reset") and not player.pushes("reset")
    await metric_is(one, "replica_missing", 1)


async def test_a_step_in_doubt_is_shown_and_projected_once_the_replica_has_it(start_node, pair):
    one, other = await start_node(pair.url), await start_node(pair.url)
    player, spectator = await one.player(), await other.connect()
    game = (await player.new())["id"]
    await spectator.ok("watch", game=game)
    await player.play(game, OPENING[0])
    pair.replica.cut_off(pair.primary)
    assert await player.error("resign", game=game, seq=2, key="k") == "unavailable"
    await other.service.delivery.sweep()

    pair.replica.rejoin()
    assert (await insist(player, "resign", game=game, seq=2, key="k"))["events"][0]["seq"] == 3
    assert pair.replica.client.xlen(key := stream_key(f"game:{game}")) == 3
    await eventually(lambda: spectator.seq[game] == 3)

    async def history():
        await other.tick()
        return (await other.get(f"/v1/players/{player.player['id']}", player))["history"]

    assert [each["status"] for each in await eventually(history)] == ["resigned"]
    assert pair.primary.client.xinfo_groups(key) == []


async def test_a_step_that_outlasts_a_failover_is_shown_though_its_mark_did_too(start_node, pair):
    player = await (await start_node(pair.url)).player()
    key, client = stream_key(f"player:{player.player['id']}"), pair.primary.client
    mark = f"0?{client.info('replication')['master_replid']}"
    client.pipeline(transaction=False).xgroup_create(key, mark).wait(1, 30_000).execute()
    await asyncio.to_thread(pair.fail_over)
    await asyncio.to_thread(pair.start_replica)
    node = await start_node(pair.url)
    pair.replica.cut_off(pair.primary)
    assert (await node.player(token=player.token)).player == player.player


async def test_a_primary_goes_on_without_a_replica_that_stays_away_and_waits_for_its_return(
    start_node, pair, monkeypatch, caplog
):
    monkeypatch.setattr("napoleon.store.redis.replica_survey.PATIENCE_SECONDS", 3)
    node, strict = await start_node(pair.url), await start_node(pair.url, replicas=1)
    player = await node.player()
    pair.replica.freeze()
    await insist(player, "rename", name="Alone")
    assert "going on without a replica" in caplog.text
    assert (await metric(node, "replica_missing"), await metric(node, "replicas_awaited")) == (1, 0)
    assert await (await strict.connect()).error("hello") == "unavailable"

    pair.replica.thaw()
    await metric_is(node, "replicas_awaited", 1)
    assert await metric(node, "replica_missing") == 0


async def test_a_cluster_waits_for_a_replica_until_it_is_marked_failed(start_node, tmp_path):
    with RedisCluster(tmp_path) as cluster:
        node = await start_node(cluster.url)
        player = await node.player()
        game = (await player.new())["id"]
        primary = cluster.owner_of(stream_key(f"game:{game}"))
        replica = await asyncio.to_thread(cluster.add_replica, primary)
        await metric_is(node, "replicas_awaited", 1)
        await insist(player, "move", game=game, seq=1, move=OPENING[0], key="first")

        replica.kill()
        move = {"game": game, "seq": 2, "move": OPENING[1], "key": "k"}
        assert await player.error("move", **move) == "unavailable"
        for shard in cluster.shards:
            shard.client.config_set("cluster-node-timeout", 1000)
        await insist(player, "move", **move)
        assert b"slave,fail " in primary.cluster("NODES")
        assert await metric(node, "replica_missing") == 1


async def test_a_redis_without_replicas_is_never_asked_to_wait(node, storage):
    storage.client.config_resetstat()
    player = await node.player()
    await player.play((await player.new())["id"], *OPENING)
    assert not [name for name in storage.client.info("commandstats") if "wait" in name or "group" in name]
    with pytest.raises(StartupError, match="--redis-url"):
        Settings(replicas=1, embedded=True)


async def test_check_finds_a_name_that_a_lost_claim_has_doubled(start_node, storage):
    first = await (await start_node()).player()
    await first.ok("rename", name="Josephine")
    storage.client.delete(*(stream_key(f"name:{digest}") for digest in claimable_forms("Josephine")))
    node = await start_node()
    second = await node.player()
    await second.ok("rename", name="josephine")

    (reason,) = (await check(node.service))[1].values()
    assert f"admin rename {first.player['id']}" in reason
    await first.ok("rename", name="Marie Louise")
    assert (await check(node.service))[1] == {}
