import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.support.contests import FREIE, attempt
from tests.support.games import OPENING, plant_daily, winning_line
from tests.support.tab import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_club_from_its_invitation_to_a_removal(node, visit):
    await plant_daily(node, FREIE)
    owner = await node.player()
    host = await visit("/club", owner)
    await host.page.get_by_label("The club's name").fill("<b>Guard</b>")
    await host.button("Found the club").click()
    await host.button("Copy invitation").click()
    invitation = await host.clipboard()

    guest = await visit(invitation + ").", **PHONE)
    await expect(guest.main).not_to_contain_text("Guard")
    await guest.page.get_by_label("Your name").fill("Жозефина")
    await guest.button("Join the club").click()
    await guest.says("<b>Guard</b>")
    assert "code" not in guest.page.url
    await host.says("0 of 2 have played today")

    await owner.ok("rename", name="=1+1")
    await attempt(await node.player(), OPENING, FREIE)
    game = await attempt(owner, OPENING[:2], FREIE, end=False)
    await guest.says("Playing now")
    await owner.command("resign", game)
    await owner.ok("race.new", variant=FREIE, deal="12196", club=host.id)
    await guest.says("1 of 2 has played today")
    await expect(guest.page.locator('a[href*="/race/"]')).to_have_count(1)
    await expect(guest.page.locator("td.points")).to_have_text(["2", "2"])
    await guest.button("Copy as text").last.click()
    assert (await guest.clipboard()).startswith("<b>Guard</b> · Week 3, 2030\n1. =1+1 · 2 points · 1 day")
    async with guest.page.expect_download() as download:
        await guest.button("Download CSV").first.click()
    saved = Path(await (await download.value).path()).read_bytes()  # noqa: ASYNC240
    assert re.fullmatch(rb"\xef\xbb\xbfrank,name,points,[^\n]*\r\n1,'=1\+1,2,[^\n]*\r\n", saved)
    assert not await guest.scrolls_sideways() and not await guest.serious_faults()

    events = await visit(f"/races?club={host.id}", owner)
    await events.says("Entered")
    await host.button("Remove a member").click()
    await host.page.get_by_role("dialog").get_by_role("combobox").select_option(label="Жозефина")
    await host.confirm("Remove a member")
    await guest.says("You are not in this club")
    await guest.go(invitation)
    await guest.button("Join the club").click()
    await guest.says("has been changed")
    await host.button("Close the club").click()
    await host.confirm("Close the club")
    await host.says("You are in no club")
    await events.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await events.says("it has been closed")


async def test_the_deal_of_the_day_leads_to_points_a_season_and_a_podium(node, clock, visit):
    line, player = winning_line(), await node.player()
    await plant_daily(node, FREIE, number=1, line=line)
    await attempt(player, line, FREIE)
    tab = await visit("/", player, **PHONE)
    await tab.link("Deal of the day Der freie Napoleon").click()
    await tab.button("Copy result").click()
    assert re.search(rf"52/52 · 100 points\n.*par {len(line)}", await tab.clipboard())

    await tab.link("This week's season").click()
    await tab.says("You are 1st of 1")
    await attempt(await node.player(), (), FREIE)
    await tab.says("You are 1st of 2")
    await tab.page.get_by_label("Games").select_option("bonaparte")
    await expect(tab.page.locator("td.points")).to_have_count(0)
    await tab.page.get_by_label("Games").select_option("featured")
    await tab.button("Month").click()
    await tab.says("January 2030")
    await tab.page.reload()
    await expect(tab.page.locator("td.points")).to_have_text(["100", "0"])
    assert not await tab.scrolls_sideways() and not await tab.serious_faults()

    clock.advance(hours=7 * 24)
    await tab.link("Profile").click()
    await expect(tab.page.get_by_role("img", name="15 January 2030, won, 100 points")).to_be_visible()
    await tab.link("Week 3, 2030").click()
    await tab.says("You came 1st of 2")
