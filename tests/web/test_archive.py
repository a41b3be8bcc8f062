import asyncio

import pytest
from playwright.async_api import expect

from napoleon.admin.archive import archive
from tests.support.games import KLEINE, OPENING, plant_daily
from tests.support.nodes import LocalNode

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_player_with_old_games_can_play_while_the_archive_is_down(storage, clock, postgres, visit):
    node = await LocalNode(storage.url, clock, archive_url=await postgres.new_database()).start()
    try:
        await plant_daily(node)
        player = await node.player()
        await player.play(old := (await player.new())["id"], *OPENING)
        race = (await player.ok("race.new", variant=KLEINE, deal="12196"))["race"]["id"]
        await (await node.player()).ok("race.join", race=race)
        await player.ok("race.start", race=race)
        for hours in (0.01, 1):
            clock.advance(hours=hours)
            await node.tick()
        assert await archive(node.service, 0) == 4
        postgres.kill()
        try:
            lobby = await visit(f"/daily/{KLEINE}", player, node)
            await lobby.says("Standings")
            await (await lobby.go("/races")).says("Open to join")
            await (await lobby.go("/")).says("Choose a game")
        finally:
            await asyncio.to_thread(postgres.start)
        await expect(lobby.page.locator(f'a[href$="/game/{old}"]')).to_be_visible()
    finally:
        await node.stop()
