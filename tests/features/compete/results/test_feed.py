"""The feed of results: nothing is missed, whatever the order in which games reach it."""

import asyncio
import random

import pytest

from napoleon.admin.archive import archive
from napoleon.admin.backup import back_up
from napoleon.admin.rebuild import rebuild
from napoleon.client import connect
from napoleon.features.compete.results import index as results_index
from napoleon.features.compete.results.index import START, ResultsIndex
from napoleon.runtime.ids import derived_id
from napoleon.server import limits
from napoleon.store.redis.keys import stream_key
from tests.support.clients import collect, in_background
from tests.support.compatibility.fixture import CLUB, restore_file
from tests.support.games import KLEINE, OPENING, plant_daily
from tests.support.streams import lose_own_notes
from tests.support.waiting import eventually


async def end_game(wire, *moves):
    game = (await wire.new())["id"]
    await wire.play(game, *moves)
    await wire.command("resign", game)
    return game


async def drain(node, cursor="", limit=2):
    """The ids after a cursor, and the cursor of the first empty page."""
    ids = []
    while True:
        page = await node.get(f"/v1/results?after={cursor}&limit={limit}")
        ids, cursor = ids + [game["id"] for game in page["results"]], page["cursor"]
        if not page["results"]:
            return ids, cursor


async def test_a_reader_gets_each_entry_once_in_any_order_of_arrival(node, monkeypatch):
    monkeypatch.setattr(results_index, "_LATE_AT_ONCE", 7)
    index, chance = ResultsIndex(node.service.delivery.projections["results"].views), random.Random(1)
    endings = [(10**12 + n // 2 - chance.choice([0, 0, 3, 400]), derived_id(str(n))) for n in range(900)]
    seen, cursor = [], START
    for number, (at, game) in enumerate(endings):
        assert await index.add(game, at)
        assert not await index.add(*chance.choice(endings[: number + 1])[::-1])
        if chance.random() < 0.1:
            page = await index.after(cursor, chance.choice([1, 5, 40]))
            kept = page.endings[: chance.choice([1, 40])]
            seen, cursor = seen + kept, page.cursor if kept == page.endings else kept[-1].cursor

    async def rest(cursor):
        page = await index.after(cursor, 50)
        return page.endings + (await rest(page.cursor) if page.more else [])

    assert sorted((ending.at, ending.game) for ending in seen + await rest(cursor)) == sorted(endings)
    assert [ending.at for ending in await rest(START)] == sorted(at for at, _ in endings)
    assert (await index.after(START, 1)).total == len(endings)


async def test_a_cursor_keeps_its_place_when_entries_are_withdrawn(node):
    index = ResultsIndex(node.service.delivery.projections["results"].views)
    first, between, last = ((derived_id(str(at)), at) for at in (1, 2, 3))
    await index.add(*first)
    await index.add(*last)
    cursor = (await index.after(START, 9)).cursor
    await index.withdraw(*last)
    await index.withdraw(*last)
    await index.add(*between)
    page = await index.after(cursor, 9)
    assert ([ending.at for ending in page.endings], page.total) == ([2], 2)


@pytest.mark.also_on_cluster
async def test_a_cursor_outlasts_nodes_clocks_a_rebuild_the_archive_and_restores(
    start_node, storage, clock, tmp_path
):
    settings = {"archive_url": f"sqlite:///{tmp_path}/archive"}
    one, other = await start_node(**settings), await start_node(**settings)
    nothing, cursor = await drain(one)
    ada, bea = await one.player(), await other.player()
    await ada.new()
    games = [await end_game(wire, *OPENING) for wire in (ada, bea, ada)]
    await other.tick()
    ids, cursor = await drain(one, cursor)
    assert (nothing, sorted(ids)) == ([], sorted(games))

    # A node whose clock is behind ends a game, and dies before it has projected it.
    clock.advance(hours=-1)
    lose_own_notes(other.service)
    games.append(await end_game(bea))
    await other.stop()
    await one.tick()
    assert (await drain(one, cursor))[0] == games[3:]

    await rebuild(one.service)
    assert await archive(one.service, -7200) >= len(games)
    fresh = await start_node(**settings)
    ids, cursor = await drain(fresh, cursor)
    assert ids == games[3:]
    assert (await drain(fresh))[0][0] == games[3]

    await restore_file(fresh)
    released = [game for label, game in CLUB["games"].items() if label not in ("open", "square", "voided")]
    ids, cursor = await drain(fresh, cursor)
    assert set(released) < set(ids) and len(ids) == len(released) + 1, "and the race's other game"
    everything = (await fresh.get("/v1/results"))["results"]
    assert [game["at"] for game in everything] == sorted(game["at"] for game in everything)
    await fresh.service.players.ban(CLUB["players"]["Cheat"], banned=False)
    everything = (await fresh.get("/v1/results"))["results"]
    assert [game["id"] for game in everything if game["voided"]] == [CLUB["games"]["voided"]]

    # In another Redis, nothing says what the reader has seen.
    await back_up(fresh.service, tmp_path / "backup")
    await one.stop()
    await fresh.stop()
    storage.flush()
    moved = await start_node()
    await restore_file(moved, tmp_path / "backup")
    assert (await moved.get(f"/v1/results?after={cursor}"))["results"] == everything


async def test_the_sdk_follows_other_nodes_and_waiting_is_cheap(start_node, storage):
    one, other = await start_node(), await start_node()
    wire = await other.player()
    first = await end_game(wire)
    await other.tick()
    _, cursor = await drain(one)

    def reads():
        return storage.client.info("commandstats")["cmdstat_evalsha"]["calls"]

    before = reads()
    pages = await asyncio.gather(*(one.get(f"/v1/results?after={cursor}&wait=0.1") for _ in range(20)))
    assert pages == [{"results": [], "cursor": cursor}] * 20 and reads() == before

    async with connect(one.url, anonymous=True) as client:
        feed, heard = client.results(), []

        async def follow():
            async for game in feed:
                heard.append((game.id, feed.cursor))

        async with in_background(follow()):
            await eventually(lambda: heard)
            second = await end_game(wire)
            await eventually(lambda: len(heard) == 2, seconds=20)
        assert [game for game, _ in heard] == [first, second]
        assert [game.id for game in await collect(client.results(heard[0][1], follow=False))] == [second]


async def test_secrets_stay_out_and_damage_stops_nobody_for_long(node, clock, storage):
    await plant_daily(node)
    ada, bea = await node.player(), await node.player()
    attempt = (await ada.ok("daily", variant=KLEINE))["view"]["id"]
    await ada.play(attempt, OPENING[0])
    await ada.command("resign", attempt)
    race = (await ada.ok("race.new", variant=KLEINE, deal="12196"))["race"]["id"]
    await bea.ok("race.join", race=race)
    await ada.ok("race.start", race=race)
    clock.advance(5)
    await node.tick()
    raced = (await node.get(f"/v1/races/{race}"))["entrants"][0]["game"]
    await ada.ok("watch", game=raced)
    await ada.play(raced, OPENING[0])
    await ada.command("resign", raced)

    for path, key in (
        ("results", "results"),
        ("export", "games"),
        (f"export?player={ada.player['id']}", "games"),
    ):
        body = await node.get(f"/v1/{path}", ada)
        assert [(game["id"], game["mode"]) for game in body[key]] == [(attempt, "daily"), (raced, "race")]
        assert not any(secret in str(body) for secret in ("'12196'", OPENING[0]))
    clock.advance(hours=24)
    await node.tick()
    body = await node.get("/v1/export?limit=2")
    assert [(game["deal"], game["played"]) for game in body["games"]] == [("12196", [OPENING[0]])] * 2
    assert (body["more"], body["total"]) == (True, 3)

    unreadable = await end_game(ada)
    await node.tick()
    storage.client.xadd(stream_key(f"game:{unreadable}"), {"at": 1, "key": "", "event": "?"}, "3-0")
    await node.get("/v1/export", status=503)
    clock.advance(minutes=11)
    assert len((await node.get("/v1/export"))["games"]) == 3


async def test_bad_questions_and_too_many_waits_are_refused(start_node, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_PER_ADDRESS", 2)
    node = await start_node(rate_limits=True)
    wire = await node.player()
    for query in ("after=x", "after=1-1-00", "wait=-1", "wait=nan", "wait=", "limit=0"):
        await node.get(f"/v1/results?{query}", status=400)
    await node.get(f"/v1/export?player={wire.player['id']}&after=x", status=400)
    await node.get("/v1/export?player=", status=404)

    async def refused():
        return (await node.get("/v1/results", status=None)).get("code") == "rate_limited"

    async def wait():
        while "results" not in (page := await node.get("/v1/results?wait=1e9", status=None)):
            pass
        return page["results"]

    async with in_background(wait()) as waiting:
        await eventually(refused)
        game = await end_game(wire)
        assert [result["id"] for result in await waiting] == [game]
