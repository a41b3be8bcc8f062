"""A dialog stops its action or says that it is too late, and a form that fails changes nothing."""

import pytest
from playwright.async_api import expect

from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_cancel_stops_a_waiting_action_and_says_when_one_has_gone(visit, node, proxy):
    ney, other = await node.player(), await node.connect()
    await other.ok("hello", pair=(await ney.ok("pair.new"))["code"])
    tab = await visit("/profile", ney, server=proxy)

    proxy.refusing = True
    proxy.cut()
    await expect(tab.connection).to_have_text("Reconnecting…")
    await tab.button("Sign out the others").click()
    await tab.confirm("Sign out")
    await tab.confirm("Cancel")
    proxy.refusing = False
    await expect(tab.connection).to_be_empty()

    held = []
    await tab.page.route("**/cookie?clear=true", lambda route: held.append(route), times=1)
    await tab.button("Delete my player").click()
    await tab.confirm("Delete for good")
    await eventually(lambda: held)
    await tab.confirm("Cancel")
    async with tab.page.expect_response("**/v1/me/cookie"):
        await held[0].continue_()
    assert len((await ney.ok("devices.list"))["devices"]) == 2

    await tab.button("Delete my player").click()
    await tab.page.route("**/cookie?clear=true", lambda route: route.fulfill(json={}))
    proxy.lose_replies = True
    await tab.confirm("Delete for good")
    await expect(tab.page.get_by_role("dialog")).to_contain_text("too late to cancel")
    await expect(tab.button("Cancel")).to_be_disabled()
    await tab.page.keyboard.press("Escape")
    await expect(tab.toast).to_contain_text("Too late to cancel")
    proxy.cut()
    await expect(tab.toast).to_have_text("Your player has been deleted.")


async def test_back_says_that_it_is_too_late_and_the_request_is_sent_again(visit, node, proxy):
    ney = await node.player()
    tab = await visit("/", ney, server=proxy)
    await tab.link("Profile").click()
    await tab.page.get_by_label("Shown in standings").fill("Ney")
    proxy.lose_requests = True
    await tab.button("Save name").click()
    await tab.page.go_back()
    await expect(tab.toast).to_contain_text("Too late to cancel")
    proxy.cut()
    await expect(tab.toast).to_have_text("Name saved.")
    assert (await node.get(f"/v1/players/{ney.player['id']}"))["name"] == "Ney"


async def test_a_refused_form_makes_no_guest_and_no_club_and_renames_nobody(visit, node):
    ney, murat = await node.player(), await node.player()
    await ney.ok("rename", name="Ney")
    name = (await murat.ok("rename", name="Murat"))["player"]["name"]
    club = (await ney.ok("club.new", name="Guard"))["club"]["id"]

    async def refused(tab, verb, why, **typed):
        for field, text in typed.items():
            await tab.page.locator(f"input[name={field}]").fill(text)
        await tab.page.locator("form").get_by_role("button", name=verb, exact=True).click()
        await expect(tab.page.locator(".problem", has_text=why)).to_be_visible()

    visitor, member = await visit("/profile"), await visit("/", murat)
    await refused(visitor, "Save name", "has that name", name="Ney")
    await (await visitor.go("/")).button("New race").click()
    await refused(visitor, "Create race", "has passed", start="2020-01-01T10:00")
    for tab in (visitor, member):
        await tab.go(f"/club/{club}#code=dead")
        await refused(tab, "Join the club", "is wrong", own="Soult")
        await tab.go("/club")
        await refused(tab, "Found the club", "at most", name="x" * 99, own="Soult")
        await refused(tab, "Found the club", "has that name", name="Line", own="Ney")
    assert await visitor.page.evaluate("localStorage['napoleon.token']") is None
    assert (await node.get(f"/v1/players/{murat.player['id']}"))["name"] == name
    assert not await node.service.clubs.of(murat.player["id"])
