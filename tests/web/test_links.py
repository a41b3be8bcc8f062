"""Arriving by a link, going back, and installing the site."""

import pytest
from playwright.async_api import expect

from tests.support.games import OPENING
from tests.support.tab import FIRST_GAME
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.also_in_firefox
async def test_a_mistyped_link_leads_on(visit, node):
    game = (await (await node.player()).new())["id"]
    tab = await visit(f"/game/{game})")
    await tab.agrees(node, 0, game)
    await tab.go("/lobby/")
    await tab.says("Choose a game")
    await tab.go("/profil/e")
    await tab.says("There is no such page")
    await tab.link("Go to the lobby").click()
    await tab.says("Choose a game")


async def test_punctuation_after_a_query_or_a_deal_number_is_forgiven(visit):
    tab = await visit("/season?variant=master)”.")
    await expect(tab.page.get_by_label("Games")).to_have_value("master")
    await tab.go("/play/master/#ms12196)”.")
    await tab.says("Deal 12196")


@pytest.mark.parametrize("node", [{"invite": "sé same"}], indirect=True)
async def test_a_link_carries_the_invite_code(visit, node):
    tab = await visit("/?invite=s%C3%A9%20same).")
    assert tab.page.url == f"{node.url}/"
    await tab.go(FIRST_GAME)
    await tab.agrees(node, 0)

    stranger = await visit(f"{FIRST_GAME}?invite=old")
    await expect(stranger.page.get_by_role("dialog")).to_contain_text("The code in your link does not work")

    link = f"{FIRST_GAME}?invite={await node.service.admission.issue()}"
    await (await visit(link)).agrees(node, 0)
    await expect((await visit(link)).page.get_by_role("dialog")).to_contain_text("does not work")


async def test_back_keeps_the_place_in_history(visit, node):
    player = await node.player()
    for _ in range(45):
        game = (await player.new())["id"]
        await player.play(game, OPENING[0])
        await player.command("resign", game)
    tab = await visit("/profile", player)
    await tab.button("Show more").click()
    line = tab.page.locator(".lines a").nth(35)
    await line.scroll_into_view_if_needed()
    place = await line.bounding_box()
    await line.click()
    await tab.top("t1").wait_for()
    await tab.page.go_back()
    await expect(line).to_be_in_viewport()
    assert await line.bounding_box() == place


async def test_the_site_can_be_installed(visit, node):
    tab = await visit("/daily/master")
    await tab.link("Lobby").click()
    devtools = await tab.page.context.new_cdp_session(tab.page)
    problems = (await devtools.send("Page.getInstallabilityErrors"))["installabilityErrors"]
    assert {problem["errorId"] for problem in problems} <= {"in-incognito"}
    found = await devtools.send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["startUrl"]) == ([], f"{node.url}/")
    for icon in found["manifest"]["icons"]:
        async with node.http.get(icon["url"]) as response:
            assert response.content_type == "image/png"


async def test_every_script_of_a_game_is_preloaded(visit):
    tab = await visit(FIRST_GAME)
    preloaded, loaded = await tab.page.evaluate("""[
        [...document.querySelectorAll("link[rel=modulepreload], script[src]")]
            .map((tag) => tag.href ?? tag.src),
        performance.getEntriesByType("resource").map(({name}) => name).filter((name) => name.endsWith(".js")),
    ]""")
    assert {url.partition("/static/")[2] for url in loaded} == {
        url.partition("/static/")[2] for url in preloaded
    }


@pytest.mark.also_in_firefox
async def test_no_socket_is_tried_until_the_server_answers_again(visit, node, proxy):
    """Firefox would delay the next one by up to a minute."""
    tab = await visit(FIRST_GAME, server=proxy)
    await tab.page.evaluate("""() => {
        const [Socket, send] = [WebSocket, fetch];
        window.tried = {sockets: 0, checks: 0};
        window.WebSocket = class extends Socket { counted = tried.sockets++; };
        window.fetch = (url, rest) => { tried.checks += url.endsWith("/healthz"); return send(url, rest); };
    }""")
    proxy.refusing = True
    proxy.cut()
    await eventually(lambda: tab.page.evaluate("tried.checks >= 3"))
    await expect(tab.connection).to_have_text("Reconnecting…")
    proxy.refusing = False
    await expect(tab.connection).to_be_empty()
    assert await tab.page.evaluate("tried.sockets") == 1
    await tab.play(OPENING[0])
    await tab.agrees(node, 1)
