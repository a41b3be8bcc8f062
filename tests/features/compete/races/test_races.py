import asyncio

import pytest

from tests.support.contests import open_race, pushed, take_seat
from tests.support.games import OPENING, winning_line
from tests.support.streams import lose_own_notes
from tests.support.waiting import eventually

pytestmark = pytest.mark.also_on_cluster


async def test_a_race_from_link_to_rematch(start_node, clock):
    clock.set("2030-01-15T12:00Z")
    here, there = await start_node(), await start_node()
    host, rival, spectator = await here.player(), await there.player(), await there.connect()
    race = await open_race(host, deal="1")
    assert await host.error("race.start", race=race) == "forbidden"
    (listed,) = (await here.get("/v1/races"))["races"]
    assert (listed["id"], listed["seconds"], listed["chosen_deal"], listed["deal"]) == (race, 900, True, None)
    await rival.ok("race.join", race=race)
    await spectator.ok("race.watch", race=race)
    assert await rival.error("race.start", race=race) == "forbidden"

    starting = (await host.ok("race.start", race=race))["race"]
    assert (starting["status"], starting["starts_at"]) == ("starting", clock() + 5000)
    clock.advance(4.999)
    await here.tick()
    assert [entrant["game"] for entrant in (await there.get(f"/v1/races/{race}"))["entrants"]] == [None, None]
    assert (await here.get("/v1/races"))["races"] == []
    assert await (await here.player()).error("race.join", race=race) == "forbidden"

    clock.advance(0.001)
    views = [await take_seat(player) for player in (host, rival)]
    assert views[0]["piles"] == views[1]["piles"]
    assert (views[0]["mode"], views[0]["started_at"], views[0]["deal"]) == (
        "race",
        starting["starts_at"],
        None,
    )
    clock.advance(30)
    await rival.play(rival.game, *winning_line())
    await eventually(lambda: host.pushes("race")[-1]["race"]["entrants"][1]["status"] == "won")
    assert await rival.error("race.rematch", race=race) == "forbidden"
    await host.command("resign", host.game)

    finished = await pushed(spectator, "finished")
    assert [(e["rank"], e["home"], e["ms"]) for e in finished["entrants"]] == [(2, 4, 0), (1, 52, 30_000)]
    assert finished == await here.get(f"/v1/races/{race}")
    assert (await spectator.ok("watch", game=rival.game))["view"]["deal"] == finished["deal"] == "1"

    again = await asyncio.gather(*(player.ok("race.rematch", race=race) for player in (host, rival)))
    rematch = await here.get(f"/v1/races/{again[0]['race']['id']}")
    assert (rematch["id"], len(rematch["entrants"]), rematch["chosen_deal"]) == (
        again[1]["race"]["id"],
        2,
        False,
    )
    await eventually(lambda: spectator.pushes("race")[-1]["race"]["rematch"] == rematch["id"])


async def test_time_runs_out_and_equal_results_share_a_rank(node, clock):
    clock.set("2030-01-15T12:00Z")
    players = [await node.player() for _ in range(4)]
    race = await open_race(*players, seconds=60)
    await players[0].ok("race.start", race=race)
    clock.advance(5)
    for player in players:
        await take_seat(player)
    await players[0].play(players[0].game, "t1-c1", *OPENING[:2], "undo")
    await players[1].play(players[1].game, *OPENING[:2])
    clock.advance(1)
    await players[2].play(players[2].game, *OPENING[:2])
    clock.advance(59)
    entrants = (await pushed(players[3], "finished"))["entrants"]
    assert [(e["rank"], e["home"]) for e in entrants] == [(1, 6), (1, 6), (3, 6), (4, 4)]
    assert {entrant["status"] for entrant in entrants} == {"expired"}


async def test_another_node_starts_the_race_of_one_that_died(start_node, clock):
    doomed, survivor = await start_node(), await start_node()
    host, rival = await doomed.player(), await survivor.player()
    race = await open_race(host, rival)
    await doomed.tick()
    lose_own_notes(doomed.service)
    starts_at = (await host.ok("race.start", race=race))["race"]["starts_at"]
    await doomed.stop()
    clock.advance(5)
    assert (await take_seat(rival))["started_at"] == starts_at


async def test_races_catch_up_after_a_restart(start_node, clock):
    node = await start_node()
    host, rival = await node.player(), await node.player()
    started, forgotten = await open_race(host, rival), await open_race(host)
    await host.ok("race.start", race=started)
    await node.stop()
    clock.advance(hours=24)
    node = await start_node()

    async def both_finished():
        races = [await node.get(f"/v1/races/{race}") for race in (started, forgotten)]
        return all(race["status"] == "finished" for race in races) and races

    started, forgotten = await eventually(both_finished)
    assert (started["abandoned"], forgotten["abandoned"]) == (False, True)
    assert [entrant["status"] for entrant in started["entrants"]] == ["expired"] * 2
    assert (await node.get("/v1/races"))["races"] == []


async def test_sixteen_get_in_when_twenty_try_at_once(node):
    host, *rivals = [await node.player() for _ in range(21)]
    race = await open_race(host, key="k")
    assert await open_race(host, key="k") == race
    replies = await asyncio.gather(*(rival.ask("race.join", race=race) for rival in rivals))
    assert sorted(reply.get("code", "ok") for reply in replies) == ["limit"] * 5 + ["ok"] * 15
    assert len((await host.ok("race.join", race=race))["race"]["entrants"]) == 16


async def test_the_next_entrant_hosts_when_the_host_leaves(node):
    host, rival = await node.player(), await node.player()
    race = await open_race(host, rival)
    assert (await host.ok("race.leave", race=race))["race"]["host"] == rival.player["id"]
    assert (await rival.ok("race.leave", race=race))["race"]["abandoned"] is True
    assert await host.error("race.join", race=race) == "forbidden"
    assert await host.error("race.watch", race="nothing") == "not_found"


async def test_an_exhibition_is_veiled_only_for_rivals_still_playing(node, clock):
    host, rival, spectator = await node.player(), await node.player(), await node.connect()
    await host.ok("race.start", race=await open_race(host, rival, exhibition=True))
    clock.advance(5)
    await take_seat(host)
    await take_seat(rival)

    async def seen_by(wire):
        view = (await wire.ok("watch", game=host.game))["view"]
        return view["veiled"], view["deal"]

    assert (await seen_by(spectator), await seen_by(rival)) == ((False, None), (True, None))
    await rival.command("resign", rival.game)
    assert await seen_by(rival) == (False, None)


async def test_coming_and_going_shuts_out_only_who_does_it(node):
    host, restless = await node.player(), await node.player()
    race = await open_race(host)
    for _ in range(6):
        await restless.ok("race.join", race=race)
        await restless.ok("race.leave", race=race)
    assert await restless.error("race.join", race=race) == "limit"
    await (heir := await node.player()).ok("race.join", race=race)
    await node.service.players.ban(host.player["id"])
    await node.tick()
    assert [each["host"] for each in (await node.get("/v1/races"))["races"]] == [heir.player["id"]]


async def test_an_abandoned_rematch_can_be_asked_for_again(node, clock):
    host, rival = await node.player(), await node.player()
    race = await open_race(host, rival, seconds=1)
    await host.ok("race.start", race=race)
    clock.advance(6)
    await pushed(host, "finished")
    first = (await host.ok("race.rematch", race=race))["race"]["id"]
    await host.ok("race.leave", race=first)
    second, joined = [(await player.ok("race.rematch", race=race))["race"] for player in (rival, host)]
    assert first != second["id"] == joined["id"] == (await node.get(f"/v1/races/{race}"))["rematch"]
    assert len(joined["entrants"]) == 2
