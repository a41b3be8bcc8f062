import asyncio

import msgpack
import pytest

from napoleon.eventlog.errors import UnreadableStream
from napoleon.eventlog.log import START, Revision
from napoleon.store.redis.endpoint import pack_command, pack_template
from napoleon.store.redis.errors import Unavailable
from napoleon.store.redis.keys import PARTITIONS, outbox_key, partition, stream_key, stream_name, view_key
from tests.support.proxy import Proxy
from tests.support.streams import append, read
from tests.support.waiting import eventually

GAME = "game:a"
KEY = stream_key(GAME)
on_cluster = pytest.mark.also_on_cluster


def test_key_names_are_stored_data_and_never_change():
    assert (KEY, outbox_key(255), PARTITIONS) == ("nap:{1e}:game:a", "nap:{ff}:outbox", 256)
    assert [stream_name(key) for key in (KEY, outbox_key(0), view_key(GAME, "items"))] == [GAME, None, None]


@on_cluster
async def test_flushed_scripts_fail_no_call_of_a_batch_and_double_none(store, storage):
    games = [f"game:{n}" for n in range(100)]
    for seq in range(3):
        for shard in storage.shards:
            shard.client.script_flush()
        assert all(await asyncio.gather(*(append(store, g, Revision(seq, 1), 1, [g]) for g in games)))
    for game in games:
        assert [entry.event for entry in await read(store, game)] == [msgpack.packb(game)] * 3


@on_cluster
async def test_damage_is_reported_and_never_read_past(store, storage):
    client = storage.client_for(KEY)
    for damage in (
        lambda: client.xdel(KEY, "1-0"),
        lambda: client.xdel(KEY, "2-0"),
        lambda: client.xadd(KEY, {"what": "ever"}, id="4-0"),
        lambda: client.set(KEY, "text"),
    ):
        client.delete(KEY)
        await append(store, GAME, START, 1, "abc")
        damage()
        with pytest.raises(UnreadableStream):
            await read(store, GAME)
    for after in (START, Revision(3, 1)):
        assert not await append(store, GAME, after, 1, "d")
    assert client.get(KEY) == b"text"


@on_cluster
async def test_a_full_redis_stores_no_part_of_a_step_and_can_still_be_read(store, storage):
    client = storage.client_for(KEY)
    await append(store, GAME, START, 1, "a", noted=False)
    client.config_set("maxmemory", 1)
    try:
        with pytest.raises(Unavailable):
            await append(store, GAME, Revision(1, 1), 1, "bc")
        assert len(await read(store, GAME)) == 1
    finally:
        client.config_set("maxmemory", 0)
    assert client.xlen(outbox_key(partition(GAME))) == 0
    assert await append(store, GAME, Revision(1, 1), 1, "bc")


async def test_a_command_whose_reply_is_lost_is_not_sent_again(open_store, storage):
    async with Proxy(storage.port) as proxy:
        database = (await open_store(f"redis://127.0.0.1:{proxy.port}?retry_on_timeout=yes")).database
        proxy.lose_replies = True
        call = asyncio.ensure_future(database.call("INCR", "count"))
        await eventually(lambda: storage.client.get("count"))
        proxy.cut()
        with pytest.raises(Unavailable):
            await call
        assert await database.call("GET", "count") == b"1"


@on_cluster
async def test_a_caller_who_gives_up_shifts_no_reply_to_another(store):
    await asyncio.gather(*(store.database.call("SET", f"k{n}", n) for n in range(60)))
    calls = [asyncio.ensure_future(store.database.call("GET", f"k{n}")) for n in range(60)]
    await asyncio.sleep(0)
    for call in calls[::2]:
        call.cancel()
    assert await asyncio.gather(*calls[1::2]) == [b"%d" % n for n in range(1, 60, 2)]


@on_cluster
async def test_a_scan_covers_every_shard(store):
    games = [f"game:{n}" for n in range(50)]
    await asyncio.gather(*(append(store, game, START, 1, "a") for game in games))
    assert {key async for keys in store.database.scan("*game:*") for key in keys} == set(
        map(stream_key, games)
    )


def test_a_template_gives_the_bytes_that_hiredis_packs():
    filled = pack_template(("SET", "100%d"), blanks=2) % (0, b"", 3, b"\r\n%")
    assert filled == pack_command(("SET", "100%d", b"", b"\r\n%"))
