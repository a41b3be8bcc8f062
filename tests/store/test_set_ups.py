"""Redis as hosts really set it up: ACL users, several seeds, host names in certificates, Sentinel."""

import asyncio
import re
from pathlib import Path

import pytest

from napoleon.runtime.errors import StartupError
from napoleon.server.settings import Settings
from napoleon.store.redis.keys import stream_key
from tests.support.faults.run import plant_dailies
from tests.support.games import OPENING
from tests.support.redis_servers import RedisServer, free_port
from tests.support.servers import NAPOLEON, ServerProcess, clean_environment
from tests.support.waiting import eventually

OPERATIONS = Path(__file__).parents[2] / "docs" / "operations.md"


@pytest.fixture
def no_sweep(monkeypatch):
    """It would make up for messages that never arrive."""
    monkeypatch.setattr("napoleon.store.log.subscriptions._SWEEP_SECONDS", 3600)


@pytest.fixture
def user_url(storage):
    def create(*rules):
        for shard in storage.shards:
            shard.client.execute_command("ACL", "SETUSER", "napoleon", *rules)
            shard.client.acl_log_reset()
        return storage.url.replace("//", "//napoleon:PASSWORD@")

    yield create
    for shard in storage.shards:
        shard.client.acl_deluser("napoleon")


@pytest.mark.also_on_cluster
async def test_a_user_without_channels_gets_a_warning_and_can_still_play(start_node, user_url, caplog):
    node = await start_node(user_url("on", ">PASSWORD", "~*", "+@all"))
    assert sum("may not publish" in message for message in caplog.messages) == 1
    player = await node.player()
    await player.play((await player.new())["id"], *OPENING)


@pytest.mark.also_on_cluster
async def test_the_documented_acl_is_enough(start_node, storage, user_url, no_sweep, caplog, tmp_path):
    url = user_url(*re.search(r"^ACL SETUSER napoleon (.+)$", OPERATIONS.read_text(), re.M)[1].split())
    player, spectator = await (await start_node(url)).player(), await (await start_node(url)).connect()
    game = (await player.new())["id"]
    await spectator.ok("watch", game=game)
    await eventually(lambda: player.pushes("watchers"))
    await player.play(game, *OPENING)
    await player.command("resign", game)
    await eventually(lambda: spectator.seq == player.seq)

    async def admin(*words):
        command = [*NAPOLEON, "admin", *words, "--redis-url", url]
        assert await (await asyncio.create_subprocess_exec(*command, env=clean_environment())).wait() == 0

    await admin("backup", tmp_path / "backup")
    storage.flush()
    await admin("restore", tmp_path / "backup")
    assert "may not publish" not in caplog.text
    assert [entry for shard in storage.shards for entry in shard.client.acl_log()] == []


async def test_services_on_different_databases_do_not_hear_each_other(start_node, storage, no_sweep):
    urls, moves = [f"{storage.url}/{number}" for number in range(3)], ("t7-f2", "t2-f3", "r2-t2")
    player = await (await start_node(urls[0])).player()
    game = (await player.new())["id"]
    # Copies, as when a backup is restored for a trial: the same game, under the same key.
    for key in storage.client.scan_iter():
        for number in (1, 2):
            storage.client.copy(key, key, destination_db=number)
    players = [player] + [await (await start_node(url)).player(token=player.token) for url in urls[1:]]
    spectators = [await (await start_node(url)).connect() for url in urls]
    for wire in (*players, *spectators):
        await wire.ok("watch", game=game)
    # Database 0 has the bare key as its channel, which is where the nodes of earlier releases listen.
    channels = [stream_key(f"game:{game}") + suffix for suffix in ("", "@1", "@2")]
    await eventually(lambda: all(count == 2 for _, count in storage.client.pubsub_shardnumsub(*channels)))

    for player, move in zip(players, moves, strict=True):
        await player.play(game, move)
    await eventually(lambda: all(spectator.pushed_events(game) for spectator in spectators))
    assert [event["move"] for each in spectators for event in each.pushed_events(game)] == list(moves)
    await eventually(lambda: all(player.pushes("watchers") for player in players))


async def test_an_idle_node_sends_fewer_than_five_commands_a_second(storage, tmp_path):
    def commands_and_seconds():
        info = storage.client.info()
        return info["total_commands_processed"], info["server_time_usec"] / 1e6

    async def a_quiet_spell():
        """Start-up reads every daily, for as long as that takes. A slower machine only lowers the rate."""
        before = commands_and_seconds()
        await asyncio.sleep(6)
        commands, seconds = (now - then for now, then in zip(commands_and_seconds(), before, strict=True))
        return commands / seconds < 5

    await plant_dailies(Settings(), storage)
    nothing_to_make = {"NAPOLEON_NO_DRAW_AHEAD": "0", "NAPOLEON_PUZZLES": "0"}
    with ServerProcess(tmp_path / "unused", "--redis-url", storage.url, env=nothing_to_make):
        await asyncio.sleep(0.5)
        assert await a_quiet_spell() or await a_quiet_spell()


async def test_a_cluster_is_found_through_any_seed_that_answers(start_node, redis_cluster):
    redis_cluster.flush()
    url = redis_cluster.url.replace("//", f"//127.0.0.1:{free_port()},")
    player = await (await start_node(url)).player()
    await player.play((await player.new())["id"], *OPENING)


async def test_several_hosts_that_are_no_cluster_or_all_dead_are_refused(open_store, storage):
    dead = f"127.0.0.1:{free_port()},127.0.0.1:{free_port()}"
    with pytest.raises(StartupError, match="only a Redis Cluster"):
        await open_store(storage.url.replace("//", f"//{dead},"))
    with pytest.raises(StartupError, match=f"cannot use Redis at {dead}: "):
        await open_store(f"redis://{dead}")


async def test_sentinel_is_refused_in_plain_words(open_store, tmp_path):
    with RedisServer(tmp_path, sentinel=True) as sentinel:
        for url in (sentinel.url, f"{sentinel.url}/1", sentinel.url.replace("redis:", "redis+sentinel:")):
            with pytest.raises(StartupError, match="Sentinel is not supported; name a Redis Cluster"):
                await open_store(url)
