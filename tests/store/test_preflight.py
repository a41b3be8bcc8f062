import pytest

from napoleon.eventlog.format import STORE_FORMAT
from napoleon.runtime.errors import StartupError
from napoleon.store.redis.keys import CATALOG_KEY, FORMAT_KEY, view_key
from tests.support.games import OPENING
from tests.support.redis_servers import RedisServer, free_port


@pytest.mark.also_on_cluster
async def test_an_eviction_policy_that_could_drop_games_is_refused_on_any_shard(open_store, storage):
    shard = storage.shards[-1]
    try:
        for policy in ("allkeys-lru", "allkeys-lfu", "allkeys-random"):
            shard.client.config_set("maxmemory-policy", policy)
            with pytest.raises(StartupError, match=f"{shard.port} has maxmemory-policy {policy}.*noeviction"):
                await open_store(storage.url)
        shard.client.config_set("maxmemory-policy", "volatile-lru")
        await open_store(storage.url)
    finally:
        shard.client.config_set("maxmemory-policy", "noeviction")


@pytest.mark.also_on_cluster
async def test_data_is_marked_with_its_format_and_a_newer_one_is_left_alone(open_store, storage):
    client = storage.client_for(FORMAT_KEY)
    await open_store(storage.url)
    assert client.incr(FORMAT_KEY) == STORE_FORMAT + 1
    with pytest.raises(StartupError, match=f"format {STORE_FORMAT + 1}.*upgrade Napoleon"):
        await open_store(storage.url)
    assert int(client.get(FORMAT_KEY)) == STORE_FORMAT + 1


@pytest.mark.parametrize(
    ("options", "warning"),
    [
        ({}, "keeps nothing on disk"),
        ({"save": "60 1"}, "has no append-only file"),
        ({"appendonly": "yes"}, "set appendfsync always"),
        ({"appendonly": "yes", "appendfsync": "always"}, None),
    ],
)
async def test_a_redis_that_can_lose_games_gets_one_warning(open_store, tmp_path, caplog, options, warning):
    with RedisServer(tmp_path, **options) as server:
        await open_store(server.url)
        assert [warning in message for message in caplog.messages] == ([True] if warning else [])


async def test_a_hosted_redis_that_forbids_config_is_used_all_the_same(open_store, tmp_path, caplog):
    with RedisServer(tmp_path) as server:
        server.client.execute_command("ACL", "SETUSER", "default", "-config")
        await open_store(server.url)
        assert "can lose games" in caplog.text


async def test_an_absent_redis_is_named(open_store):
    port = free_port()
    with pytest.raises(StartupError, match=rf"^cannot use Redis at 127.0.0.1:{port}: [^\n]+$"):
        await open_store(f"redis://127.0.0.1:{port}")


async def test_a_store_of_format_1_is_upgraded_and_its_views_are_replaced(start_node, storage):
    first = await start_node()
    wire = await first.player()
    await wire.play(game := (await wire.new())["id"], OPENING[0])
    await first.stop()
    storage.client.delete(CATALOG_KEY, *storage.client.keys("*:view:*"))
    storage.client.hset(old := view_key(f"player:{wire.player['id']}", "items"), game, "as format 1 had it")
    storage.client.set(FORMAT_KEY, 1)

    node = await start_node()
    assert int(storage.client.get(FORMAT_KEY)) == STORE_FORMAT and not storage.client.exists(old)
    assert (await node.get(f"/v1/players/{wire.player['id']}"))["resumable"][0]["id"] == game
