"""A hosted Redis, which may hide several shards behind one address, and may cap a command's arguments."""

from napoleon.admin.archive import archive
from napoleon.eventlog.log import Entry
from napoleon.runtime.ids import random_id
from napoleon.store.redis.keys import outbox_key, partition, stream_key
from tests.support.archives import is_archived
from tests.support.games import OPENING
from tests.support.redis_proxy import hosted_redis


async def test_the_sweep_finds_notes_and_long_games_are_restored_and_woken(
    start_node, clock, tmp_path, caplog
):
    async with hosted_redis(tmp_path / "redis") as (url, server):
        node = await start_node(url, archive_url=f"sqlite:///{tmp_path}/archive.sqlite")
        player = await node.player()
        await player.play(game := (await player.new())["id"], *OPENING)
        outbox = outbox_key(partition(f"game:{game}"))
        server.client.xadd(outbox, {"stream": stream_key(f"game:{game}")})
        await node.tick()
        assert server.client.xlen(outbox) == 0

        store, stream = node.service.store, f"game:{random_id()}"
        entries = [Entry(seq, clock(), b"", b"\xff\0%d" % seq) for seq in range(1, 10_003)]
        assert await store.inventory.put(stream, 0, entries[:-1])
        await archive(node.service, 0)
        assert is_archived(server, stream)
        assert await store.inventory.put(stream, len(entries) - 1, entries[-1:])
        assert await store.inventory.entries_in_redis(stream) == entries
        await node.stop()
    assert "slot" not in caplog.text
