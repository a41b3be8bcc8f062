"""Clubs, shared tables, ghosts, seasons and results, with their games archived and with the archive down."""

import asyncio

from napoleon.admin.archive import archive
from napoleon.admin.check import check
from napoleon.admin.rebuild import rebuild
from napoleon.runtime.clock import DAY
from tests.support.archives import is_archived
from tests.support.games import KLEINE, OPENING, plant_daily


async def test_their_pages_stay_the_same_and_the_live_ones_outlast_an_outage(
    start_node, storage, clock, postgres, postgres_url
):
    clock.set(clock())
    node = await start_node(archive_url=postgres_url)
    await plant_daily(node)
    ada, bob, eve = await node.player(), await node.player(), await node.player()
    club = (await ada.ok("club.new", name="Guard"))["club"]
    await bob.ok("club.join", club=club["id"], code=club["code"])
    attempt = (await ada.ok("daily", variant=KLEINE))["view"]["id"]
    await ada.play(attempt, *OPENING)
    await ada.command("resign", attempt)
    ghost = (await ada.new())["id"]
    await ada.command("resign", ghost)
    challenger = (await bob.new(ghost=ghost))["id"]
    table = (await ada.new())["id"]
    code = (await ada.ok("table.open", game=table))["code"]
    await bob.ok("table.join", game=table, code=code)
    await bob.play(table, OPENING[0])
    terms = {"variant": KLEINE, "deal": "12196"}
    past = (await ada.ok("race.new", **terms, club=club["id"]))["race"]["id"]
    await bob.ok("race.join", race=past)
    await ada.ok("race.start", race=past)
    coming = (await ada.ok("race.new", **terms, starts_at=clock() + 5 * DAY))["race"]["id"]
    for hours in (0.01, 48):
        clock.advance(hours=hours)
        await node.tick()
    for wire in ada, bob:
        await wire.close()

    me, home = f"players/{ada.player['id']}", f"clubs/{club['id']}/home"
    live = [home, "races", "races?status=running", "games", "daily", "clubs", "seasons/week", f"{me}/seasons"]
    old = [me, f"{me}/challengers", "results", "export", f"daily/{KLEINE}", f"races/{past}"]
    old += [f"races?status=finished&club={club['id']}", f"games/{challenger}/challenge"]
    old += [f"games/{table}{part}" for part in ("", "/record", "/progress")]

    async def pages(reader):
        return {path: await reader.get(f"/v1/{path}", ada) for path in live + old}

    before, checked = await pages(node), await check(node.service)
    assert [race["id"] for race in before[home]["races"] + before["races"]["races"]] == [past, coming]
    assert await archive(node.service, 0) == 8
    assert await rebuild(node.service) == await check(node.service) == checked
    node = await start_node(archive_url=postgres_url)
    assert await pages(node) == before

    postgres.kill()
    try:
        node = await start_node(archive_url=postgres_url)
        for path in live:
            await node.get(f"/v1/{path}", ada)
        for path in old:
            await node.get(f"/v1/{path}", ada, status=503)
        member = await node.player(token=ada.token)
        assert (await member.ok("lobby.watch"))["races"] == []
        assert (await member.ok("club.watch", club=club["id"]))["home"]["races"] == []
    finally:
        await asyncio.to_thread(postgres.start)
    assert await pages(node) == before

    # A deleted guest loses their seat, and their name in archived games. A new guest wakes the table.
    await (await node.player(token=bob.token)).ok("forget", name=bob.player["name"])
    await node.tick()
    node.clock.advance(1)
    await archive(node.service, 0)
    assert bob.player["name"] not in str(await pages(node))
    assert is_archived(storage, f"game:{table}")
    eve = await node.player(token=eve.token)
    await eve.ok("table.join", game=table, code=code)
    await eve.play(table, OPENING[1])
    assert not is_archived(storage, f"game:{table}")
