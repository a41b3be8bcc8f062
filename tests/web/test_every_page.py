"""Every page, held to two promises: it follows what it shows, and it can be read on any screen."""

import asyncio
import json
import re

import pytest
from playwright.async_api import expect

from tests.support.contests import attempt, named, open_race
from tests.support.games import KLEINE, OPENING, plant_daily, winning_line
from tests.support.matches import deal_at_once, play_match
from tests.support.nodes import WEB_DIR
from tests.support.puzzles import plant_puzzle
from tests.support.tab import PHONE, Tab
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

UNCHANGING = {"learn", "privacy", "record", "solution", "puzzle", "match", "play"}
"""These show nothing that anyone else can change. The last two lead straight on to a race and a game."""
SCREENS = {
    "small": (320, 568, 16),
    "common": (375, 667, 16),
    "sideways": (667, 375, 16),
    "large text": (375, 667, 24),
}
SMALLEST_CARD = """() => Math.min(Infinity, ...[...document.querySelectorAll(".board .card")]
    .filter((card) => card.offsetWidth && !card.closest(".boards")).map((card) => card.offsetWidth))"""
CUT_OFF = """() => [...document.querySelectorAll("main :is(a, button, h1, h2, input, select), nav a")]
    .filter((element) => {
        const {left, right, width} = element.getBoundingClientRect();
        for (let outer = element.parentElement; outer; outer = outer.parentElement)
            if (/auto|scroll/.test(getComputedStyle(outer).overflowX)) return false;
        return width > 1 && (left < -1 || right > document.documentElement.clientWidth + 1);
    }).map((element) => element.textContent.trim())"""


async def populate(node, clock):
    """Gives a moderator, another player, and the paths of every page, on which the other is shown."""
    me, other = await named(node, "Resourceful Grenadier 42"), await named(node, "Wolfeschlegelsteinhausen")
    await node.service.host.actions.run("appoint", me.player["id"])
    deal_at_once(node)
    for _ in range(5):
        await play_match(node, clock, other, me)
    await plant_daily(node, line=winning_line(KLEINE, 12196))
    await attempt(other, OPENING)
    clock.advance(hours=24)
    await plant_daily(node, line=winning_line(KLEINE, 12196))
    await attempt(other, OPENING)
    await me.ok("report", player=other.player["id"], reason="cheating")
    await plant_puzzle(node, daily=True)
    club = (await other.ok("club.new", name="The Old Guard of Corsica"))["club"]
    await me.ok("club.join", club=club["id"], code=club["code"])
    ended, live = [(await other.new())["id"] for _ in range(2)]
    await other.play(ended, *OPENING, "undo")
    await other.command("resign", ended)
    await other.play(live, OPENING[0])
    code = (await other.ok("table.open", game=live))["code"]
    await me.play((await me.new())["id"], OPENING[0])
    race = await open_race(other, starts_at=clock() + 3_600_000)
    paths = f"""/ /daily/{KLEINE} /season /season/week?club={club["id"]} /club /club/{club["id"]} /races
        /race/{race} /profile /player/{other.player["id"]} /game/{live} /game/{ended} /challenge/{ended}
        /table/{live}#code={code} /tv/{other.player["id"]} /projector/race/{race} /embed/daily/{KLEINE}
        /ratings /house /host/players /host/queue"""
    return me, other, paths.split()


def page_of(path):
    return re.split("[/?#]", path)[1] or "lobby"


async def words_of(tab):
    """Without what time alone changes, and the count of spectators, which another tab raises."""
    text = await tab.main.inner_text()
    return re.sub(r"(\d+:)+\d\d|·|\d+ (online|watching|spectators?)", "", text).split()


async def test_an_open_page_comes_to_show_what_a_fresh_one_does(visit, node, clock):
    me, other, paths = await populate(node, clock)
    pages = json.loads((WEB_DIR / "built/pages.json").read_text())
    assert set(map(page_of, paths)) | UNCHANGING == set(pages)
    fresh = await visit("/privacy", me)
    await fresh.page.evaluate(
        """id => Object.assign(localStorage, {"napoleon.lessons": "1", "napoleon.suggested": `"${id}"`})""",
        me.player["id"],
    )
    tabs = {path: await Tab(await fresh.page.context.new_page()).go(path) for path in paths}
    before = {path: await words_of(tab) for path, tab in tabs.items()}

    await other.ok("rename", name="Ney")
    club = next(path for path in paths if path.startswith("/club/")).rsplit("/", 1)[1]
    await other.ok("club.rename", club=club, name="The Young Guard")
    await attempt(me, OPENING[:1])
    await node.service.host.actions.run("set-rules", text="No solvers.")
    await node.tick()

    for path, tab in tabs.items():
        await fresh.page.goto("about:blank")
        await fresh.go(path)
        seen = [None, None]

        async def agrees(tab=tab, seen=seen, old=before[path]):
            await asyncio.sleep(0.1)
            seen[:] = await words_of(tab), await words_of(fresh)
            return seen[0] == seen[1] != old

        try:
            await eventually(agrees, 30)
        except TimeoutError:
            assert seen[0] == seen[1] != before[path], path
        await tab.page.close()


async def test_every_page_fits_and_its_cards_can_be_read(visit, node, clock):
    me, _, paths = await populate(node, clock)
    paths += ["/learn", "/privacy", "/record", f"/solution/{KLEINE}/2030-01-15", "/puzzle/daily", "/host"]
    paths += ["/match", f"/play/{KLEINE}/1", "/play/napoleons-square/1", "/play/busy-cards/1"]
    tab = await visit("/privacy", me, **PHONE)
    devtools, faults = await tab.page.context.new_cdp_session(tab.page), []
    for path in paths:
        await tab.go(path)
        await expect(tab.page.locator("main > .waiting")).to_have_count(0)
        for screen, (width, height, text) in SCREENS.items():
            await tab.page.emulate_media(forced_colors="active" if screen == "common" else "none")
            await devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
            await tab.page.set_viewport_size({"width": width, "height": height})
            await tab.painted()
            found = {
                "scrolls sideways": await tab.scrolls_sideways(),
                "cut off": await tab.page.evaluate(CUT_OFF),
                "small cards": (card := await tab.page.evaluate(SMALLEST_CARD)) < 24 and card,
            }
            faults += [(path, screen, kind, detail) for kind, detail in found.items() if detail]
    assert not faults, "\n".join(map(str, faults))
