"""An archived stream answers as it did in Redis."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from napoleon.admin.archive import archive
from napoleon.admin.backup import back_up
from napoleon.admin.check import check
from napoleon.admin.rebuild import rebuild
from napoleon.eventlog.log import Entry
from napoleon.store.archive.packing import pack, unpack
from napoleon.store.redis.keys import stream_key
from tests.support.archives import contents, is_archived
from tests.support.compatibility.fixture import CLUB, require_club, restore_file
from tests.support.games import KLEINE, OPENING, plant_daily
from tests.support.redis_servers import RedisServer
from tests.support.waiting import eventually


async def test_every_page_rebuild_and_check_is_the_same_and_a_backup_moves_between_archives(
    start_node, storage, clock, sqlite_url, postgres_url, tmp_path
):
    clock.set(CLUB["now"])
    node = await start_node(archive_url=sqlite_url)
    await restore_file(node)
    await require_club(node)
    before, checked = await contents(node), await check(node.service)
    old = {name for name in before if name.startswith(("game:", "race:"))}

    assert await archive(node.service, 3600 * 24 * 30) == 0
    assert await archive(node.service, 0) == len(old)
    assert {name for name in before if is_archived(storage, name)} == old
    for reader in (node, await start_node(archive_url=sqlite_url)):
        await require_club(reader)
    assert await check(node.service) == checked
    assert await rebuild(node.service) == checked
    await require_club(node)
    assert (await restore_file(node))[0] == 0
    assert await contents(node) == before and all(is_archived(storage, name) for name in old)

    # Years later, into a store where archiving is on: old streams never pass through its Redis.
    await back_up(node.service, tmp_path / "backup")
    with RedisServer(tmp_path / "other") as other:
        later = await start_node(other.url, archive_url=postgres_url)
        later.service.clock = lambda: clock() + 10**11
        await archive(later.service, 0)
        await restore_file(later, tmp_path / "backup")
        assert {name for name in before if is_archived(other, name)} == old
        assert await contents(later) == before
        await require_club(later)
        await later.stop()


@pytest.mark.also_on_cluster
async def test_retries_find_an_archived_game_and_only_a_move_wakes_it(start_node, storage, archive_url):
    one, two = await start_node(archive_url=archive_url), await start_node(archive_url=archive_url)
    await plant_daily(one)
    player = await one.player()
    game, attempt = (
        (await player.new(key="n"))["id"],
        (await player.ok("daily", variant=KLEINE))["view"]["id"],
    )
    first = await player.ok("move", game=game, seq=1, move=OPENING[0], key="m")
    watcher = await two.connect()
    await watcher.ok("watch", game=game)
    assert await archive(one.service, 0) == 2

    again = await two.player(token=player.token)
    assert (await again.new(key="n"))["seq"] == 2
    assert (await again.ok("daily", variant=KLEINE))["view"]["id"] == attempt
    assert (await again.ok("move", game=game, seq=1, move=OPENING[0], key="m"))["events"] == first["events"]
    assert (await again.ok("watch", game=game, after=1))["events"] == first["events"]
    assert await again.error("move", game=game, seq=2, move="t1-t1") in ("illegal_move", "bad_request")
    assert is_archived(storage, f"game:{game}") and is_archived(storage, f"game:{attempt}")

    # The first node still has the game cached as it was in Redis.
    stored = (await contents(one))[f"game:{game}"]
    await player.play(game, OPENING[1])
    assert not is_archived(storage, f"game:{game}")
    assert await archive(two.service, 0) == 1
    await again.ok("move", game=game, seq=3, move=OPENING[2])
    await eventually(lambda: [event["seq"] for event in watcher.pushed_events(game)] == [3, 4])
    assert (await contents(one))[f"game:{game}"][:2] == stored


async def test_a_slow_archiver_loses_no_move_and_puts_back_no_older_copy(start_node, storage, archive_url):
    node = await start_node(archive_url=archive_url)
    store, player = node.service.store, await node.player()
    game = (await player.new())["id"]
    stream, moves = f"game:{game}", iter(OPENING)

    async def read_and_be_overtaken(name, by_archiver=False):
        entries = await store.inventory.entries(name)
        await player.play(game, next(moves))
        assert not by_archiver or await archive(node.service, 0) == 1
        return entries

    assert await store.archive.move([stream], read_and_be_overtaken) == []
    assert not is_archived(storage, stream)
    assert await store.archive.move([stream], lambda name: read_and_be_overtaken(name, True)) == []
    assert len(await store.inventory.entries(stream)) == 3

    # A failover that goes back to an earlier marker finds the stream as it was then.
    marker = storage.client.get(stream_key(stream))
    await player.play(game, next(moves))
    await archive(node.service, 0)
    storage.client.set(stream_key(stream), marker)
    assert (await node.get(f"/v1/games/{game}"))["seq"] == 3


@settings(max_examples=40)
@given(st.randoms(use_true_random=True), st.sampled_from([1, 249, 250, 251, 760]), st.data())
def test_any_part_of_a_packed_stream_comes_back_unchanged(rng, length, data):
    entries = [
        Entry(seq, rng.randrange(2**42), rng.randbytes(rng.randrange(3)), rng.randbytes(5))
        for seq in range(1, length + 1)
    ]
    first = data.draw(st.integers(1, length + 2))
    last = data.draw(st.integers(first - 1, length + 2))
    assert unpack(pack(entries), first, last) == entries[first - 1 : last]
