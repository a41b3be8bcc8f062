import re

import pytest
from playwright.async_api import expect

from napoleon.rules import VARIANTS, deal, legal_moves
from tests.support.games import KLEINE, OPENING, winning_line
from tests.support.tab import FIRST_GAME, PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_clicks_light_the_targets_and_move(visit, node):
    tab = await visit(FIRST_GAME)
    await tab.says("Base 7, direction still open")
    await tab.says("Cell locked until one reserve is empty")
    await tab.top("t7").click()
    legal = legal_moves(deal(VARIANTS[KLEINE], 12196))
    assert await tab.marked("target") == {move[3:] for move in legal if move.startswith("t7-")}
    await tab.top("f2").click()
    assert (await tab.agrees(node, 1))["home"] == 5
    await tab.says("Base 7, building up")

    await tab.button("Undo").click()
    await expect(tab.top("t7")).to_have_attribute("data-card", "8S")
    await tab.button("Redo").click()
    assert (await tab.agrees(node, 2))["piles"]["f2"] == ["7S", "8S"]

    await tab.play("t1-f1")
    await expect(tab.toast).to_contain_text(re.compile(r"4 of diamonds cannot go to foundation 1\. \w+"))
    await tab.agrees(node, 2)


async def test_drag_and_double_click(visit, node):
    tab = await visit(FIRST_GAME)
    await tab.top("t8").drag_to(tab.top("t4"))
    assert (await tab.agrees(node, 1))["piles"]["t4"][-1] == "KH"

    before = await tab.top("t1").bounding_box()
    await tab.top("t1").drag_to(tab.top("t3"))
    await expect(tab.toast).to_contain_text("Rows build")
    assert await tab.top("t1").bounding_box() == before

    await tab.top("t7").dblclick()
    assert (await tab.agrees(node, 2))["piles"]["f2"][-1] == "8S"
    await tab.top("t1").dblclick()
    assert (await tab.agrees(node, 3))["piles"]["c1"] == ["4D"]
    await tab.top("c1").dblclick()
    await expect(tab.toast).to_contain_text("locked until one reserve is empty")


async def test_touch_taps_drags_and_double_taps(visit, node):
    tab = await visit(FIRST_GAME, **PHONE)
    await tab.top("t7").tap()
    await tab.pile("f2").tap()
    await tab.agrees(node, 1)

    spot = await tab.centre(tab.top("t2"))
    for _ in range(2):
        await tab.page.touchscreen.tap(*spot)
    assert (await tab.agrees(node, 2))["piles"]["f3"][-1] == "8H"

    screen = await tab.page.context.new_cdp_session(tab.page)
    start, end = await tab.centre(tab.top("r2")), await tab.centre(tab.top("f3"))
    for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        touches = [{"x": x, "y": y} for x, y in points]
        await screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
    assert (await tab.agrees(node, 3))["piles"]["f3"][-1] == "9H"

    await tab.button("More").tap()
    await tab.next_game(tab.page.get_by_role("dialog").get_by_text("Restart this deal"))
    await tab.agrees(node, 0)


async def test_runs_and_the_stock(visit, node):
    tab = await visit("/play/napoleons-square/38")
    lower = tab.top("t9", depth=2)
    card = await lower.get_attribute("data-card")
    await lower.click(position={"x": 12, "y": 20})
    await tab.pile("t4").click()
    assert (await tab.agrees(node, 1))["piles"]["t4"][-2] == card

    await tab.top("stock").click()
    assert "??" not in (await tab.agrees(node, 2))["piles"]["waste"]
    await tab.button("Undo").click()
    await tab.button("Undo").click()
    await tab.agrees(node, 2)

    await tab.pile("t9").focus()
    for key in ("Enter", "+", "t", "Enter", "d"):
        await tab.page.keyboard.press(key)
    assert (await tab.agrees(node, 4))["piles"]["t4"][-2] == card


async def test_cards_go_home_only_when_asked(visit, node):
    tab = await visit(FIRST_GAME)
    await tab.button("Collect").click()
    await expect(tab.toast).to_contain_text("No card is safe")
    await tab.play(OPENING[0])
    await tab.agrees(node, 1)
    await tab.button("Collect").click()
    await expect(tab.top("f3")).to_have_attribute("data-card", "9H")
    collected = await tab.piles()

    await tab.next_game(tab.button("Restart this deal"))
    await tab.button("Settings").click()
    await tab.page.get_by_label("Collect automatically").check()
    await tab.button("Close").click()
    await tab.play(OPENING[0])
    await expect(tab.top("f3")).to_have_attribute("data-card", "9H")
    assert await tab.piles() == collected
    await tab.button("Undo").click()
    await tab.settled()
    assert await tab.piles() != collected


async def test_a_hint_is_shown_and_not_played(visit, node):
    tab = await visit(FIRST_GAME)
    await tab.button("Hint").click()
    await expect(tab.toast).to_contain_text("Hint:")
    [source], [target] = await tab.marked("hinted"), await tab.marked("target")
    assert (await tab.agrees(node, 0))["hinted"]
    await tab.play(f"{source}-{target}")
    await tab.agrees(node, 1)


@pytest.mark.parametrize(
    ("number", "move", "cause"), [(2, "r2-c1", "another card"), (37, "t2-c1", "No move is")]
)
async def test_a_stuck_player_is_told(visit, number, move, cause):
    tab = await visit(f"/play/{KLEINE}/{number}")
    await tab.play(move)
    await expect(tab.page.locator(".notice")).to_contain_text(cause)
    await tab.button("Undo").click()
    await expect(tab.page.locator(".notice")).to_have_count(0)


async def test_the_ways_to_another_deal(visit, node):
    tab = await visit(FIRST_GAME)
    games = {tab.id}
    for name in ("New deal", "Winnable deal"):
        await tab.next_game(tab.button(name))
        games.add(tab.id)
        view = await tab.agrees(node, 0)
    assert len(games) == 3 and winning_line(KLEINE, int(view["deal"]))

    await tab.button("Deal by number").click()
    await tab.page.get_by_label("Deal number").fill("twelve")
    await tab.confirm("Deal")
    await expect(tab.page.get_by_role("alert")).to_contain_text("not a deal number")
    await tab.page.get_by_label("Deal number").fill("#12,196")
    await tab.next_game(tab.button("Deal"))
    assert (await tab.agrees(node, 0))["deal"] == "12196"


async def test_a_number_pasted_after_the_address_is_the_deal(visit):
    await (await visit(f"/play/{KLEINE}/#ms12196")).says("Deal 12196")


async def test_resigning_the_record_and_the_link(visit, node):
    tab = await visit(FIRST_GAME)
    await tab.play(*OPENING)
    await expect(tab.page.locator("#clock")).to_have_text(re.compile(r"0:(0[1-9]|[1-5]\d)"))
    await tab.button("Resign").click()
    await tab.confirm("Resign")
    await tab.says("Resigned")
    async with tab.page.expect_download() as download:
        await tab.button("Download record").click()
    assert " ".join(OPENING) in (await (await download.value).path()).read_text()
    await tab.button("Copy link").click()
    assert await tab.clipboard() == tab.page.url


async def test_a_whole_game_is_won_by_keyboard_and_announced(visit, node):
    tab = await visit(FIRST_GAME)
    await tab.announcer.evaluate("""log => {
        window.heard = [];
        new MutationObserver((changes) => changes.forEach(({addedNodes}) =>
            addedNodes.forEach((node) => heard.push(node.textContent)))).observe(log, {childList: true});
    }""")
    order = list(VARIANTS[KLEINE].pile_names)
    line = winning_line(KLEINE, 12196)

    async def press_on(pile, key):
        # Digits go to the eight rows, and Tab goes on from the last of them.
        way = [pile[1]] if pile[0] == "t" else ["8", *["Tab"] * (order.index(pile) - 7)]
        for each in (*way, key):
            await tab.page.keyboard.press(each)

    for source, target in (move.split("-") for move in line):
        if target[0] == "f":
            await tab.settled()
            await press_on(source, "b")
        else:
            await press_on(source, "Enter")
            await press_on(target, "Enter")
    await tab.says("You won!")
    assert (await tab.agrees(node, len(line)))["status"] == "won"
    await expect(tab.link("New deal")).to_be_focused()
    heard = " ".join(await tab.page.evaluate("heard"))
    assert len(re.findall(r"of \w+ from [\w ]+ to ", heard)) == len(line)
    for news in ("The foundations build", "Cell is unlocked", "Won, with 52 cards home"):
        assert news in heard
