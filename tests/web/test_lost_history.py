"""The server's history goes back, as after a failover or a restore."""

import pytest
from playwright.async_api import expect

from tests.support.games import OPENING
from tests.support.streams import snapshot

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_reset_takes_player_and_spectator_back_and_says_so(visit, node, storage):
    player = await node.player()
    game = (await player.new())["id"]
    await player.play(game, OPENING[0])
    go_back = snapshot(storage, game)
    await player.play(game, *OPENING[1:])
    own, watcher = await visit(f"/game/{game}", player), await visit(f"/game/{game}")
    await watcher.button("Step back").click()
    await own.top("t1").hover()
    await own.page.mouse.down()
    await own.page.mouse.move(640, 360)
    await expect(own.page.locator(".dragged")).to_have_count(1)
    new_sockets = []
    for tab in (own, watcher):
        tab.page.on("websocket", lambda socket: new_sockets.append(socket))

    go_back()
    assert await player.error("undo", game=game, seq=4) == "stale"
    for tab in (own, watcher):
        await expect(tab.toast).to_contain_text("The server lost")
        await tab.agrees(node, 1)
    await expect(own.page.locator(".dragged")).to_have_count(0)
    await own.page.mouse.up()
    await own.play(*OPENING[1:])
    for tab in (own, watcher):
        await tab.agrees(node, 3)
    assert not new_sockets


async def test_a_replay_forgets_the_analysis_of_a_lost_ending(visit, node, proxy, storage):
    player = await node.player()
    game = (await player.new("master", "589"))["id"]
    go_back = snapshot(storage, game)
    await player.play(game, "t8-f4")
    await player.command("resign", game)
    tab = await visit(f"/game/{game}", server=proxy)
    await tab.says("Move 1 lost the game")

    go_back()
    proxy.cut()
    await expect(tab.page.locator(".live")).to_be_visible()
    await expect(tab.main).not_to_contain_text("lost the game")
    await tab.agrees(node, 0)
