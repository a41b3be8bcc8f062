import pytest
from playwright.async_api import expect

from tests.support.tab import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_report_from_its_button_to_the_log(node, visit):
    moderator, rude = await node.player(), await node.player()
    await rude.ok("rename", name="<i>Rude</i>")
    host = await visit("/host", moderator, **PHONE)
    await host.says(f"napoleon admin moderator {moderator.player['id']}")
    await node.service.host.actions.run("appoint", moderator.player["id"])
    await host.go("/host")
    await host.says("Nothing is wrong")

    visitor = await visit(f"/game/{(await rude.new())['id']}", **PHONE)
    await visitor.button("Report").click()
    await visitor.page.get_by_label("Note").fill("<b>Look</b>")
    await visitor.confirm("Send")
    await expect(visitor.page.locator("#toast")).to_contain_text("have your report")

    await host.link("Queue").click()
    await host.says("<b>Look</b>")
    assert not await host.scrolls_sideways() and not await host.serious_faults()
    await host.button("Rename").click()
    await host.page.get_by_label("New name").fill("Polite")
    await host.confirm("Rename")
    await host.says("Polite")
    await host.button("Close their reports").click()
    await host.says("No report is open")

    await host.link("Players").click()
    await host.page.get_by_role("searchbox").fill("lite")
    await host.button("Search").click()
    await expect(host.page.locator("summary")).to_have_count(1)
    await host.page.locator("summary").click()
    await host.button("Lock name").click()
    await host.says("name locked")

    await host.link("Invites").click()
    await host.button("Make an invite").click()
    assert "?invite=" in await host.page.get_by_role("dialog").get_by_role("textbox").input_value()
    await host.button("Close").click()
    await host.button("Withdraw").click()
    await host.says("withdrawn")

    await host.link("Notices").click()
    await host.page.get_by_label("Shown at the top").fill("Back at <six>")
    await host.button("Save").first.click()
    await expect(visitor.page.get_by_label("Announcement")).to_contain_text("Back at <six>")
    await host.link("Log").click()
    await host.says("Close reports")
