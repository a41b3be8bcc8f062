"""Who the browser is, when its token is refused, changed or cannot be kept."""

import json

import pytest
from playwright.async_api import expect

from tests.support.games import KLEINE, OPENING, plant_daily
from tests.support.tab import FIRST_GAME, Tab

pytestmark = pytest.mark.asyncio(loop_scope="session")

# What Chromium does when a site may keep no data.
BLOCK_SITE_DATA = """
const denied = () => new DOMException("The request was denied.", "SecurityError");
for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, {get() { throw denied(); }});
navigator.locks.request = () => Promise.reject(denied());
"""


async def stored_token(tab):
    return json.loads(await tab.page.evaluate("localStorage.getItem('napoleon.token')"))


async def test_a_token_outlives_a_ban_and_a_dead_one_is_replaced_only_after_asking(visit, node):
    player = await node.player()
    tab = await visit(FIRST_GAME, player)
    await node.service.players.ban(player.player["id"])
    await expect(tab.toast).to_contain_text("signed out")
    await tab.link("Play this deal").click()
    await tab.says("banned")
    assert await stored_token(tab) == player.token

    await node.service.players.ban(player.player["id"], banned=False)
    await tab.link("Go to the lobby").click()
    await tab.page.go_back()
    assert (await tab.agrees(node, 0))["player"] == player.player

    await node.service.players.replace_token(player.player["id"])
    await tab.link("Play this deal").click()
    await expect(tab.page.get_by_role("dialog")).to_contain_text("device link")
    assert await stored_token(tab) == player.token
    await tab.next_game(tab.button("Start afresh"))
    assert (await tab.agrees(node, 0))["player"] != player.player


async def test_a_browser_that_keeps_no_data_can_play_and_is_warned(visit, node, proxy):
    tab = await visit("/profile", server=proxy)
    await tab.page.add_init_script(BLOCK_SITE_DATA)
    await tab.go(FIRST_GAME)
    await expect(tab.toast).to_contain_text("device link")
    proxy.cut()
    await tab.play(OPENING[0])
    await tab.agrees(node, 1)


async def test_signing_in_from_another_tab_lifts_the_veil_from_ones_own_game(visit, node):
    await plant_daily(node)
    player = await node.player()
    game = (await player.ok("daily", variant=KLEINE))["view"]["id"]
    await player.play(game, OPENING[0])
    tab = await visit(f"/game/{game}")
    await tab.button("Step back").click()
    other = await Tab(await tab.page.context.new_page()).go(f"/profile#token={player.token}")
    await other.confirm("Switch")
    await expect(tab.button("Undo")).to_be_visible()
    await expect(tab.main).not_to_contain_text("veiled")
    await tab.play(OPENING[1])
    await expect(tab.announcer).to_contain_text("8 of hearts from row 2")
