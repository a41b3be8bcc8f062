"""The pages around the game, on small screens."""

import pytest

from tests.support.contests import end_daily, named
from tests.support.games import KLEINE, OPENING, plant_daily

pytestmark = pytest.mark.asyncio(loop_scope="session")

NARROW = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}
NAMES = ("Resourceful Grenadier 42", "Wolfeschlegelsteinhausen")
WHOLE_ON_ONE_LINE = """(names) => names.map((name) =>
    name.getClientRects().length === 1 && name.closest("th").scrollWidth <= name.closest("th").clientWidth)"""


async def test_standings_keep_names_whole(visit, node):
    await plant_daily(node)
    for name in NAMES:
        await end_daily(await named(node, name), *OPENING)
    tab = await visit(f"/daily/{KLEINE}", **NARROW)
    assert await tab.page.locator(".standings bdi").evaluate_all(WHOLE_ON_ONE_LINE) == [True, True]
    assert not await tab.scrolls_sideways()


async def test_the_profile_fits_puts_the_account_first_and_gives_old_years(visit, node, clock):
    player = await named(node, NAMES[1])
    game = (await player.new())["id"]
    await player.play(game, OPENING[0])
    await player.command("hint", game)
    await player.command("resign", game)
    clock.advance(hours=24 * 365)
    tab = await visit("/profile", player, **NARROW)
    await tab.says("15 Jan 2030")
    # The figures of a player of many years.
    await tab.page.locator(".figures dd").evaluate_all("all => all.forEach((dd) => dd.prepend('1,00'))")
    assert not await tab.scrolls_sideways()
    device, games = tab.button("Copy device link"), tab.page.get_by_role("heading", name="History")
    assert (await device.bounding_box())["y"] < (await games.bounding_box())["y"]
