"""Unsteady hands, other keyboards, and pages that change under the pointer."""

import pytest
from playwright.async_api import expect

from tests.support.games import OPENING
from tests.support.tab import FIRST_GAME, PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

PRESS = "(key) => document.body.dispatchEvent(new KeyboardEvent('keydown', {...key, bubbles: true}))"


@pytest.mark.parametrize("device", [{}, PHONE], ids=["mouse", "finger"])
async def test_a_click_that_slips_still_counts(visit, node, device):
    tab = await visit(FIRST_GAME, **device)
    mouse, screen = tab.page.mouse, await tab.page.context.new_cdp_session(tab.page)

    async def slip(pile, pixels):
        x, y = await tab.centre(tab.top(pile))
        if device:
            for kind, xs in (("touchStart", [x]), ("touchMove", [x + pixels]), ("touchEnd", [])):
                points = [{"x": each, "y": y} for each in xs]
                await screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        else:
            await mouse.move(x, y)
            await mouse.down()
            await mouse.move(x + pixels, y)
            await mouse.up()

    for moves, (move, pixels) in enumerate((("t8-t4", 7), ("r2-t2", 17), ("t7-f2", 3)), 1):
        for pile in move.split("-"):
            await slip(pile, pixels)
        await tab.agrees(node, moves)


@pytest.mark.also_in_firefox
async def test_a_click_on_a_card_that_does_not_fit_picks_it_up(visit, node):
    tab = await visit(FIRST_GAME)
    await tab.top("t1").click()
    await tab.top("t7").click()
    assert await tab.marked("selected") == {"t7"}
    await expect(tab.toast).to_be_empty()
    await tab.pile("f2").click()
    await tab.agrees(node, 1)

    await tab.top("t1").click()
    await tab.top("t2").dblclick()
    assert (await tab.agrees(node, 2))["piles"]["f3"][-1] == "8H"

    await tab.click_covered("r2", click_count=2)
    await expect(tab.toast).to_contain_text("The 5 of spades is covered")
    await tab.top("t8").click()
    await tab.top("t4").dblclick()
    assert (await tab.agrees(node, 3))["piles"]["t4"][-1] == "KH"


@pytest.mark.also_in_firefox
async def test_undo_and_redo_take_a_collect_as_one(visit, node):
    tab = await visit(FIRST_GAME)
    await tab.button("Undo").click(force=True)
    await expect(tab.toast).to_contain_text("There is no move to undo")
    await tab.play(OPENING[0])
    await tab.button("Collect").click()
    await tab.agrees(node, 3)
    await tab.go(tab.page.url)
    await tab.play("t8-t4")
    for name, moves, home in (("Undo", 4, 7), ("Undo", 4, 5), ("Redo", 6, 7), ("Undo", 6, 5), ("Undo", 6, 4)):
        await tab.button(name).click()
        assert (await tab.agrees(node, moves))["home"] == home


async def test_shortcuts_work_on_any_layout(visit):
    tab = await visit(FIRST_GAME)
    await tab.play(OPENING[0])
    for key, code, ctrl, home in (
        ("г", "KeyU", False, 4),  # Russian
        ("к", "KeyR", False, 5),
        ("я", "KeyZ", True, 4),
        ("υ", "KeyY", True, 5),  # Greek
        (";", "KeyZ", True, 5),  # Dvorak goes by its own letters
        ("u", "KeyF", False, 4),
        ("y", "KeyZ", True, 5),  # German
    ):
        await tab.page.evaluate(PRESS, {"key": key, "code": code, "ctrlKey": ctrl})
        assert await tab.page.locator("#home").inner_text() == f"{home}/52", key
    await tab.page.evaluate(PRESS, {"key": '"', "code": "Digit3"})  # French
    await expect(tab.pile("t3")).to_be_focused()


async def test_a_click_outlasts_an_update(visit, node):
    player = await node.player()
    game = (await player.new())["id"]
    await player.play(game, OPENING[0])
    tab = await visit(f"/game/{game}")
    await tab.button("Step back").click()
    await tab.button("Back to live").hover()
    await tab.page.mouse.down()
    await player.play(game, OPENING[1])
    await tab.says("2 steps behind")
    await tab.page.mouse.up()
    await tab.agrees(node, 2)
