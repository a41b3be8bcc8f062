"""What is said to a screen reader, and where the focus and the scroll stay."""

import pytest
from playwright.async_api import expect

from napoleon.rules import VARIANTS
from tests.support.games import KLEINE, OPENING, plant_daily, winning_line
from tests.support.tab import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

LINES_SPANNED = """(byline, words) => {
    const walker = document.createTreeWalker(byline, NodeFilter.SHOW_TEXT), range = new Range();
    while (walker.nextNode().data !== words);
    range.selectNode(walker.currentNode);
    return range.getClientRects().length;
}"""


async def test_a_burst_of_moves_and_the_steps_of_a_replay_are_announced(visit, node, proxy):
    player = await node.player()
    game = (await player.new())["id"]
    tab = await visit(f"/game/{game}", server=proxy)
    await tab.announcer.evaluate("""log => {
        window.heard = new Set();
        new MutationObserver(() => [...log.children].forEach((line) => heard.add(line)))
            .observe(log, {childList: true});
    }""")
    proxy.lose_replies = True
    await player.play(game, *winning_line(KLEINE, 12196)[:12])
    proxy.cut()
    await tab.agrees(node, 12)
    assert await tab.page.evaluate("heard.size") == 12
    await tab.button("Step back").click()
    await expect(tab.announcer).to_contain_text("Move 11.")


async def test_arrow_keys_go_on_through_the_dailies(visit, node):
    first, *others = list(VARIANTS.values())[:3]
    for variant in (first, *others):
        await plant_daily(node, variant.id)
    tab = await visit(f"/daily/{first.id}")
    await tab.page.get_by_role("combobox").focus()
    for variant in others:
        await tab.page.keyboard.press("ArrowDown")
        await expect(tab.page.locator("h1")).to_have_text(variant.name)


async def test_a_live_list_keeps_the_focus_without_scrolling_to_it(visit, node):
    player = await node.player()
    game = (await player.new())["id"]
    await player.play(game, OPENING[0])
    await node.tick()
    tab = await visit("/", **PHONE)
    line = tab.page.locator(f'a[href="/game/{game}"]')
    await line.focus()
    await tab.page.evaluate("scrollTo(0, 0)")
    await player.play(game, OPENING[1])
    await expect(line).to_contain_text("2 moves")
    await expect(line).to_be_focused()
    assert await tab.page.evaluate("scrollY") == 0


async def test_a_phone_keeps_a_number_with_its_word(visit, node):
    player = await node.player()
    game = (await player.new())["id"]
    await (await node.connect()).ok("watch", game=game)
    tab = await visit(f"/game/{game}", player, **PHONE)
    await tab.says("1 spectator")
    for width in range(320, 380, 10):
        await tab.page.set_viewport_size({"width": width, "height": 740})
        assert await tab.page.locator(".byline").evaluate(LINES_SPANNED, "1 spectator") == 1


async def test_a_phone_keeps_a_long_deal_number_on_one_line(visit):
    tab = await visit(f"/play/{KLEINE}/71397470963208197371", **PHONE)
    assert await tab.page.locator(".byline").evaluate(LINES_SPANNED, "Deal 71397470963208197371") == 1
