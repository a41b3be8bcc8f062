"""The moves of one loop tick, which go to an unsharded Redis as one call."""

import asyncio
from types import SimpleNamespace

import pytest

from napoleon.eventlog.log import START, Revision
from napoleon.store.redis.errors import Unavailable
from napoleon.store.redis.keys import stream_key
from tests.support.proxy import Proxy
from tests.support.redis_proxy import hosted_redis
from tests.support.streams import append, read
from tests.support.waiting import eventually

AT = 1_790_000_000_123
FIRST = Revision(1, AT)


async def begin(store, count):
    games = [f"game:{n}" for n in range(count)]
    await asyncio.gather(*(append(store, game, START, AT, "a") for game in games))
    return games


def move(store, games, after=FIRST, event="b"):
    moves = (append(store, game, after, after.at + 1, [event], key=f"é{game}", noted=False) for game in games)
    return asyncio.gather(*moves, return_exceptions=True)


def scripts_run(storage):
    return storage.client.info("commandstats")["cmdstat_evalsha"]["calls"]


async def test_a_batch_stores_what_single_appends_would_in_few_calls(store, storage):
    alone, *games = await begin(store, 601)
    assert await move(store, [alone], event=b"\xff\0") == [1]
    before = scripts_run(storage)
    assert await move(store, games, event=b"\xff\0") == [1] * 600
    assert scripts_run(storage) - before == 3
    expected = (await read(store, alone))[1]
    for game in games:
        assert (await read(store, game))[1:] == [expected._replace(key=f"é{game}".encode())]


async def test_each_stream_of_a_batch_is_judged_by_itself(store, storage):
    good, ahead, rewritten, gone, archived, also_good = games = await begin(store, 6)
    await append(store, ahead, FIRST, AT, "x")
    storage.client.delete(*map(stream_key, (rewritten, gone)))
    await append(store, rewritten, START, AT - 1, "x")
    storage.client.set(stream_key(archived), "marker")
    assert await move(store, [*games, good]) == [1, 0, 0, 0, 0, 1, 0]
    lengths = [storage.client.xlen(stream_key(game)) for game in (good, ahead, rewritten, gone, also_good)]
    assert lengths == [2, 2, 1, 0, 2]


@pytest.mark.parametrize("number", [0, 3])
async def test_another_node_hears_of_its_streams_in_a_batch(open_store, storage, number):
    writer, listener = [await open_store(f"redis://127.0.0.1:{storage.port}/{number}") for _ in "ab"]
    games, heard = await begin(writer, 3), []
    follower = SimpleNamespace(announced=lambda *step: heard.append(step), resync=lambda routine: None)
    listener.log.open(games[1]).follow(follower)
    await eventually(lambda: listener.subscriptions.confirmed)
    assert await move(writer, games) == [1, 1, 1]
    assert await eventually(lambda: heard) == [(FIRST, (await read(writer, games[1]))[1:])]


async def test_a_full_redis_refuses_every_move_of_a_batch(store, storage):
    games = await begin(store, 3)
    storage.client.config_set("maxmemory", 1)
    try:
        assert [type(answer) for answer in await move(store, games)] == [Unavailable] * 3
    finally:
        storage.client.config_set("maxmemory", 0)
    assert await move(store, games) == [1, 1, 1]


async def test_a_batch_whose_reply_is_lost_is_not_sent_again(open_store, storage):
    async with Proxy(storage.port) as proxy:
        store = await open_store(f"redis://127.0.0.1:{proxy.port}")
        games = await begin(store, 2)
        await move(store, games)
        proxy.lose_replies = True
        answers = move(store, games, Revision(2, AT + 1))
        await eventually(lambda: storage.client.xlen(stream_key(games[1])) == 3)
        proxy.cut()
        assert [type(answer) for answer in await answers] == [Unavailable] * 2


async def test_behind_a_proxy_that_hides_shards_the_moves_go_one_by_one(open_store, tmp_path):
    async with hosted_redis(tmp_path / "redis") as (url, _):
        store = await open_store(url)
        games = await begin(store, 20)
        assert await move(store, games) == [1] * 20
        assert store.database.sharded
