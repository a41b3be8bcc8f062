"""Races as events: private, a club's, scheduled, large, and played again."""

import asyncio
import csv
import io
import json

import pytest

from napoleon.admin.check import check
from napoleon.admin.rebuild import rebuild
from napoleon.features.compete.races.model import Join
from napoleon.runtime.clock import DAY, HOUR, MINUTE
from napoleon.runtime.ids import derived_id
from tests.support.contests import open_race, pushed, take_seat
from tests.support.games import KLEINE, OPENING
from tests.support.streams import lose_own_notes
from tests.support.waiting import eventually

EVENING = "2030-01-15T19:00Z"


def ids(race):
    return [entrant["player"]["id"] for entrant in race["entrants"]]


async def listed(node, status, viewer=None, club=None):
    query = f"status={status}" + (f"&club={club}" if club else "")
    return [race["id"] for race in (await node.get(f"/v1/races?{query}", viewer))["races"]]


async def run(clock, race, host, *rivals):
    await host.ok("race.start", race=race)
    clock.advance(5)
    for player in (host, *rivals):
        await eventually(lambda p=player: any(is_running(push["race"], race) for push in p.pushes("race")))
        await take_seat(player)


def is_running(race, race_id):
    return (race["id"], race["status"]) == (race_id, "running")


def table(text):
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:])))


async def test_a_private_races_id_reaches_no_outsider(node, clock):
    clock.set(EVENING)
    host, rival, outsider = await node.player(), await node.player(), await node.player(binary=False)
    await outsider.ok("lobby.watch")
    await outsider.ok("player.watch", player=host.player["id"])
    race = await open_race(host, rival, private=True, key="1")
    assert await open_race(host, private=True, key="1") == race
    assert race != derived_id("race.new", host.player["id"], "1")
    seen = []

    async def look(*more):
        for path in (
            *(f"/v1/races?status={status}" for status in ("open", "running", "finished")),
            *("/v1/games", f"/v1/players/{host.player['id']}", *more),
        ):
            seen.extend([await node.get(path, viewer) for viewer in (None, outsider)])

    await look()
    await run(clock, race, host, rival)
    game = host.game
    await outsider.ok("watch", game=game, after=0)
    assert (await outsider.ok("watch", game=game))["view"]["race"] is None
    assert (await rival.ok("watch", game=game))["view"]["race"] == race
    await host.play(game, OPENING[0])
    await look(f"/v1/games/{game}", f"/game/{game}")
    clock.advance(hours=1)
    await pushed(host, "finished")
    rematch = (await host.ok("race.rematch", race=race))["race"]
    await look(f"/v1/games/{game}", f"/game/{game}", f"/v1/games/{game}/record")

    assert rematch["private"] and (await node.get(f"/v1/games/{game}", host))["race"] == race
    everything = json.dumps([seen, outsider.messages])
    assert game in everything and race not in everything and rematch["id"] not in everything
    assert ids(await node.get(f"/v1/races/{race}")) == [host.player["id"], rival.player["id"]]


async def test_a_clubs_race_is_for_its_members_while_they_are_members(start_node, clock):
    clock.set(EVENING)
    node, other = await start_node(), await start_node()
    owner, member, idler, stranger = [await node.player() for _ in range(4)]
    expelled = await other.player()
    club = (await owner.ok("club.new", name="Tuesdays"))["club"]
    for player in (member, idler, expelled):
        await player.ok("club.join", club=club["id"], code=club["code"])
    assert await stranger.error("race.new", variant=KLEINE, deal="1", club=club["id"]) == "forbidden"
    race = await open_race(expelled, owner, member, club=club["id"], exhibition=True)

    for request in ("race.join", "race.watch", "race.leave", "race.rematch"):
        assert await stranger.error(request, race=race) == "forbidden"
    for path in (f"/{race}", f"/{race}?format=csv", f"/{race}/calendar", f"?club={club['id']}"):
        for viewer in (None, stranger):
            await node.get(f"/v1/races{path}", viewer, status=403)
    assert "Kleine" not in await node.get(f"/race/{race}")
    assert (await listed(node, "open"), await listed(node, "open", idler, club["id"])) == ([], [race])

    await owner.ok("club.leave", club=club["id"], player=expelled.player["id"])
    await eventually(lambda: expelled.pushes("club.left"))
    heard = len(expelled.messages)
    await run(clock, race, owner, member)
    assert ids(await pushed(owner, "running")) == [owner.player["id"], member.player["id"]]
    await expelled.ok("ping")
    assert len(expelled.messages) == heard + 1
    views = [await node.get(f"/v1/games/{owner.game}", viewer) for viewer in (idler, stranger, expelled)]
    assert [(view["race"], view["veiled"]) for view in views] == [(race, False), (None, True), (None, True)]
    assert (await listed(node, "running"), await listed(node, "running", idler, club["id"])) == ([], [race])

    spectator = await other.player(token=idler.token)
    assert (await spectator.ok("watch", game=owner.game))["view"]["piles"]
    await owner.ok("club.leave", club=club["id"], player=idler.player["id"])
    (reset,) = await eventually(lambda: spectator.pushes("reset"))
    assert (reset["view"]["piles"], reset["view"]["race"]) == (None, None)
    await owner.play(owner.game, OPENING[0])
    (update,) = await eventually(lambda: spectator.pushes("update"))
    assert "cards" not in update["events"][0]


async def test_a_clubs_page_shows_the_soonest_of_a_months_events(node, clock):
    clock.set(EVENING)
    owner, races = await node.player(), []
    club = (await owner.ok("club.new", name="Nightly"))["club"]["id"]
    for day in range(1, 13):
        clock.advance(1)
        races.append(await open_race(owner, club=club, starts_at=clock() + day * DAY))
        await owner.ok("race.unwatch", race=races[-1])
    await node.tick()
    assert [race["id"] for race in (await node.get(f"/v1/clubs/{club}/home", owner))["races"]] == races[:10]


async def test_a_host_keeps_out_bots_and_removes_an_entrant_for_good(node, clock):
    host, rival, pest, bot = [await node.player(bot=number == 3) for number in range(4)]
    for capacity in (1, 501):
        assert await host.error("race.new", variant=KLEINE, capacity=capacity) == "bad_request"
    race = await open_race(host, pest, bots=False, capacity=2, seconds=60)
    assert await bot.error("race.join", race=race) == "forbidden"
    assert await rival.error("race.join", race=race) == "limit"
    assert await pest.error("race.remove", race=race, player=host.player["id"]) == "forbidden"
    assert await host.error("race.remove", race=race, player=host.player["id"]) == "forbidden"
    assert await host.error("race.remove", race=race, player="nobody") == "not_found"
    for _ in range(2):
        reply = await host.ok("race.remove", race=race, player=pest.player["id"])
        assert ids(reply["race"]) == [host.player["id"]]
    assert await pest.error("race.join", race=race) == "forbidden"
    await rival.ok("race.join", race=race)
    await run(clock, race, host, rival)
    assert await host.error("race.remove", race=race, player=rival.player["id"]) == "forbidden"
    assert await listed(node, "running") == [race]
    clock.advance(60)
    await pushed(host, "finished")
    rematch = (await host.ok("race.rematch", race=race))["race"]["id"]
    assert [await player.error("race.join", race=rematch) for player in (pest, bot)] == ["forbidden"] * 2
    assert [await listed(node, s) for s in ("open", "running", "finished")] == [[rematch], [], [race]]
    await node.get("/v1/races?status=soon", status=400)


@pytest.mark.also_on_cluster
async def test_a_scheduled_race_starts_on_time_though_every_node_was_down(start_node, clock):
    clock.set(EVENING)
    node, eight = await start_node(), clock() + HOUR
    host, fickle = await node.player(), await node.player()
    for wrong in (clock(), clock() + 30 * DAY + 1):
        assert await host.error("race.new", variant=KLEINE, starts_at=wrong) == "bad_request"
    deserted = await open_race(fickle, starts_at=eight)
    assert (await fickle.ok("race.leave", race=deserted))["race"]["status"] == "open"
    missed = await open_race(fickle, starts_at=eight - 30 * MINUTE, seconds=60)
    await node.tick()
    lose_own_notes(node.service)
    race = await open_race(host, starts_at=eight, seconds=600, key="k")
    assert await host.error("race.start", race=race) == "forbidden"
    calendar = await node.get(f"/v1/races/{race}/calendar")
    assert "\r\nDTSTART:20300115T200000Z\r\nDTEND:20300115T201000Z\r\n" in calendar
    assert f"\r\nURL:{node.url}/race/{race}\r\n" in calendar.replace("\r\n ", "")
    assert "15 January at 20:00 UTC" in await node.get(f"/race/{race}")
    await node.stop()

    clock.set(eight + MINUTE)
    node = await start_node()
    host = await node.player(token=host.token)
    await node.tick()
    assert await open_race(host, starts_at=eight, seconds=600, key="k") == race
    running, deserted, missed = [await node.get(f"/v1/races/{id_}") for id_ in (race, deserted, missed)]
    view = (await host.ok("watch", game=running["entrants"][0]["game"]))["view"]
    assert (running["status"], view["started_at"], view["closes_at"]) == (
        "running",
        eight,
        eight + 10 * MINUTE,
    )
    assert (deserted["status"], deserted["abandoned"]) == ("finished", True)
    assert (missed["status"], missed["entrants"][0]["status"]) == ("finished", "expired")
    assert await listed(node, "finished") == [missed["id"]]


async def test_latecomers_share_the_clock_for_the_first_half(start_node, clock):
    clock.set(EVENING)
    node, other, start = await start_node(), await start_node(), clock() + MINUTE
    host, presenter, pest, too_late = [await node.player() for _ in range(4)]
    late = await other.player()
    race = await open_race(host, starts_at=start, seconds=600)
    exhibition = await open_race(presenter, starts_at=start, exhibition=True)
    clock.set(start)
    assert await too_late.error("race.join", race=exhibition) == "forbidden"
    await node.tick()
    board = (await take_seat(host))["piles"]
    await host.command("resign", host.game)
    await node.tick()
    assert await host.error("race.finish", race=race) == "forbidden"

    clock.advance(100)
    for player in (late, pest):
        joined = (await player.ok("race.join", race=race))["race"]
        player.game = joined["entrants"][-1]["game"]
        view = (await player.ok("watch", game=player.game))["view"]
        assert (view["piles"], view["started_at"], view["closes_at"]) == (board, start, joined["closes_at"])
    await late.play(late.game, *OPENING[:2])
    assert await late.error("race.remove", race=race, player=pest.player["id"]) == "forbidden"
    assert await host.error("race.remove", race=race, player=late.player["id"]) == "forbidden"
    left = (await host.ok("race.remove", race=race, player=pest.player["id"]))["race"]
    assert [(e["rank"], e["ms"], e["status"]) for e in left["entrants"]] == [
        (2, 0, "resigned"),
        (1, 100_000, "playing"),
    ]
    assert await pest.error("race.join", race=race) == "forbidden"
    assert (await node.get(f"/v1/games/{pest.game}"))["status"] == "expired"
    assert (await node.get(f"/v1/games/{late.game}", pest))["veiled"]

    await late.command("resign", late.game)
    clock.set(start + 5 * MINUTE - 1)
    await node.tick()
    assert (await node.get(f"/v1/races/{race}"))["status"] == "running"
    clock.advance(0.001)
    assert await too_late.error("race.join", race=race) == "forbidden"
    await node.tick()
    assert (await node.get(f"/v1/races/{race}"))["status"] == "finished"
    assert ((await check(node.service))[1], (await rebuild(node.service))[1]) == ({}, {})
    assert [await listed(node, status) for status in ("running", "finished")] == [[exhibition], [race]]


async def test_a_latecomer_is_dealt_in_though_the_node_that_admitted_them_died(start_node, clock):
    clock.set(EVENING)
    doomed = await start_node()
    host, late = await doomed.player(), await doomed.player()
    race = await open_race(host, starts_at=clock() + MINUTE)
    clock.advance(70)
    await doomed.tick()
    lose_own_notes(doomed.service)
    await doomed.service.races.repository.execute(race, Join(late.player["id"]))
    await doomed.stop()
    node = await start_node()
    await node.tick()
    assert [entry["status"] for entry in (await node.get(f"/v1/races/{race}"))["entrants"]] == ["playing"] * 2


async def test_rematches_keep_a_score_and_tables_download(node, clock, monkeypatch):
    async def known_deal(variant, asker):
        return 12196, ()

    monkeypatch.setattr(node.service.games.dealer, "winnable_deal", known_deal)
    clock.set(EVENING)
    ada, bob, eve = [await node.player() for _ in range(3)]
    await ada.ok("rename", name="=1+1")
    race, winning_games = await open_race(ada, bob, eve), []
    for winner, entrants in ((ada, (ada, bob, eve)), (bob, (ada, bob)), (ada, (ada, bob))):
        if winning_games:
            race, *_ = [(await player.ok("race.rematch", race=race))["race"]["id"] for player in entrants]
        await ada.ok("race.start", race=race)
        clock.advance(5)
        await node.tick()
        for player, entry in zip(entrants, (await node.get(f"/v1/races/{race}"))["entrants"], strict=True):
            await player.ok("watch", game=entry["game"])
            if player is winner:
                await player.play(entry["game"], *OPENING[:2])
                winning_games.append(entry["game"])
            await player.command("resign", entry["game"])
        await node.tick()

    async def score():
        shown = await node.get(f"/v1/races/{race}")
        assert shown["round"] == 3
        return [(s["player"]["id"], s["rank"], s["points"], s["wins"], s["races"]) for s in shown["score"]]

    a, b, e = (player.player["id"] for player in (ada, bob, eve))
    assert await score() == [(a, 1, 3, 2, 3), (b, 2, 1, 1, 3), (e, 3, 0, 0, 1)]
    first = table(await node.get(f"/v1/races/{race}?format=csv"))[0]
    assert (first["rank"], first["name"], first["home"]) == ("1", "'=1+1", "6")
    rows = table(await node.get(f"/v1/races/{race}?format=csv&score=true"))
    assert [row["points"] for row in rows] == ["3", "1", "0"]
    rows = table(await node.get("/v1/races?status=finished&format=csv"))
    assert [row["entrants"] for row in rows] == ["2", "2", "3"]
    await node.service.players.void(a, winning_games[0])
    assert await score() == [(b, 1, 1, 2, 3), (a, 2, 1, 1, 2), (e, 3, 0, 1, 1)]


async def test_a_large_race_sends_each_socket_the_leaders_and_their_neighbours(start_node, clock):
    clock.set(EVENING)
    node, other = await start_node(), await start_node()

    players = [await (other if number % 2 else node).player() for number in range(40)]
    host, own, everyone = players[0], players[25], [player.player["id"] for player in players]
    onlooker = await other.connect()
    race = await open_race(*players, capacity=500)
    assert ids((await host.ok("race.watch", race=race))["race"]) == everyone
    assert ids((await onlooker.ok("race.watch", race=race))["race"]) == everyone[:10]
    assert ids((await onlooker.ok("lobby.watch"))["races"][0]) == everyone[:10]
    await run(clock, race, *players)
    assert ids(await pushed(own, "running")) == everyone[:10] + everyone[23:28]

    def latest(wire):
        return wire.pushes("race")[-1]["race"]

    await players[39].play(players[39].game, *OPENING[:2])
    await eventually(lambda: ids(latest(own)) == [everyone[39], *everyone[:9], *everyone[23:28]])
    assert [e["rank"] for e in latest(own)["entrants"]] == [1] + [2] * 14
    assert (latest(own)["total"], latest(own)["playing"]) == (40, 40)

    await asyncio.gather(*(player.command("resign", player.game) for player in players))
    await pushed(own, "finished")
    assert len((await node.get(f"/v1/races/{race}"))["entrants"]) == 40
    (past,) = (await node.get("/v1/races?status=finished"))["races"]
    assert past == await pushed(onlooker, "finished")
    assert (len(past["entrants"]), past["total"], past["playing"]) == (10, 40, 0)
