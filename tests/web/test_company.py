"""Shared tables and ghosts, in several browsers at once."""

import pytest
from playwright.async_api import expect

from tests.support.games import KLEINE, OPENING, plant_daily
from tests.support.tab import FIRST_GAME, PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = "<img src=x>"


async def named(node, name):
    player = await node.player()
    await player.ok("rename", name=name)
    return player


async def test_three_browsers_share_a_table_by_mouse_touch_and_keyboard(visit, node):
    owner = await visit(FIRST_GAME, await named(node, "Ann"))
    await owner.top("t1").wait_for()
    game = owner.id
    await owner.button("Play together").click()
    await owner.confirm("Make a link")
    await owner.confirm("Copy link")
    link = await owner.clipboard()
    finger = await visit(link + ".", await named(node, MARKUP), **PHONE)
    await finger.says("Ann invites you to play")
    assert await finger.serious_faults() == [] and not await finger.scrolls_sideways()
    await finger.button("Take a seat").tap()
    typist = await visit(link)
    await typist.button("Take a seat").press("Enter")
    await expect(owner.button("Remove")).to_have_count(2)
    await owner.page.keyboard.press("Escape")
    tabs = owner, finger, typist
    for tab in tabs:
        await expect(tab.page.get_by_role("list", name="At this table").locator("li")).to_have_count(3)
    await expect(typist.button("Resign")).to_have_count(0)

    await owner.top("t7").drag_to(owner.pile("f2"))
    await finger.agrees(node, 1)
    await finger.top("t2").tap()
    await expect(owner.top("t2")).to_have_attribute("data-holder", MARKUP)
    await finger.pile("f3").tap()
    await typist.agrees(node, 2)
    await expect(owner.page.locator("[data-held]")).to_have_count(0)
    await expect(owner.page.locator(".seats p")).to_contain_text(MARKUP)
    await typist.pile("r2").press("Enter")
    await expect(finger.top("r2")).to_have_attribute("data-held", "2")
    assert await finger.serious_faults() == [] and not await finger.scrolls_sideways()
    await typist.pile("f3").press("Enter")
    for tab in tabs:
        await tab.agrees(node, 3)

    await owner.button("Play together").click()
    await owner.button("Remove").first.click()
    await expect(finger.toast).to_contain_text("removed you")
    await finger.says("Live")
    await expect(owner.page.get_by_role("textbox")).not_to_have_value(link)
    await owner.page.keyboard.press("Escape")
    await finger.go(link)
    await finger.says("ask its owner for a new link")
    await expect(finger.button("Take a seat")).to_have_count(0)

    await typist.button("Leave the table").press("Enter")
    await typist.confirm("Leave")
    await owner.button("Resign").click()
    await owner.confirm("Resign")
    await typist.says("Resigned")
    for _ in range(4):
        await typist.page.keyboard.press("ArrowLeft")
    await expect(typist.page.locator(".caption")).to_contain_text(f"{MARKUP}\u2069: 8 of hearts")
    assert game == typist.id

    await typist.go("/record")
    await typist.page.get_by_label("Or paste a record").fill(await node.get(f"/v1/games/{game}/record"))
    await typist.button("Open").click()
    await typist.says("A record of 3 moves")
    for _ in range(2):
        await typist.page.keyboard.press("ArrowLeft")
    await expect(typist.page.locator(".caption")).to_contain_text(f"{MARKUP}\u2069: 8 of hearts")


async def test_a_late_move_is_not_played_and_says_who_was_first(visit, node, proxy):
    owner, guest, latecomer = await named(node, "Ann"), await node.player(), await node.player()
    game = (await owner.new())["id"]
    code = (await owner.ok("table.open", game=game))["code"]
    await guest.ok("table.join", game=game, code=code)
    tab = await visit(f"/game/{game}", guest, server=proxy)
    await tab.says("No move yet")

    proxy.lose_requests = True
    await tab.play(*OPENING[1:])
    await owner.play(game, OPENING[0])
    proxy.cut()
    await expect(tab.toast).to_contain_text("Ann\u2069 moved first, so that was not played")
    await tab.agrees(node, 1)

    # A newcomer moves no card, so these moves hold.
    proxy.lose_requests = True
    await tab.play(*OPENING[1:])
    await latecomer.ok("table.join", game=game, code=code)
    proxy.cut()
    await tab.agrees(node, 3)

    # Ann takes the card from under the mouse. The one that is there now was not chosen.
    await owner.ok("watch", game=game)
    await tab.top("f3").hover()
    await tab.page.mouse.down()
    await owner.play(game, "undo")
    await expect(tab.page.locator("#home")).to_have_text("6/52")
    await tab.page.mouse.move(*await tab.centre(tab.pile("c1")), steps=3)
    assert not await tab.page.locator(".dragged").count()
    await tab.page.mouse.up()

    # The same between the two clicks of a double-click.
    await tab.top("r2").hover()
    await tab.page.mouse.down()
    await tab.page.mouse.up()
    await owner.play(game, OPENING[2])
    await expect(tab.page.locator("#home")).to_have_text("7/52")
    await tab.page.mouse.down(click_count=2)
    await tab.page.mouse.up(click_count=2)
    await expect(tab.toast).to_contain_text("Ann\u2069 moved first")
    await tab.agrees(node, 4)

    await tab.go(f"/projector/game/{game}")
    await tab.says("with 2 partners")


async def test_a_friend_takes_up_a_challenge(visit, node, clock):
    first = await named(node, MARKUP)
    ghost = (await first.new())["id"]
    for move in OPENING[:2]:
        clock.advance(minutes=2)
        await first.play(ghost, move)
    await first.command("resign", ghost)
    own = await visit(f"/game/{ghost}", first)
    await own.link("Challenge a friend").click()
    await own.says("Nobody has taken it up yet")
    await own.button("Copy link").click()

    friend = await visit(await own.clipboard(), **PHONE)
    await friend.says("on trust")
    assert await friend.serious_faults() == [] and not await friend.scrolls_sideways()
    await friend.next_game(friend.button("Take the challenge"))
    pace = friend.page.locator(".pace")
    await expect(pace).to_contain_text("The ghost is level")
    clock.advance(minutes=3)
    await friend.page.reload()
    await expect(pace).to_contain_text("The ghost is 1 card ahead")
    await friend.play(*OPENING)
    await expect(pace).to_contain_text("The ghost is 2 cards behind")
    await friend.button("More").tap()
    await friend.confirm("Resign")
    await friend.confirm("Resign")
    await friend.says("You won the challenge")
    await expect(friend.page.locator(".duel path")).to_have_count(2)
    assert await friend.serious_faults() == [] and not await friend.scrolls_sideways()

    await own.go(f"/challenge/{ghost}")
    await own.says("Beat it")
    await own.go("/profile")
    await own.link("Beat it").click()
    await own.says("You: 6 cards in 4:00")


async def test_a_daily_is_paced_by_an_attempt_that_shows_no_card(visit, node):
    await plant_daily(node)
    attempts = []
    for name, moves in ("Ann", 3), ("Ben", 1):
        player = await named(node, name)
        attempts.append(game := (await player.ok("daily", variant=KLEINE))["view"]["id"])
        await player.play(game, *OPENING[:moves])
        await player.command("resign", game)
    tab = await visit(f"/game/{attempts[1]}")
    await tab.link("Play at this pace").click()
    await tab.says("Play the daily at this pace")
    await expect(tab.page.locator("[data-card]")).to_have_count(0)
    assert "12196" not in await tab.page.content()
    await tab.next_game(tab.button("Play the daily"))
    pace = tab.page.locator(".pace")
    await expect(pace).to_contain_text("Ben")
    await tab.button("Set a pace").click()
    await tab.confirm("Set")
    await expect(pace).to_contain_text("Ann")
    await expect(pace).to_contain_text("3 cards ahead")
    assert (await tab.piles())["f2"] == ["7S"]
