"""One stream that cannot be read spoils only what it holds."""

import msgpack
import pytest

from napoleon.eventlog.format import STORE_FORMAT
from napoleon.store.redis.keys import stream_key
from tests.support.games import KLEINE, OPENING, plant_daily
from tests.support.waiting import eventually


def add(event):
    def damage(client, key):
        client.xadd(key, {"at": 1, "key": "", "event": event}, id=f"{client.xlen(key) + 1}-0")

    return damage


def redeal_in_a_newer_format(client, key):
    _, fields = client.xrange(key)[0]
    tag, _, *rest = msgpack.unpackb(fields[b"event"])
    client.delete(key)
    client.xadd(key, fields | {b"at": 1, b"event": msgpack.packb([tag, STORE_FORMAT + 1, *rest])}, id="1-0")


DAMAGE = {
    "not msgpack": add(b"\xc1"),
    "an unknown event": add(msgpack.packb(["teleported"])),
    "an unknown move": add(msgpack.packb(["m", "t99-f1"])),
    "an undo of nothing": add(msgpack.packb(["u"])),
    "a gap": lambda client, key: client.xadd(
        key, {"at": 1, "key": "", "event": msgpack.packb(["u"])}, id="9-0"
    ),
    "another type": lambda client, key: client.set(key, "text"),
    "a newer format": redeal_in_a_newer_format,
}


def spoil(storage, stream, damage="not msgpack"):
    DAMAGE[damage](storage.client_for(stream_key(stream)), stream_key(stream))


@pytest.mark.parametrize("damage", DAMAGE)
async def test_a_game_spoils_no_list_no_table_and_no_timer(start_node, storage, clock, damage):
    node = await start_node()
    await plant_daily(node)
    unlucky, other = await node.player(), await node.player()
    bad, good = [(await player.ok("daily", variant=KLEINE))["view"]["id"] for player in (unlucky, other)]
    await other.play(good, *OPENING)
    await node.tick()
    spoil(storage, f"game:{bad}", damage)

    for asked in (node, await start_node()):  # One holds the game from before the damage.
        assert (await asked.get(f"/v1/games/{bad}", status=500))["code"] == "internal"
        assert [game["id"] for game in (await asked.get("/v1/games"))["games"]] == [good]
        table = await asked.get(f"/v1/daily/{KLEINE}/today", unlucky)
        assert [game["id"] for game in table["playing"]] == [good]
        assert (await asked.get(f"/v1/players/{unlucky.player['id']}"))["resumable"] == []
        await asked.get("/v1/daily", unlucky)
        await asked.get("/readyz")
    assert await unlucky.error("move", game=bad, seq=1, move=OPENING[0]) == "internal"
    assert [game["id"] for game in (await unlucky.ok("lobby.watch"))["games"]] == [good]
    await unlucky.play((await unlucky.new())["id"], *OPENING)

    clock.set(table["closes_at"])
    await node.tick()
    standings = (await node.get(f"/v1/daily/{KLEINE}/{table['date']}"))["standings"]
    assert [(row["game"], row["status"]) for row in standings] == [(good, "expired")]
    assert [await timers.fire_due() for timers in node.service.timers] == [None] * len(node.service.timers)


async def open_race(host, *rivals):
    race = (await host.ok("race.new", variant=KLEINE, deal="12196", seconds=60))["race"]["id"]
    for rival in rivals:
        await rival.ok("race.join", race=race)
    return race


@pytest.mark.parametrize("ending", ["resignation", "timer"])
async def test_a_race_finishes_without_an_entrants_game(node, storage, clock, ending):
    unlucky, other = await node.player(), await node.player()
    race = await open_race(unlucky, other)
    await unlucky.ok("race.start", race=race)
    clock.advance(5)
    await node.tick()
    bad, good = (entrant["game"] for entrant in (await node.get(f"/v1/races/{race}"))["entrants"])
    spoil(storage, f"game:{bad}")

    await other.ok("watch", game=good)
    await other.play(good, *OPENING)
    if ending == "timer":
        clock.advance(60)
    else:
        await other.command("resign", good)
    await node.tick()
    await eventually(lambda: any(push["race"]["status"] == "finished" for push in other.pushes("race")))
    assert [entrant["rank"] for entrant in (await node.get(f"/v1/races/{race}"))["entrants"]] == [None, 1]


async def test_a_race_spoils_no_other_race(node, storage, clock):
    host, rival = await node.player(), await node.player()
    bad, good = await open_race(host, rival), await open_race(host, rival)
    listed_bad, listed_good = await open_race(host), await open_race(host)
    for race in (bad, good):
        await host.ok("race.start", race=race)
    await node.tick()
    for race in (bad, listed_bad):
        spoil(storage, f"race:{race}")
    clock.advance(5)
    await node.tick()
    await node.get(f"/v1/races/{bad}", status=500)
    assert (await node.get(f"/v1/races/{good}"))["status"] == "running"
    assert [race["id"] for race in (await node.get("/v1/races"))["races"]] == [listed_good]


async def test_a_player_spoils_no_table(node, storage):
    await plant_daily(node)
    player = await node.player()
    game = (await player.ok("daily", variant=KLEINE))["view"]["id"]
    spoil(storage, f"player:{player.player['id']}")
    await player.command("resign", game)
    await node.tick()
    (row,) = (await node.get(f"/v1/daily/{KLEINE}/today"))["standings"]
    assert (row["game"], row["player"]["name"]) == (game, "Unknown player")
    await node.get(f"/v1/games/{game}")


async def test_a_day_spoils_no_other_day(node, storage):
    for day in ("2030-01-10", "2030-01-11"):
        await plant_daily(node, day=day)
    await node.tick()
    spoil(storage, f"day:{KLEINE}:2030-01-11")
    days = (await node.get(f"/v1/daily/{KLEINE}"))["days"]
    assert [(day["date"], day["deal"]) for day in days] == [("2030-01-11", None), ("2030-01-10", "12196")]
