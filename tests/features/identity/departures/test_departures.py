"""Nothing waits on someone who has gone, and an event can be moved or called off."""

import random

import pytest

from napoleon.features.identity.clubs import model as clubs
from napoleon.runtime.clock import DAY, HOUR, MINUTE
from tests.support.games import KLEINE, OPENING
from tests.support.waiting import eventually


def id_of(wire):
    return wire.player["id"]


def ids(race):
    return [entrant["player"]["id"] for entrant in race["entrants"]]


async def open_race(host, *rivals, **terms):
    race = (await host.ok("race.new", variant=KLEINE, deal="12196", **terms))["race"]["id"]
    for rival in rivals:
        await rival.ok("race.join", race=race)
    return race


async def go(node, wire, how):
    if how == "offline":
        await wire.close()
        await eventually(lambda: all(session.player != id_of(wire) for session in node.node.sessions))
    else:
        await (node.service.players.ban if how == "banned" else node.service.deletion.order)(id_of(wire))
    await node.tick()


async def pass_time(seconds, *nodes):
    """In steps, since a leap of the clock puts who is online in doubt."""
    for start in range(0, seconds, 40):
        nodes[0].clock.advance(min(40, seconds - start))
        for node in nodes:
            await node.service.online.share()
    await nodes[0].tick()


@pytest.mark.parametrize("how", ["offline", "banned", "deleted"])
async def test_a_race_passes_on_from_its_host(start_node, clock, how):
    clock.set(clock())
    here, there = await start_node(), await start_node()
    host, heir, rival, newcomer = await there.player(), *[await here.player() for _ in range(3)]
    race = await open_race(host, heir, rival, capacity=3)
    await go(there, host, how)
    if how == "offline":
        await pass_time(29, here, there)
        assert await heir.error("race.start", race=race) == "forbidden"
        await pass_time(1, here, there)
    await eventually(lambda: (sent := rival.pushes("race")) and sent[-1]["race"]["host"] == id_of(heir))
    await newcomer.ok("race.join", race=race)
    assert ids((await heir.ok("race.start", race=race))["race"]) == list(map(id_of, (heir, rival, newcomer)))


async def test_a_step_of_the_clock_costs_nobody_a_place(start_node, clock):
    here, there = await start_node(), await start_node()
    host, rival = await there.player(), await here.player()
    race = await open_race(host, rival)
    clock.advance(hours=1)
    await here.service.online.share()
    assert len(ids(await here.get(f"/v1/races/{race}"))) == 2


@pytest.mark.also_on_cluster
async def test_an_event_is_moved_and_called_off_and_its_calendar_follows(node, clock):
    owner, host, guest = [await node.player() for _ in range(3)]
    club = (await owner.ok("club.new", name="Old Guard"))["club"]
    for wire in (host, guest):
        await wire.ok("club.join", club=club["id"], code=club["code"])
    clock.set("2030-01-15T12:00Z")
    race = await open_race(host, guest, club=club["id"], starts_at=clock() + 20 * DAY)
    private = await open_race(owner, guest, private=True, starts_at=clock() + 2 * HOUR)

    async def own(wire):
        return [race["id"] for race in (await node.get("/v1/me/races", wire))["races"]]

    async def calendar():
        return set((await node.get(f"/v1/races/{race}/calendar", guest)).split())

    assert (await own(guest), await own(host)) == ([private, race], [race])
    await node.get("/v1/me/races", status=401)
    assert {"SEQUENCE:0", "STATUS:CONFIRMED"} <= await calendar()
    assert await guest.error("race.cancel", race=race) == "forbidden"
    assert await guest.error("race.reschedule", race=race, starts_at=clock() + HOUR) == "forbidden"
    assert await host.error("race.reschedule", race=race, starts_at=clock() - 1) == "bad_request"
    for _ in range(2):
        await host.ok("race.reschedule", race=race, starts_at=clock() + HOUR)
    assert {"SEQUENCE:1", "DTSTART:20300115T130000Z"} <= await calendar()
    assert await own(guest) == [race, private]
    for _ in range(2):
        assert (await owner.ok("race.cancel", race=race))["race"]["abandoned"]
    assert {"SEQUENCE:2", "STATUS:CANCELLED"} <= await calendar()
    assert await owner.error("race.join", race=race) == "forbidden"

    await owner.ok("race.reschedule", race=private, starts_at=clock() + MINUTE)
    await pass_time(60, node)
    assert [race["status"] for race in (await node.get("/v1/me/races", guest))["races"]] == ["running"]
    assert await owner.error("race.cancel", race=private) == "forbidden"


async def test_a_full_event_frees_places_and_ends_with_its_games(node, clock):
    host, deleted, banned, late = [await node.player() for _ in range(4)]
    race = await open_race(host, deleted, capacity=2, starts_at=clock() + MINUTE)
    await go(node, deleted, "deleted")
    await banned.ok("race.join", race=race)
    await pass_time(60, node)
    assert await late.error("race.join", race=race) == "limit"
    await go(node, banned, "banned")
    entrants = (await late.ok("race.join", race=race))["race"]["entrants"]
    for wire, entrant in zip((host, late), entrants, strict=True):
        await wire.ok("watch", game=entrant["game"])
        await wire.command("resign", entrant["game"])
    await node.tick()
    assert (await node.get(f"/v1/races/{race}"))["status"] == "finished"
    await node.service.players.ban(id_of(banned), banned=False)
    assert id_of(banned) in ids(await node.get(f"/v1/races/{race}"))


async def test_a_club_passes_to_a_member_who_can_act(node, monkeypatch):
    monkeypatch.setattr(clubs, "MAX_MEMBERS", 3)
    owner, second, third, newcomer = [await node.player() for _ in range(4)]
    club = (await owner.ok("club.new", name="Old Guard"))["club"]
    link = {"club": club["id"], "code": club["code"]}
    for wire in (second, third):
        await wire.ok("club.join", **link)
    assert await newcomer.error("club.join", **link) == "limit"
    await go(node, second, "banned")
    assert await owner.error("club.transfer", club=club["id"], player=id_of(second)) == "forbidden"
    await newcomer.ok("club.join", **link)
    for leaver, how, heir in ((owner, "deleted", third), (third, "banned", newcomer)):
        await go(node, leaver, how)
        await heir.ok("club.relink", club=club["id"])
    await go(node, newcomer, "banned")
    await node.service.players.ban(id_of(second), banned=False)
    await (await node.player(token=second.token)).ok("club.relink", club=club["id"])


@pytest.mark.parametrize("how", ["banned", "deleted"])
async def test_a_shared_game_passes_to_a_guest(node, how):
    owner, heir, guest = [await node.player() for _ in range(3)]
    game = (await owner.new())["id"]
    code = (await owner.ok("table.open", game=game))["code"]
    for wire in (heir, guest):
        await wire.ok("table.join", game=game, code=code)
    await go(node, owner, how)
    view = (await heir.ok("watch", game=game))["view"]
    assert [seat["id"] for seat in view["seats"]] == [id_of(heir), id_of(guest)]
    assert await guest.error("resign", game=game, seq=view["seq"]) == "forbidden"
    assert (await heir.ok("table.leave", game=game, player=id_of(guest)))["code"] not in (None, code)
    await heir.ok("watch", game=game)
    await heir.play(game, OPENING[0])
    assert (await heir.command("resign", game))["events"][0]["by"] == id_of(heir)


async def test_a_practice_game_is_no_challenge(node):
    wire = await node.player()
    practice = (await wire.new(moves=OPENING[:2]))["id"]
    await wire.command("resign", practice)
    assert await wire.error("new", variant=KLEINE, ghost=practice) == "forbidden"


@pytest.mark.parametrize("seed", range(4))
async def test_whatever_happens_someone_present_can_move_each_thing_on(node, clock, monkeypatch, seed):
    async def any_deal(*_):
        return 12196, ()

    monkeypatch.setattr(node.service.games.dealer, "winnable_deal", any_deal)
    clock.set(clock())
    chance, present, away, races = random.Random(seed), [], [], []

    async def arrive(**hello):
        present.append(wire := await node.player(**hello))
        await wire.ask("club.join", club=club["id"], code=club["code"])
        await wire.ask("table.join", game=game, code=code)

    founder = await node.player()
    club, game = (await founder.ok("club.new", name="Old Guard"))["club"], (await founder.new())["id"]
    code = (await founder.ok("table.open", game=game))["code"]
    await founder.close()
    await arrive(token=founder.token)

    async def step(action):
        wire = chance.choice(present)
        if action == "new":
            start = chance.choice([None, None, clock() + MINUTE])
            races.append(await open_race(wire, seconds=chance.choice([20, 300]), capacity=3, starts_at=start))
        elif action in ("offline", "banned", "deleted"):
            present.remove(wire)
            away.extend([wire] * (action != "deleted"))
            await go(node, wire, action)
            await go(node, wire, "offline")
        elif action == "return" and away:
            await node.service.players.ban(id_of(wire := away.pop(0)), banned=False)
            await arrive(token=wire.token)
        elif action == "wait":
            await pass_time(chance.choice([5, 30, 60]), node)
        elif action.startswith("race."):
            reply = await wire.ask(action, race=chance.choice(races[-3:]))
            assert reply.get("code") in (None, "forbidden", "limit"), reply
            if "race" in reply and reply["race"]["id"] not in races:
                races.append(reply["race"]["id"])
        while len(present) < 3:
            await arrive()

    async def check():
        """After half a minute, every role is with someone present, or waits for a player who may return."""
        await pass_time(30, node)
        here = {id_of(wire): wire for wire in present}
        for race in [await node.get(f"/v1/races/{race}") for race in races]:
            if race["status"] == "open" and not race["scheduled"]:
                assert here.keys() >= set(ids(race)) or here.keys().isdisjoint(ids(race))
                assert race["host"] in ids(race)
            elif race["status"] != "finished":
                assert clock() < race["closes_at"] <= clock() + MINUTE + 1000 * race["seconds"]
            if race["rematch"]:
                assert not (await node.get(f"/v1/races/{race['rematch']}"))["abandoned"]
        owners = [(await node.service.clubs.repository.get(club["id"])).owner]
        owners.append((await node.get(f"/v1/games/{game}"))["seats"][0]["id"])
        for owner in await node.service.players.all_shown(owners):
            assert not (owner.banned or owner.deleted)

    actions = ["new", "offline", "banned", "deleted", "return", "race.leave"]
    actions += ["race.join"] * 4 + ["race.start", "race.rematch", "wait"] * 2
    await step("new")
    for _ in range(8):
        for action in chance.choices(actions, k=8):
            await step(action)
        await check()
    clock.advance(hours=25)
    await node.tick()
    assert {(await node.get(f"/v1/races/{race}"))["status"] for race in races} == {"finished"}


async def test_the_servers_host_hands_a_club_over_and_calls_a_race_off(node, shell, storage):
    owner, member, stranger = [await node.player() for _ in range(3)]
    club = (await owner.ok("club.new", name="Old Guard"))["club"]
    await member.ok("club.join", club=club["id"], code=club["code"])
    race = await open_race(owner, starts_at=node.clock() + DAY)

    async def admin(*words):
        return (await shell("admin", *words, "--redis-url", storage.url))[0]

    assert await admin("transfer-club", "Old Guard", id_of(stranger)) == 1
    assert await admin("transfer-club", "Old Guard", member.player["name"]) == 0
    await member.ok("club.relink", club=club["id"])
    assert await admin("cancel-race", f"{node.url}/race/{race}") == 0
    assert (await node.get(f"/v1/races/{race}"))["abandoned"]
