import pytest
from msgspec.msgpack import encode as encode_event

from napoleon.admin.check import check
from napoleon.admin.rebuild import rebuild
from napoleon.eventlog.log import Entry
from napoleon.features.compete.dailies.model import Drawn
from napoleon.rules.game import Ended, Hinted, Moved, Undone
from napoleon.store.redis.keys import stream_key
from tests.support.compatibility.club import DAY
from tests.support.compatibility.fixture import CLUB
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
