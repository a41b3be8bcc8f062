"""Race now, from the lobby's button to the rating."""

import pytest
from playwright.async_api import expect

from tests.support.games import KLEINE, winning_line
from tests.support.matches import deal_at_once
from tests.support.tab import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_two_visitors_are_rated_and_one_alone_meets_a_house_bot(node, visit, clock, monkeypatch):
    monkeypatch.setattr("napoleon.features.compete.matches.deals._SHORT_GAMES", [KLEINE])
    deal_at_once(node)
    desk, phone = await visit("/"), await visit("/", **PHONE)
    await desk.link("Race now").click()
    await desk.says("Looking for an opponent")
    await phone.says("1 online")
    await phone.link("Race now").click()
    for tab in desk, phone:
        await tab.says("Rating 1200, provisional")
    clock.advance(5)
    for tab in desk, phone:
        await tab.top("t1").wait_for()
    await desk.button("Resign").click()
    await expect(desk.page.get_by_role("dialog")).to_contain_text("Whoever resigns first loses")
    await desk.confirm("Resign")
    await desk.says("You resigned")
    await phone.play(winning_line()[0])
    await expect(phone.page.locator("#moves")).to_have_text("1")
    clock.advance(300)
    await phone.says("You won the race!")
    await phone.says("1200 → 1317")
    await desk.says("1200 → 1083")
    assert not await phone.scrolls_sideways() and not await phone.serious_faults()

    await phone.link("Race again").click()
    await phone.link("Stop waiting").click()
    await desk.link("Race again").click()
    await desk.says("Looking for an opponent")
    assert not await desk.serious_faults()
    clock.advance(10)
    await expect(desk.page.locator(".tag", has_text="house bot").first).to_be_visible()
    await phone.link("Profile").click()
    await phone.says("Provisional, after 1 rated race.")
