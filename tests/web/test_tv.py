"""TV, reactions, projectors and embeds, in several browsers at once."""

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Site
from playwright.async_api import expect

from napoleon.features.watch.tv.selection import HOLD_MS
from tests.support.games import KLEINE, OPENING, plant_daily, winning_line
from tests.support.tab import PHONE
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_tv_with_reactions_by_mouse_touch_and_keyboard(node, visit, clock):
    line, player = winning_line(), await node.player()
    await player.ok("rename", name="<b>Ada</b>")
    desk = await visit("/tv")
    await desk.says("Nothing is on")
    game = (await player.new(deal="1"))["id"]
    await player.play(game, *line[:8])
    own, phone = await visit(f"/game/{game}", player), await visit(f"/tv/{player.player['id']}", **PHONE)
    await desk.agrees(node, 8, game)
    await expect(desk.page.locator("h1")).to_have_text("<b>Ada</b>")
    await expect(phone.page.locator(".badge")).to_have_text("Live")

    def counted(tab, reaction):
        return tab.page.locator(f'.cheer-counts [data-cheer="{reaction}"]')

    await phone.button("Mute").tap()
    await phone.button("Bravo").tap()
    await expect(counted(own, "bravo")).to_have_text("Bravo 1")
    await expect(counted(desk, "bravo")).to_have_text("Bravo 1")
    assert not await counted(phone, "bravo").count()
    await phone.button("Unmute").tap()
    await desk.button("Wow").press("Enter")
    await expect(counted(phone, "wow")).to_have_text("Wow 1")
    assert not await phone.scrolls_sideways() and not await phone.serious_faults()
    await phone.link("Open game").tap()
    await desk.button("Love").click()
    await expect(counted(own, "love")).to_have_text("Love 1")
    await phone.page.locator(".controls").get_by_role("button", name="Ouch").tap()
    await expect(counted(desk, "ouch")).to_have_text("Ouch 1")

    await player.play(game, *line[8:])
    await expect(desk.page.locator(".finish")).to_have_text("Won")
    clock.advance(HOLD_MS / 1000)
    await expect(desk.page.locator(".badge")).to_have_text("Replay")
    await desk.link("Projector").click()
    await expect(desk.page.locator(".masthead")).to_be_hidden()
    await eventually(
        lambda: desk.page.evaluate("(n => n > 0 && n < 20)(+document.querySelector('#moves')?.textContent)")
    )
    assert not await desk.page.locator("a:visible, button:visible").count()

    await own.button("Settings").click()
    await own.page.get_by_label("Keep my games out").check()
    await desk.says("Nothing is on")
    assert (await player.ok("preferences"))["unlisted"] is True


async def test_projectors_show_tables_and_only_the_cards_that_may_be_seen(node, visit, clock):
    line = winning_line(KLEINE, 12196)
    await plant_daily(node, line=line)
    host, guest = await node.player(), await node.player()
    await host.ok("rename", name="Ada")
    tab = await visit(f"/projector/daily/{KLEINE}")
    attempt = (await host.ok("daily", variant=KLEINE))["view"]["id"]
    await host.play(attempt, *OPENING)
    await host.command("resign", attempt)
    await expect(tab.page.locator(".leaders li")).to_have_text("1 Ada 7/52")
    await guest.play((await guest.ok("daily", variant=KLEINE))["view"]["id"], *line)
    await tab.says(f"Won in {len(line)} moves")
    await tab.says(f"2 results · par {len(line)}")
    await tab.go(f"/projector/game/{attempt}")
    await tab.says("The cards are veiled")
    assert not await tab.page.locator("[data-card]").count()

    for exhibition in (False, True):
        race = (await guest.ok("race.new", variant=KLEINE, deal="12196", exhibition=exhibition))["race"]["id"]
        await host.ok("race.join", race=race)
        await tab.go(f"/projector/race/{race}")
        await tab.says("Waiting for the start")
        await guest.ok("race.start", race=race)
        clock.advance(5)
        await node.tick()
        game = (await node.get(f"/v1/races/{race}"))["entrants"][1]["game"]
        await host.ok("watch", game=game)
        await host.play(game, *OPENING)
        await expect(tab.page.locator(".leaders li").first).to_have_text("1 Ada 7/52")
        await expect(tab.page.locator("[data-card]")).to_have_count(52 * exhibition)
    assert not await tab.serious_faults()


async def test_only_embeds_can_be_framed_and_they_know_nobody(node, visit):
    await plant_daily(node)
    player = await node.player()
    attempt, game = (await player.ok("daily", variant=KLEINE))["view"]["id"], (await player.new())["id"]
    await player.play(game, *OPENING)
    paths = ["/embed/tv?transparent", f"/embed/game/{attempt}", f"/game/{game}", "/embed/../profile"]
    frames = "".join(f'<iframe src="{node.url}{path}" width="600" height="320"></iframe>' for path in paths)

    async def page(request):
        return web.Response(text=f'<body bgcolor="orchid"><h1>A blog</h1>{frames}', content_type="text/html")

    app = web.Application()
    app.router.add_get("/", page)
    async with Site(app) as blog:
        # The same host on another port, so that the frames can reach the player's storage and cookies.
        tab = await visit(f"/embed/game/{game}", player, expected_faults="frame-ancestors")
        await tab.go(str(blog.make_url("/")))
        tv, veiled, *others = (tab.page.locator("iframe").nth(n).content_frame for n in range(len(paths)))
        await expect(tv.locator("#moves")).to_have_text("3")
        await expect(veiled.locator("main")).to_contain_text("The cards are veiled")
        for frame in others:
            assert not await frame.locator("#main").count()
        assert not await veiled.locator("[data-card]").count()
        assert not await tv.locator("a:visible, button:visible").count()
        await tv.locator('[data-pile="t1"] [data-card]').last.dblclick()
        await player.play(game, "undo")
        await expect(tv.locator("#home")).to_have_text("6/52")
        assert [session.identity.id for session in node.service.sessions if session.identity] == [
            player.player["id"]
        ]

    for path in ("/", "/tv", f"/projector/game/{game}", "/embedded", "/v1/info", "/embed/tv"):
        async with node.http.get(node.url + path) as response:
            refused = "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]
            assert refused == (path != "/embed/tv")
