"""A first visit: the offer, the lessons, and what the lobby and the rules say of each game."""

import pytest
from playwright.async_api import expect

from napoleon.rules import VARIANTS
from napoleon.solver import guide
from tests.support.games import KLEINE
from tests.support.tab import FIRST_GAME, PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_newcomer_is_offered_the_lessons_once_and_plays_through_them(visit, node):
    lessons = (await node.get("/v1/lessons"))["lessons"]
    tab = await visit("/", **PHONE)
    await tab.link("Learn in two minutes").tap()
    await tab.says(lessons[0]["task"])
    assert (await tab.marked("hinted"), await tab.marked("target")) == ({"t8"}, {"t2"})
    await tab.top("t8").drag_to(tab.top("t1"))
    await expect(tab.toast).to_contain_text("Rows build up or down in suit")
    await tab.play("t4-t3")
    await expect(tab.toast).to_contain_text("A game would allow that")
    assert not await tab.serious_faults()

    for lesson in lessons:
        await tab.says(lesson["task"])
        assert await tab.piles() == lesson["board"]["piles"]
        answer, size = lesson["answers"][-1], await tab.page.locator(".board").bounding_box()
        if answer["move"] == "t9-t4x2":
            await tab.pile("t9").focus()
            for key in ("Enter", "+", "4", "Enter"):
                await tab.page.keyboard.press(key)
        else:
            await tab.play(answer["move"])
        await tab.says(answer["remark"])
        assert await tab.piles() == answer["board"]["piles"]
        assert await tab.page.locator(".board").bounding_box() == size and not await tab.scrolls_sideways()
        assert await tab.page.evaluate("localStorage.getItem('napoleon.token')") is None
        await tab.page.keyboard.press("Enter")

    await expect(tab.button("Hint")).to_be_visible()
    await expect(tab.page.locator(".offer")).to_have_count(0)


async def test_a_link_to_a_deal_offers_the_lessons_too_and_each_game_has_a_guide(visit):
    tab = await visit(FIRST_GAME, **PHONE)
    await tab.button("Rules").tap()
    await expect(tab.page.get_by_role("dialog")).to_contain_text(guide(VARIANTS[KLEINE]).strategy[0])
    await expect(tab.page.get_by_role("dialog").get_by_role("heading", name="Rules")).to_be_in_viewport()
    await tab.button("Close").tap()
    await tab.button("No thanks").tap()
    await expect(tab.page.locator(".offer")).to_have_count(0)
    await tab.go("/")
    await expect(tab.link("Bonaparte").first).to_contain_text("Medium")
    await expect(tab.page.locator(".offer")).to_have_count(0)
    await (await tab.go("/learn/99")).says("There is no such lesson")
