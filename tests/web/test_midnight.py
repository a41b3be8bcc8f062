import pytest
from playwright.async_api import expect

from tests.support.games import KLEINE, plant_daily

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def wake(*tabs):
    """A tab that comes back into view asks the server for the time."""
    for tab in tabs:
        await tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


async def test_todays_page_turns_at_midnight_and_a_dated_one_ends_and_closes(visit, node, clock):
    await plant_daily(node)
    player = await node.player()
    game = (await player.ok("daily", variant=KLEINE))["view"]["id"]
    today, dated = await visit("/daily", player), await visit(f"/daily/{KLEINE}/2030-01-15")
    await today.says("Deal of the day · 15 January 2030")
    await dated.says("Next deal in")

    clock.set("2030-01-16T00:00:05+00:00")
    await wake(today, dated)
    await today.says("Deal of the day · 16 January 2030")
    await expect(today.button("Play today's deal")).to_be_visible()
    await expect(today.link("Resume")).to_have_attribute("href", f"/game/{game}")
    await dated.says("This day has ended")
    await dated.says("Closes in 59:")

    clock.advance(hours=1)
    await node.tick()
    await dated.says("Closed · deal 12196")
    await expect(dated.link("Out of time")).to_be_visible()
