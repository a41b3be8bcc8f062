import asyncio
import gzip

import msgpack
import msgspec
import pytest
import redis

from napoleon.admin.backup import back_up
from napoleon.admin.backup_file import reading
from napoleon.admin.check import check
from napoleon.admin.rebuild import rebuild_outdated
from napoleon.admin.restore import restore
from napoleon.admin.work import AdminError
from napoleon.features.compete.dailies.model import Closed
from napoleon.features.identity.players.claims import claimable_forms
from napoleon.store.embedded.binaries import packaged_server
from napoleon.store.log import inventory
from napoleon.store.log.inventory import Inventory
from napoleon.store.redis.errors import Unavailable
from napoleon.store.redis.keys import stream_key
from tests.support.admin import Interrupted, interrupt_at
from tests.support.compatibility.club import DAY
from tests.support.compatibility.fixture import BACKUP, CLUB, require_club, restore_file
from tests.support.games import KLEINE, OPENING, plant_daily, winning_line
from tests.support.redis_servers import RedisServer


def records(path):
    with reading(path) as archive:
        return dict(archive)


async def contents(node):
    streams = node.service.store.inventory
    return {name: await streams.entries(name) for name in await streams.names()}


async def test_data_moves_through_a_cluster_and_valkey_unchanged(club, start_node, redis_cluster, tmp_path):
    redis_cluster.flush()
    source, file = club, tmp_path / "moving.backup"
    with RedisServer(tmp_path / "valkey", binary=packaged_server()) as valkey:
        for url in (redis_cluster.url, valkey.url):
            await back_up(source.service, file)
            source = await start_node(url)
            await restore_file(source, file)
            await require_club(source)
        await back_up(source.service, file)
        await source.stop()
    # Reading a day that has ended stores its closing, which the first release did not.
    closed = msgspec.msgpack.encode(Closed())
    moved = {name: [e for e in entries if e.event != closed] for name, entries in records(file).items()}
    assert moved == records(BACKUP)
    assert file.stat().st_mode & 0o777 == 0o600


async def test_a_backup_taken_during_play_is_whole_and_holds_all_acknowledged_before_it(
    node, start_node, spare_redis, tmp_path
):
    acknowledged, playing, line = {}, True, winning_line()

    async def play():
        while playing:
            wire = await node.player()
            game = (await wire.new(deal="1"))["id"]
            await wire.play(game, *line)
            acknowledged[f"game:{game}"] = wire.seq[game]
            await wire.close()

    players = [asyncio.create_task(play()) for _ in range(4)]
    copy, before = await start_node(spare_redis.url), {}
    try:
        while len(before) < 8 and not any(player.done() for player in players):
            before = dict(acknowledged)
            await back_up(node.service, tmp_path / "live.backup")
            spare_redis.flush()
            await restore_file(copy, tmp_path / "live.backup")
            # This also finds half a step: a winning move without its `ended`.
            assert (await check(copy.service))[1] == {}
            saved = await contents(copy)
            assert {game: len(saved[game]) for game in before} == before
    finally:
        playing = False
        await asyncio.gather(*players)


async def test_a_name_that_changes_hands_during_a_backup_has_one_bearer_in_it(
    node, clock, tmp_path, monkeypatch
):
    players = node.service.players
    first, second = [(await players.create(bot=False))[0].id for _ in range(2)]
    await players.rename(first, "Ada")
    names = Inventory.names

    async def hand_over_midway(self, kind=None):
        if kind == "name":
            clock.advance(1)
            await players.rename(first, "Bea")
            await players.rename(second, "Ada")
        return await names(self, kind)

    monkeypatch.setattr(Inventory, "names", hand_over_midway)
    await back_up(node.service, tmp_path / "b")
    saved = records(tmp_path / "b")
    assert msgpack.unpackb(saved[f"player:{first}"][-1].event)[1] == "Ada"
    assert {msgpack.unpackb(saved[f"name:{id_}"][-1].event)[1] for id_ in claimable_forms("Ada")} == {first}


async def test_streams_longer_than_a_page_are_copied_whole(club, tmp_path, monkeypatch):
    monkeypatch.setattr(inventory, "_PAGE", 5)
    await back_up(club.service, tmp_path / "b")
    assert records(tmp_path / "b") == records(BACKUP)


async def test_no_backup_is_taken_while_a_slot_is_moving(start_node, redis_cluster, tmp_path, monkeypatch):
    monkeypatch.setattr(inventory, "_SCAN_TRIES", 1)
    node = await start_node(redis_cluster.url)
    key = stream_key("game:none")
    source, slot = redis_cluster.client_for(key), redis.crc.key_slot(key.encode())
    target = next(shard.client for shard in redis_cluster.shards if shard.client is not source)
    source.execute_command("CLUSTER", "SETSLOT", slot, "MIGRATING", target.execute_command("CLUSTER", "MYID"))
    try:
        with pytest.raises(Unavailable) as refusal:
            await back_up(node.service, tmp_path / "b")
    finally:
        source.execute_command("CLUSTER", "SETSLOT", slot, "STABLE")
    assert "moving slots" in refusal.value.cause


async def test_a_failed_backup_leaves_the_earlier_file(club, tmp_path):
    (file := tmp_path / "b").write_bytes(b"earlier")
    with pytest.raises(Interrupted):
        await back_up(club.service, file, interrupt_at("Copying", 2))
    assert [(path, path.read_bytes()) for path in tmp_path.iterdir()] == [(file, b"earlier")]


async def test_a_damaged_stream_is_copied_if_it_can_be_and_named_if_not(club, storage, tmp_path):
    gap, foreign = (f"game:{CLUB['games'][label]}" for label in ("open", "square"))
    storage.client.xdel(stream_key(gap), "2-0")
    storage.client.set(stream_key(foreign), "text")
    _, left_out = await back_up(club.service, tmp_path / "b")
    assert list(left_out) == [foreign]
    assert [entry.seq for entry in records(tmp_path / "b")[gap]] == [1, 3, 4, 5]


def test_every_cut_and_flipped_byte_is_refused(tmp_path):
    whole, file = BACKUP.read_bytes(), tmp_path / "b"
    plain = gzip.decompress(whole)
    # Gzip's own first ten bytes hold a time and flags that nothing depends on.
    places = [*range(10, len(whole) - 12, 23), *range(len(whole) - 8, len(whole))]
    for spoiled in (
        *(whole[:n] for n in (0, 1, 5, *places)),
        *(whole[:n] + bytes([whole[n] ^ 0x55]) + whole[n + 1 :] for n in places),
        *(gzip.compress(plain[:n], 1) for n in (0, 16, 500, plain.rindex(b"\x82\xa7streams"))),
        whole + whole,
        whole + b"more",
        b"a letter",
    ):
        file.write_bytes(spoiled)
        with pytest.raises(AdminError, match=r"cut short|damaged|not a Napoleon backup"):
            records(file)


@pytest.mark.parametrize("field", [b"version", b"format"])
def test_a_newer_file_is_refused(tmp_path, field):
    plain = gzip.decompress(BACKUP.read_bytes())
    (tmp_path / "b").write_bytes(gzip.compress(plain.replace(field + b"\x01", field + b"\x63", 1)))
    with pytest.raises(AdminError, match="newer release"):
        records(tmp_path / "b")


@pytest.mark.parametrize("stop", [("Restoring", 1), ("Restoring", 2), ("Projecting", 1)])
async def test_an_interrupted_restore_can_be_run_again(clock, start_node, stop):
    clock.set(CLUB["now"])
    node = await start_node()
    with reading(BACKUP) as archive, pytest.raises(Interrupted):
        await restore(node.service, archive, interrupt_at(*stop))
    await rebuild_outdated(node.service)
    await restore_file(node)
    assert await contents(node) == records(BACKUP)
    await require_club(node)


async def test_the_longer_of_two_histories_stands(club, start_node, spare_redis, tmp_path):
    older = await start_node(spare_redis.url)
    await restore_file(older)
    ada, game = await club.player(token=CLUB["tokens"]["Ada"]), CLUB["games"]["open"]
    await ada.ok("move", game=game, seq=5, move=OPENING[-1], key="k")
    later = await contents(club)
    assert await restore_file(club) == (0, {})
    assert await contents(club) == later

    await back_up(club.service, tmp_path / "b")
    assert await restore_file(older, tmp_path / "b") == (1, {})
    retry = await (await older.player(token=ada.token)).ok(
        "move", game=game, seq=5, move=OPENING[-1], key="k"
    )
    assert [event["seq"] for event in retry["events"]] == [6]


async def test_histories_that_part_are_refused_before_anything_is_written(club, storage):
    game = f"game:{CLUB['games']['open']}"
    storage.client.delete(stream_key(game), stream_key(f"game:{CLUB['games']['won']}"))
    assert await club.service.store.inventory.put(game, 0, [records(BACKUP)[game][0]._replace(at=1)])
    before = await contents(club)
    with pytest.raises(AdminError, match="nothing was restored") as refusal:
        await restore_file(club)
    assert refusal.value.particulars == [f"{game}: it has another history here"]
    assert await contents(club) == before


async def test_a_fresh_server_gives_up_its_own_deal_and_keeps_its_players(clock, start_node):
    clock.set(CLUB["now"])
    node = await start_node()
    await plant_daily(node, day=DAY)
    visitor = await node.player()
    game = (await visitor.new())["id"]
    await restore_file(node)
    await require_club(node)
    await visitor.play(game, *OPENING)
    assert (await node.get(f"/v1/players/{visitor.player['id']}"))["resumable"][0]["moves"] == 3


async def test_a_daily_played_on_one_side_stands_and_on_both_is_a_conflict(
    node, start_node, spare_redis, tmp_path
):
    other, file = await start_node(spare_redis.url), tmp_path / "b"
    await plant_daily(node, number=1)
    await plant_daily(other, number=2)
    await (await node.player()).ok("daily", variant=KLEINE)
    await back_up(other.service, file)
    assert await restore_file(node, file) == (0, {})
    assert (await check(node.service))[1] == {}

    await (await other.player()).ok("daily", variant=KLEINE)
    await back_up(other.service, file)
    with pytest.raises(AdminError) as refusal:
        await restore_file(node, file)
    assert "played here on another deal" in refusal.value.particulars[0]


async def test_a_name_borne_on_both_sides_is_a_conflict_until_one_is_renamed(clock, start_node):
    clock.set(CLUB["now"])
    node = await start_node()
    visitor, namesake = await node.player(), await node.player()
    await visitor.ok("rename", name="ADA")
    await namesake.ok("rename", name="Cheat")  # Once borne in the backup, but no longer.
    with pytest.raises(AdminError) as refusal:
        await restore_file(node)
    assert [line.split(": ")[0] for line in refusal.value.particulars] == [f"player:{visitor.player['id']}"]

    await visitor.ok("rename", name="Bea")
    await restore_file(node)
    assert await visitor.error("rename", name="Ada") == "name_taken"
    assert (await node.service.host.directory.player("ada")).id == CLUB["players"]["Ada"]
    assert (await node.service.host.directory.player("cheat")).id == namesake.player["id"]
