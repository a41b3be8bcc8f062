import asyncio
import json

import pytest
from playwright.async_api import expect

from tests.support.games import OPENING
from tests.support.nodes import Remote
from tests.support.servers import ServerProcess
from tests.support.tab import FIRST_GAME, Tab
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def moves_stored(server, game, count):
    async def stored():
        return (await server.get(f"/v1/games/{game}"))["moves"] == count

    await eventually(stored)


async def test_triple_clicks_and_undo_with_delay(visit, node, proxy):
    tab = await visit(FIRST_GAME, server=proxy)
    proxy.delay = 0.15
    await tab.top("t7").click(click_count=3)
    await tab.top("t2").click(click_count=3)
    await tab.button("Undo").click()
    assert (await tab.agrees(node, 2))["home"] == 5
    await tab.button("Undo").click(click_count=3)
    assert (await tab.agrees(node, 2))["home"] == 4


@pytest.mark.parametrize("loss", ["lose_requests", "lose_replies"])
@pytest.mark.parametrize("reload", [False, True], ids=["reconnect", "reload"])
async def test_no_move_is_lost_or_doubled(visit, node, proxy, loss, reload):
    tab = await visit("/play/napoleons-square/38", server=proxy)
    setattr(proxy, loss, True)
    # A draw is legal every time, so only its key keeps it from being doubled.
    await tab.pile("stock").click(click_count=3)
    await moves_stored(node, tab.id, int(loss == "lose_replies"))
    if reload:
        address = tab.page.url
        assert await tab.kept("unsent")  # This read waits for the device to finish writing the draws.
        await tab.page.goto("about:blank")
        proxy.cut()
        await tab.go(address)
    else:
        proxy.cut()
    assert len((await tab.agrees(node, 3))["piles"]["waste"]) == 4


async def test_leaving_and_coming_back_with_moves_on_their_way(visit, node, proxy):
    tab = await visit("/play/napoleons-square/38", server=proxy)
    game = tab.id
    proxy.delay = 0.15
    await tab.pile("stock").click(click_count=6)
    await tab.link("Lobby").click()
    await tab.page.go_back()
    await moves_stored(node, game, 6)
    await tab.agrees(node, 6)


async def test_a_socket_that_died_in_sleep_is_replaced(visit, node, proxy):
    player = await node.player()
    game = (await player.new())["id"]
    tab = await visit("/profile", player, server=proxy)
    await tab.page.clock.install()
    await tab.go(f"/game/{game}")
    proxy.lose_requests = proxy.lose_replies = proxy.refusing = True
    await player.play(game, *OPENING)
    for _ in range(2):
        await tab.page.clock.fast_forward("10:00")
    await expect(tab.connection).to_have_text("Reconnecting…")
    proxy.lose_requests = proxy.lose_replies = proxy.refusing = False
    await tab.agrees(node, 3)
    await expect(tab.connection).to_be_empty()


async def test_a_killed_server_comes_back_with_the_game(visit, tmp_path):
    with ServerProcess(tmp_path / "data", "--no-rate-limit") as server:
        tab = await visit(FIRST_GAME, server=server)
        await tab.play(OPENING[0])
        await tab.settled()
        server.kill()
        await expect(tab.connection).to_have_text("Reconnecting…")
        await tab.play(*OPENING[1:])
        await asyncio.to_thread(server.start)
        async with Remote(server.url) as remote:
            assert (await tab.agrees(remote, 3))["home"] == 7
        await expect(tab.connection).to_be_empty()


async def test_two_tabs_stay_in_step(visit, node):
    first = await visit(FIRST_GAME)
    second = await Tab(await first.page.context.new_page()).go(first.page.url)
    for moves, (tab, move) in enumerate(zip((first, second, first), OPENING, strict=True), 1):
        await tab.play(move)
        await first.agrees(node, moves)
        await second.agrees(node, moves)
    await second.button("Undo").click()
    await expect(first.top("r2")).to_have_attribute("data-card", "9H")


async def test_a_move_overtaken_on_another_device_leaves_this_game(visit, node, proxy):
    player = await node.player()
    game = (await player.new())["id"]
    tab = await visit(f"/game/{game}", player, server=proxy)
    proxy.lose_requests = proxy.lose_replies = True
    await tab.play("t8-t4", "t1-c1")
    await player.play(game, OPENING[0])
    proxy.cut()
    await expect(tab.toast).to_contain_text("moved on elsewhere")
    assert (await tab.agrees(node, 1))["home"] == 5


async def test_bad_addresses_say_what_is_wrong(visit):
    tab = await visit("/game/nothing")
    await tab.says("Not found")
    await tab.go("/play/bonapart/1")
    await tab.says("did you mean bonaparte")
    await tab.go("/play/bonaparte/0")
    await tab.says("not a deal number")
    await tab.link("Go to the lobby").click()
    await tab.says("Choose a game")


async def test_a_move_dropped_after_leaving_its_page_is_reported(visit, node, proxy):
    player = await node.player()
    game = (await player.new())["id"]
    await player.play(game, OPENING[0], "undo")
    tab = await visit("/", player, server=proxy)
    await tab.next_game(tab.page.locator(f'a[href="/game/{game}"]').first)
    proxy.lose_requests = proxy.lose_replies = True
    await tab.play("t8-t4")
    await tab.link("Lobby").click()
    await player.play(game, OPENING[0])
    proxy.cut()
    await expect(tab.toast).to_contain_text("In Der kleine Napoleon, the game had moved on")


async def test_what_was_called_off_while_offline_is_not_done_later(visit, node, proxy):
    host, me = await node.player(), await node.player()
    race = (await host.ok("race.new", variant="master", deal="1"))["race"]["id"]
    tab = await visit("/", me, server=proxy)
    await tab.page.locator(f'a[href="/race/{race}"]').click()
    await tab.says("You are invited")
    await tab.page.go_back()
    await tab.button("New race").click()
    await tab.page.get_by_label("Deal number").fill("1")
    sent = []
    tab.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))

    async def offline(*steps):
        proxy.refusing = True
        proxy.cut()
        await expect(tab.connection).to_have_text("Reconnecting…")
        for step in steps:
            await step.click()
        proxy.refusing = False
        await expect(tab.connection).to_be_empty()

    await offline(tab.button("Create race"), tab.button("Cancel"))
    await tab.page.go_forward()
    await tab.says("You are invited")
    await offline(tab.button("Join the race"), tab.link("Lobby"))
    await tab.says("Choose a game")
    assert sent and not {"race.new", "race.join"} & {json.loads(frame)["type"] for frame in sent}


async def test_an_answer_that_is_cut_off_is_asked_for_again(visit, node):
    tab = await visit("/", await node.player())
    await tab.page.evaluate("""() => {
        const whole = fetch;
        window.fetch = async (url, options) => {
            if (!url.startsWith("/v1/players/")) return whole(url, options);
            window.fetch = whole;
            window.wasCut = true;
            return new Response(new ReadableStream({start: (body) => body.error(new TypeError("cut"))}));
        };
    }""")
    await tab.link("Profile").click()
    await tab.page.get_by_label("Shown in standings").wait_for()
    assert await tab.page.evaluate("window.wasCut")
