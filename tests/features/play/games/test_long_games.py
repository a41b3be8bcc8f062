"""Readers of very long games take turns, share the work, and cannot fill the node's memory."""

import asyncio
import json
import socket

import pytest

from napoleon.features.play.games import backlog_queue
from napoleon.runtime.fair_lock import FairLock
from napoleon.runtime.ids import random_id
from napoleon.store.log.streams import RedisStream
from napoleon.store.redis.keys import stream_key
from tests.support.games import OPENING
from tests.support.waiting import eventually

LENGTH = 2001


@pytest.fixture
async def long_game(node, storage):
    player = await node.player()
    game = (await player.new())["id"]
    await player.play(game, OPENING[0], "undo")
    key = stream_key(f"game:{game}")
    steps = [fields for _, fields in storage.client.xrange(key)[1:]]
    with storage.client.pipeline(transaction=False) as pipeline:
        for seq in range(4, LENGTH + 1):
            pipeline.xadd(key, steps[seq % 2] | {b"at": steps[1][b"at"]}, id=f"{seq}-0")
        pipeline.execute()
    await player.ok("watch", game=game)
    return player, game


async def test_an_asker_with_many_pieces_of_work_delays_another_once():
    lock, order = FairLock(), []

    async def work(asker):
        async with lock.held_for(asker):
            order.append(asker)
            await asyncio.sleep(0)

    await asyncio.gather(*map(work, "aaaab"))
    assert "".join(order) == "abaaa"


async def test_a_crowd_shares_one_fold_and_misses_no_move(node, long_game, storage, monkeypatch):
    (player, game), read, entries_read = long_game, RedisStream.read, 0

    async def counted(*arguments):
        nonlocal entries_read
        entries = await read(*arguments)
        entries_read += len(entries)
        return entries

    monkeypatch.setattr(RedisStream, "read", counted)
    crowd = [await node.connect() for _ in range(8)]
    asked = [await wire.send("watch", game=game, after=10 * n) for n, wire in enumerate(crowd)]
    await player.play(game, *[OPENING[0], "undo"] * 5)
    for n, (wire, reply) in enumerate(zip(crowd, await asyncio.gather(*asked), strict=True)):
        await wire.ok("ping")
        seqs = [event["seq"] for event in reply["events"] + wire.pushed_events(game)]
        assert seqs == list(range(10 * n + 1, LENGTH + 11))
        wire.messages.clear()  # Checking them all against the schemas takes seconds.
    assert entries_read < 2 * LENGTH
    assert "view" in await crowd[0].ok("watch", game=game, after=5, after_at=1)

    # History changes beneath what is kept, as after a failover.
    key = stream_key(f"game:{game}")
    rows = storage.client.xrange(key)[: LENGTH - 2]
    storage.client.delete(key)
    with storage.client.pipeline(transaction=False) as pipeline:
        for id_, fields in rows:
            pipeline.xadd(key, fields, id=id_)
        pipeline.execute()
    assert len((await crowd[0].ok("watch", game=game, after=0))["events"]) == LENGTH - 2
    crowd[0].messages.clear()


async def test_peers_that_do_not_read_give_way(node, long_game, monkeypatch):
    monkeypatch.setattr(backlog_queue, "_MOST_UNSENT", LENGTH - 1)
    monkeypatch.setattr(backlog_queue, "_READING_SECONDS", 3600)
    _, game = long_game
    earlier = set(node.node.sessions)
    idle = await node.http.ws_connect(f"{node.url}/v1/ws")
    [session] = await eventually(lambda: node.node.sessions - earlier)
    node.http.connector.transport_of(idle).pause_reading()
    idle.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    session._transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    await idle.send_str(json.dumps({"type": "watch", "id": 1, "game": game, "after": 0}))
    await eventually(lambda: session.has_unsent)

    reader, player = await node.connect(), await node.player()
    waiting = await reader.send("watch", game=game, after=LENGTH - 100)
    short = (await player.new())["id"]
    await player.play(short, *[OPENING[0], "undo"] * 20)
    assert len((await player.ok("watch", game=short, after=0))["events"]) == 41
    assert not waiting.done()
    monkeypatch.setattr(backlog_queue, "_READING_SECONDS", 0)
    assert len((await waiting)["events"]) == 100
    assert node.node.dropped == {"slow": 1}


async def test_made_up_ids_leave_the_cache_alone(node, monkeypatch):
    monkeypatch.setattr("napoleon.eventlog.repository.CACHED_STREAMS", 2)
    player = await node.player()
    game = (await player.new())["id"]
    await player.ok("unwatch", game=game)
    for _ in range(5):
        assert await player.error("watch", game=random_id()) == "not_found"
        assert await player.error("resign", game=random_id(), seq=1) == "not_found"
    assert list(node.service.games.repository._recent) == [game]


async def test_few_long_games_are_cached(start_node, long_game, storage, monkeypatch):
    monkeypatch.setattr("napoleon.eventlog.repository.CACHED_LONG_STREAMS", 1)
    (player, game), copy = long_game, random_id()
    storage.client.copy(stream_key(f"game:{game}"), stream_key(f"game:{copy}"))
    short, games = (await player.new())["id"], (await start_node()).service.games
    for id_ in (short, game, copy):
        await games.get(id_)
    assert list(games.repository._recent) == [short, copy]
