"""A banned player is in no table and under no name, and `unban` gives everything back."""

import json

import pytest

from napoleon.admin.archive import archive
from napoleon.admin.rebuild import rebuild
from napoleon.features.identity.players.model import Banned
from tests.support.archives import is_archived
from tests.support.games import KLEINE, OPENING, plant_daily
from tests.support.streams import append, as_format_2, lose_own_notes
from tests.support.waiting import eventually

DAY, CHEAT = "2030-01-15", "Trickster"


async def cheat_and_rivals(node):
    wires = [await node.player() for _ in range(3)]
    for wire, name in zip(wires, (CHEAT, "Ann", "Bob"), strict=True):
        await wire.ok("rename", name=name)
    return wires


async def play_in_order(wires, games, *, end=True):
    """The first does best."""
    for place, (wire, game) in enumerate(zip(wires, games, strict=True)):
        await wire.ok("watch", game=game)
        await wire.play(game, *OPENING[: 3 - place])
        if end:
            await wire.command("resign", game)


async def play_daily(node, wires):
    await plant_daily(node)
    games = [(await wire.ok("daily", variant=KLEINE))["view"]["id"] for wire in wires]
    await play_in_order(wires, games)
    return games


async def start_race(node, wires):
    race = (await wires[0].ok("race.new", variant=KLEINE, deal="12196"))["race"]["id"]
    for wire in wires[1:]:
        await wire.ok("race.join", race=race)
    await wires[0].ok("race.start", race=race)
    node.clock.advance(5)
    await node.tick()
    return race, [entrant["game"] for entrant in (await node.get(f"/v1/races/{race}"))["entrants"]]


def ranked(rows):
    return [(row["rank"], row["player"]["name"]) for row in rows]


@pytest.mark.also_on_cluster
async def test_a_ban_is_undone_whole_through_crashes_and_rebuilds(start_node, clock):
    clock.set(f"{DAY}T12:00Z")
    node, dying = await start_node(), await start_node()
    lose_own_notes(dying.service)
    cheat, ann, bob = wires = await cheat_and_rivals(node)
    club = (await ann.ok("club.new", name="Old Guard"))["club"]
    for wire in (cheat, bob):
        await wire.ok("club.join", club=club["id"], code=club["code"])
    attempts = await play_daily(node, wires)
    race, games = await start_race(node, wires)
    await play_in_order(wires, games)
    clock.set("2030-02-02T12:00Z")
    await node.tick()

    daily, season = f"/v1/daily/{KLEINE}/{DAY}", "/v1/seasons/2030-01"
    tables = [f"{table}?club={club['id']}" for table in (daily, season)] + [daily, season]
    podiums, own = f"/v1/players/{ann.player['id']}/seasons", f"/v1/players/{cheat.player['id']}"
    paths = [*tables, podiums, own, f"{own}/seasons", f"/v1/races/{race}", "/v1/races?status=finished"]
    paths += [f"{table}?format=csv" for table in (daily, season, f"/v1/races/{race}")]
    paths += ["/v1/clubs", f"/v1/clubs/{club['id']}", f"/race/{race}", f"/game/{attempts[0]}"]
    paths += [f"/v1/games/{attempts[0]}", f"/v1/games/{attempts[0]}/record"]

    async def read():
        return {path: await node.get(path, ann) for path in paths}

    async def rule(banned):
        await dying.service.players.ban(cheat.player["id"], banned=banned)
        await node.tick()
        return await read()

    before = await read()
    assert [place["rank"] for place in before[podiums]["podiums"]] == [2, 2]
    for _ in range(2):
        during = await rule(banned=True)
        assert CHEAT not in json.dumps(during) and during[own]["name"] == "Banned player"
        for table in tables:
            assert (during[table]["total"], ranked(during[table]["standings"])) == (
                2,
                [(1, "Ann"), (2, "Bob")],
            )
        assert [(place["rank"], place["total"]) for place in during[podiums]["podiums"]] == [(1, 2)] * 2
        assert during[f"{own}/seasons"]["podiums"] == []
        assert ranked(during["/v1/races?status=finished"]["races"][0]["entrants"]) == [(1, "Ann"), (2, "Bob")]
        assert "Ann came first of 2 players" in during[f"/race/{race}"]
        assert (
            during["/v1/clubs"]["clubs"][0]["size"] == len(during[f"/v1/clubs/{club['id']}"]["members"]) == 2
        )
        for name in (CHEAT, "Banned player"):
            assert await bob.error("rename", name=name) == "name_taken"
        await rebuild(node.service)
        assert await read() == during
        assert await rule(banned=False) == before

    await node.service.players.void(cheat.player["id"], attempts[0])
    await rule(banned=True)
    assert (await rule(banned=False))[daily]["total"] == 2


async def test_a_race_does_not_wait_for_a_banned_player_and_its_score_follows(node):
    cheat, ann, _ = wires = await cheat_and_rivals(node)
    race, games = await start_race(node, wires)
    await play_in_order(wires, games, end=False)
    for wire, game in zip(wires[1:], games[1:], strict=True):
        await wire.command("resign", game)
    await node.service.players.ban(cheat.player["id"])
    await node.tick()
    assert (await node.get(f"/v1/races/{race}"))["status"] == "finished"
    assert (await node.get(f"/v1/games/{games[0]}"))["status"] == "expired"

    rematch = (await ann.ok("race.rematch", race=race))["race"]
    assert [(row["player"]["name"], row["points"]) for row in rematch["score"]] == [("Ann", 1), ("Bob", 0)]
    await node.service.players.ban(cheat.player["id"], banned=False)
    score = (await node.get(f"/v1/races/{rematch['id']}"))["score"]
    assert ranked(score) == [(1, CHEAT), (2, "Ann"), (3, "Bob")]


async def test_what_is_open_on_another_node_follows(start_node):
    here, there = await start_node(), await start_node()
    cheat, ann, _ = wires = await cheat_and_rivals(there)
    await play_daily(there, wires)
    await start_race(there, wires)
    shared = (await ann.new())["id"]
    await cheat.ok("table.join", game=shared, code=(await ann.ok("table.open", game=shared))["code"])
    for request, fields in {
        "player.watch": {"player": cheat.player["id"]},
        "table.watch": {"game": shared},
        "daily.watch": {"variant": KLEINE},
        "season.watch": {"season": "week"},
    }.items():
        assert CHEAT in json.dumps(await ann.ok(request, **fields))

    def all_name_the_cheat(named):
        pushes = [ann.pushes(kind) for kind in ("player", "table", "daily", "season", "race")]
        return all(sent and (CHEAT in json.dumps(sent[-1])) == named for sent in pushes)

    for banned in (True, False):
        await here.service.players.ban(cheat.player["id"], banned=banned)
        await eventually(lambda: all_name_the_cheat(not banned))  # noqa: B023


async def test_an_earlier_releases_ban_reaches_archived_attempts(start_node, storage, tmp_path):
    settings = {"archive_url": f"sqlite:///{tmp_path}/archive.sqlite"}
    old = await start_node(**settings)
    wires = await cheat_and_rivals(old)
    attempts = await play_daily(old, wires)
    await old.tick()
    old.clock.advance(1)
    await archive(old.service, 0)
    cheat = old.service.players.repository.stream(wires[0].player["id"])
    assert await append(
        old.service.store, f"player:{cheat.id}", cheat.revision, old.clock(), [Banned(True)], noted=False
    )
    await old.stop()
    as_format_2(storage)

    node = await start_node(**settings)

    async def totals():
        return [(await node.get(path))["total"] for path in (f"/v1/daily/{KLEINE}/today", "/v1/seasons/week")]

    assert await totals() == [2, 2]
    await node.service.players.ban(cheat.id, banned=False)
    await node.tick()
    assert await totals() == [3, 3] and is_archived(storage, f"game:{attempts[0]}")
