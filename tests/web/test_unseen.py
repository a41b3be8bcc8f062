"""Every input shows at once or is refused at once, and the server stores just what was shown."""

import re

import pytest
from playwright.async_api import expect

from tests.support.games import OPENING, plant_daily
from tests.support.tab import FIRST_GAME
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

# As on a busy server: once a socket has sent this request, nothing on it is answered until `release()`.
STALL = """(type) => {
    const {send} = WebSocket.prototype, held = [];
    window.release = () => {
        WebSocket.prototype.send = send;
        for (const [socket, frame] of held) socket.send(frame);
    };
    WebSocket.prototype.send = function (frame) {
        const request = JSON.parse(frame);
        if (request.type === type || (request.game && held.some(([socket]) => socket === this))) {
            held.push([this, frame]);
            window.stalled = true;
        } else send.call(this, frame);
    };
}"""
WARNS_OF_CLOSING = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"


async def go_offline(tab, proxy):
    proxy.refusing = True
    proxy.cut()
    await expect(tab.connection).not_to_be_empty()


async def stores_what_is_shown(tab, node, proxy, moves):
    shown = await tab.piles()
    proxy.refusing = False
    proxy.cut()
    assert (await tab.agrees(node, moves))["piles"] == shown


@pytest.mark.also_in_firefox
async def test_offline_play_is_stored_as_it_was_shown(visit, node, proxy):
    tab = await visit(FIRST_GAME, server=proxy)
    status = tab.page.locator(".status")
    await go_offline(tab, proxy)
    await expect(status).to_contain_text("moves are sent when you are back")
    assert not await tab.page.evaluate(WARNS_OF_CLOSING)
    await tab.top("t1").drag_to(tab.top("t3"))
    await expect(tab.toast).to_contain_text("cannot go to row 3. Rows build up or down in suit")

    await tab.play("t4-t8")
    await tab.top("t1").drag_to(tab.pile("f4"))
    await expect(tab.toast).to_contain_text("That foundation needs")
    await tab.play("r2-t2", "t5-c1", "t5-t7", "t5-t1", "t5-f4")
    await tab.button("Hint").click()
    await expect(tab.toast).to_contain_text("Looking for a hint needs the server")
    await tab.button("Resign").click()
    await tab.confirm("Resign")
    await expect(tab.toast).to_contain_text("Resigning needs the server")
    await expect(status).to_contain_text("6 moves kept on this device")
    await expect(tab.page.locator("#home")).to_have_text("5/52")
    assert not await tab.page.evaluate(WARNS_OF_CLOSING)

    await stores_what_is_shown(tab, node, proxy, 6)
    await expect(status).to_be_empty()
    assert not await tab.page.evaluate(WARNS_OF_CLOSING)


async def test_before_an_outage_is_noticed_inputs_still_show(visit, node, proxy):
    tab = await visit(FIRST_GAME, server=proxy)
    proxy.lose_requests = True
    await tab.play("t4-t8")
    await tab.top("t7").dblclick()
    assert (await tab.piles())["f2"][-1] == "8S"
    await tab.click_covered("r2")
    await tab.pile("t2").click()
    assert (await tab.piles())["t2"][-2:] == ["8H", "9H"]
    await expect(tab.page.locator(".status")).to_contain_text("3 moves kept on this device")
    await stores_what_is_shown(tab, node, proxy, 3)


async def test_targets_light_and_double_clicks_act_ahead_of_the_server(visit, node):
    tab = await visit(FIRST_GAME)
    await tab.page.evaluate(STALL, "move")
    await tab.play("t7-f2")
    await tab.top("t8").click()
    assert await tab.marked("target") == {"t4", "c1"}
    await tab.page.keyboard.press("Escape")
    await tab.top("t8").dblclick()
    assert (await tab.piles())["t4"][-1] == "KH"
    await tab.says("building up")
    await tab.page.evaluate("release()")
    await tab.agrees(node, 2)


async def test_a_card_that_is_still_face_down_is_not_played(visit, node, proxy):
    await plant_daily(node, "napoleons-square", 38)
    player = await node.player()
    game = (await player.ok("daily", variant="napoleons-square"))["view"]["id"]
    tab = await visit(f"/game/{game}", player, proxy)
    await go_offline(tab, proxy)
    await tab.pile("stock").click()
    await tab.top("waste").drag_to(tab.top("t1"))
    await expect(tab.toast).to_contain_text("card is not known yet")
    proxy.refusing = False
    assert len((await tab.agrees(node, 1, viewer=player))["piles"]["waste"]) == 2


async def test_a_move_that_only_the_server_refuses_takes_the_later_ones_back(visit, node):
    tab = await visit(FIRST_GAME)
    await tab.page.evaluate("""() => {
        const {send} = WebSocket.prototype;
        WebSocket.prototype.send = function (frame) { send.call(this, frame.replace("t2-f3", "t1-t3")) };
    }""")
    await tab.page.evaluate(STALL, "move")
    await tab.play(*OPENING)
    await tab.page.evaluate("release()")
    await expect(tab.toast).to_contain_text(re.compile("Rows build.*taken back, with 1 later move"))
    assert (await tab.agrees(node, 1))["home"] == 5


@pytest.mark.also_in_firefox
async def test_a_slow_hint_shows_and_holds_nothing_up(visit, node):
    tab = await visit(FIRST_GAME)
    await tab.page.evaluate(STALL, "hint")

    async def ask():
        await tab.page.evaluate("window.stalled = false")
        await tab.button("Hint").click()
        await expect(tab.page.locator(".status")).to_contain_text("Looking for a hint")
        await eventually(lambda: tab.page.evaluate("stalled"))

    await ask()
    await tab.button("Stop").click()
    await expect(tab.page.locator(".status")).to_be_empty()
    await ask()
    await tab.play(OPENING[0])
    await tab.agrees(node, 1)
    await ask()
    await tab.button("Undo").click()
    assert (await tab.agrees(node, 1))["home"] == 4
    await ask()
    await tab.button("Resign").click()
    await tab.confirm("Resign")
    await tab.says("Resigned")


async def test_a_hint_stored_in_between_costs_no_move(visit, node, proxy):
    player = await node.player()
    game = (await player.new())["id"]
    tab = await visit(f"/game/{game}", player, server=proxy)
    proxy.lose_requests = proxy.lose_replies = True
    await tab.play(*OPENING)
    await player.command("hint", game)
    await stores_what_is_shown(tab, node, proxy, 3)


@pytest.mark.parametrize("automatic", [False, True])
async def test_a_collect_shows_at_once_and_play_goes_on_behind_it(visit, node, proxy, automatic):
    tab = await visit(FIRST_GAME, server=proxy)
    home = tab.page.locator("#home")
    await tab.page.evaluate(
        "autoCollect => localStorage.setItem('napoleon.settings', JSON.stringify({autoCollect}))", automatic
    )
    await go_offline(tab, proxy)
    await tab.play(OPENING[0])
    if not automatic:
        await tab.button("Collect").click()
    await expect(home).to_have_text("7/52")
    await tab.button("Undo").click()
    await expect(home).to_have_text("5/52")
    await tab.button("Redo").click()
    await expect(home).to_have_text("7/52")
    await tab.play("t8-t4")
    await stores_what_is_shown(tab, node, proxy, 6)


async def test_a_request_that_was_not_sent_is_withdrawn_when_the_connection_goes(visit, node, proxy):
    tab = await visit(FIRST_GAME, server=proxy)
    proxy.lose_requests = True
    await tab.play(OPENING[0])
    await tab.button("Resign").click()
    await tab.confirm("Resign")
    await tab.play("t8-t4")
    await expect(tab.toast).to_contain_text("still resigning")
    await go_offline(tab, proxy)
    await expect(tab.toast).to_contain_text("Resigning needs the server")
    await tab.play("r2-t2")
    await stores_what_is_shown(tab, node, proxy, 2)
