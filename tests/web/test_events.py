"""An evening's races, as their organiser and guests see them."""

import pytest
from playwright.async_api import expect

from tests.support.games import KLEINE, OPENING
from tests.support.tab import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def downloaded(tab, button):
    async with tab.page.expect_download() as download:
        await button.click()
    return (await (await download.value).path()).read_bytes().decode()


async def test_a_scheduled_race_from_its_form_to_its_score(node, visit, clock):
    clock.set("2030-01-15T12:00Z")
    organiser, pest, latecomer = await node.player(), await node.player(), await node.player()
    host = await visit("/races", organiser, timezone_id="Europe/Paris")
    await host.button("New race").click()
    await host.page.get_by_label("Game").select_option(KLEINE)
    await host.page.get_by_label("Most players").fill("40")
    await host.page.get_by_label("Deal number").fill("12196")
    await host.page.get_by_label("No bots").check()
    await host.page.get_by_label("Start, in").fill("2030-01-15T12:30")
    await host.confirm("Create race")
    await expect(host.page.locator(".problem")).to_have_text("That starting time has passed.")
    await host.page.get_by_label("Start, in").fill("2030-01-15T20:00")
    await host.confirm("Create race")
    await host.says("Starts Tue 15 Jan, 20:00 CET")
    race = host.id
    assert "DTSTART:20300115T190000Z" in await downloaded(host, host.button("Add to calendar"))

    await pest.ok("race.join", race=race)
    await host.button(f"Remove {pest.player['name']}").click()
    await host.confirm("Remove")
    await host.says("1 of 40 places taken")
    rivals = [await node.player() for _ in range(19)]
    for rival in rivals:
        await rival.ok("race.join", race=race)
    guest = await visit(f"/race/{race}", latecomer, timezone_id="Asia/Tokyo", **PHONE)
    await guest.says("Starts Wed 16 Jan, 04:00")
    await guest.says("And 10 others. 20 of 40 places taken.")

    clock.set("2030-01-15T18:59:50Z")
    await host.go("/races")
    await host.confirm("Go to the race")
    await host.says("You are in.")
    clock.set("2030-01-15T19:01Z")
    await node.tick()
    await host.says("Place 1 of 20")
    await guest.go("/races")
    await guest.page.locator("section", has_text="Under way").get_by_role("link").click()
    await guest.says("The leaders, of 20 players.")
    await guest.button("Join late").click()
    await expect(host.button(f"Remove {latecomer.player['name']}")).to_have_count(1)
    await guest.play(*OPENING[:2])
    await host.says("Place 2 of 21")

    clock.advance(minutes=15)
    await node.tick()
    await guest.says("You won the race!")
    await expect(guest.page.locator(".boards figure")).to_have_count(6)
    await guest.button("Show everyone").click()
    await expect(guest.page.locator(".standings tbody tr")).to_have_count(21)
    await guest.button("Copy as text").click()
    assert f"1. {latecomer.player['name']} · 6 home in 1:00" in await guest.clipboard()
    assert len((await downloaded(host, host.button("Download CSV"))).splitlines()) == 22
    await guest.button("Rematch").click()
    await guest.says("Score after 1 race")
    await expect(guest.page.locator(".score .mine td")).to_have_text(["1", "20", "1"])
    await guest.says("These are 10 of 21 players.")
    await guest.button("Show everyone").click()
    await expect(guest.page.locator(".score tbody tr")).to_have_count(21)
    assert not await guest.scrolls_sideways()
    assert await guest.serious_faults() == []
