import asyncio

import pytest
from msgspec.msgpack import encode as encode_event

from napoleon.admin.check import check
from napoleon.admin.rebuild import finish_abandoned_rebuild, rebuild
from napoleon.dailies.model import Drawn
from napoleon.eventlog.log import Entry
from napoleon.rules.game import Ended, Hinted, Moved, Undone
from napoleon.store.keys import stream_key, view_key
from napoleon.store.rebuilding import Rebuilding
from tests.compatibility.club import DAY
from tests.compatibility.fixture import CLUB, require_club
from tests.operations.test_backup import Interrupted, interrupt_at
from tests.support.games import KLEINE, plant_daily

OPEN, WON = (f"game:{CLUB['games'][label]}" for label in ("open", "won"))
ADA, RACE = f"player:{CLUB['players']['Ada']}", f"race:{CLUB['races']['finished']}"


async def add(node, stream, event):
    streams = node.service.store.inventory
    last = await streams.end(stream)
    body = event if isinstance(event, bytes) else encode_event(event)
    assert await streams.put(stream, last.seq, [Entry(last.seq + 1, last.at, b"", body)])


@pytest.mark.parametrize(
    ("stream", "event", "reason"),
    [
        (OPEN, Moved("t1-f1"), "event 6: "),
        (OPEN, Ended("won"), "all its cards are home"),
        (OPEN, Ended("expired"), "does not expire"),
        (WON, Undone(), "the game was over"),
        (OPEN, b"\xc1", "event 6"),
        (ADA, b"\x91\xa1?", "event 3"),
        (RACE, b"\x01", "event "),
        (f"day:{KLEINE}:{DAY}", b"\x01", "event 2"),
    ],
)
async def test_check_names_the_one_damaged_stream(club, stream, event, reason):
    await add(club, stream, event)
    _, damaged = await check(club.service)
    assert list(damaged) == [stream]
    assert reason in damaged[stream]


async def test_check_finds_what_a_node_would_serve(node):
    await plant_daily(node)
    wire = await node.player()
    casual, daily = (await wire.new())["id"], (await wire.ok("daily", variant=KLEINE))["view"]["id"]
    await add(node, f"game:{casual}", Moved("t1-f1"))
    await add(node, f"game:{daily}", Hinted("lost"))
    assert (await node.get(f"/v1/games/{casual}"))["seq"] == 2
    assert (await check(node.service))[1].keys() == {f"game:{casual}", f"game:{daily}"}


async def test_check_finds_gaps_foreign_keys_and_missing_streams(club, storage, start_node):
    raced, day = f"game:{CLUB['games']['raced']}", f"day:{KLEINE}:2026-01-01"
    storage.client.xdel(stream_key(WON), "3-0")
    storage.client.set(stream_key(OPEN), "text")
    storage.client.set(stream_key("game:stray"), "text")
    storage.client.delete(stream_key(raced), stream_key(f"player:{CLUB['players']['Robot']}"))
    await club.service.store.inventory.put(
        day, 0, [Entry(1, 1, b"", encode_event(Drawn("12196", ("t7-f2",), 1, 2)))]
    )
    _, damaged = await check(club.service)
    assert damaged.keys() == {WON, OPEN, RACE, day, "game:stray", f"game:{CLUB['games']['bot']}"}
    assert raced in damaged[RACE]
    uncached = await start_node()
    assert (await rebuild(uncached.service))[1].keys() == {WON, OPEN, "game:stray"}


@pytest.mark.also_on_cluster
async def test_rebuild_drops_what_is_false_and_brings_back_what_is_missing(club, storage):
    ranks = view_key(f"daily:{KLEINE}:{DAY}:people", "ranks")
    storage.client_for(ranks).zadd(ranks, {"a:b:won": 1})
    storage.client_for(order := view_key(ADA, "order")).delete(order)
    with pytest.raises(AssertionError):
        await require_club(club)
    assert (await rebuild(club.service))[1] == {}
    await require_club(club)
    assert await Rebuilding(club.service.database).unfinished() is None


async def test_timers_survive_a_rebuild(club, clock):
    await rebuild(club.service)
    clock.advance(hours=25)
    await club.tick()
    assert (await club.get(f"/v1/races/{CLUB['races']['open']}"))["abandoned"]


async def test_a_node_finishes_an_interrupted_rebuild_but_leaves_a_live_one_alone(club):
    with pytest.raises(Interrupted):
        await rebuild(club.service, interrupt_at("Clearing"))
    rebuilding = Rebuilding(club.service.database)
    async with rebuilding.working_on(b"another"):
        await asyncio.sleep(0)
        await finish_abandoned_rebuild(club.service)
    assert (await club.get(f"/v1/daily/{KLEINE}/{DAY}"))["total"] == 0
    await finish_abandoned_rebuild(club.service)
    await require_club(club)
    assert await rebuilding.unfinished() is None


async def test_results_that_arrive_during_rebuilds_are_kept(node, start_node):
    await plant_daily(node)
    admin = await start_node()

    async def attempt(count):
        for _ in range(count):
            wire = await node.player()
            await wire.command("resign", (await wire.ok("daily", variant=KLEINE))["view"]["id"])

    playing = asyncio.gather(*(attempt(10) for _ in range(3)))
    while not playing.done():
        await rebuild(admin.service)
    await playing
    await node.tick()
    assert (await node.get(f"/v1/daily/{KLEINE}/today"))["total"] == 30
