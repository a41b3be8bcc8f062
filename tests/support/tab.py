"""A browser tab, used as a player would use it."""

import re
from pathlib import Path

from playwright.async_api import expect

from tests.support.games import KLEINE
from tests.support.waiting import eventually

DESKTOP = {"width": 1280, "height": 720}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
SHORT_PHONE = PHONE | {"viewport": {"width": 360, "height": 620}}
FIRST_GAME = f"/play/{KLEINE}/12196"
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"

READ_PILES = """board => Object.fromEntries([...board.querySelectorAll("[data-pile]")].map((pile) =>
    [pile.dataset.pile, [...pile.querySelectorAll("[data-card]")].map((card) => card.dataset.card)]))"""
KEPT_NAMES = """async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    if (!(await indexedDB.databases()).length) return [];
    const database = await result(indexedDB.open("napoleon"));
    const names = result(database.transaction("kept").objectStore("kept").getAllKeys());
    return names.finally(() => database.close());
}"""
PLAY_BY_KEYS = """(piles) => piles.forEach((name) => {
    const pile = document.querySelector(`[data-pile="${name}"]`);
    pile.focus();
    pile.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", bubbles: true, cancelable: true}));
})"""
RUN_AXE = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .flatMap(({id, nodes}) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))"""


class Tab:
    def __init__(self, page):
        self.page = page
        self.toast = page.locator("#toast")
        self.announcer = page.locator("#announcer")
        self.connection = page.locator("#connection")
        self.main = page.locator("main")

    async def go(self, path):
        await self.page.goto(path)
        await self.page.locator("h1, dialog").first.wait_for()
        return self

    async def cached(self):
        """Waits until the site opens without the server. The tab needs `service_workers="allow"`."""
        await eventually(lambda: self.page.evaluate("navigator.serviceWorker.controller !== null"))

    async def kept(self, kind):
        """The names of what the device keeps of one kind."""
        return [name for name in await self.page.evaluate(KEPT_NAMES) if name.startswith(f"{kind}.")]

    async def painted(self):
        await self.page.evaluate(
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )

    @property
    def id(self):
        """Of the game or race in the address."""
        return self.page.url.rsplit("/", 1)[1]

    def pile(self, name):
        return self.page.locator(f'[data-pile="{name}"]')

    def top(self, name, depth=1):
        return self.pile(name).locator("[data-card]").nth(-depth)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name)

    async def confirm(self, name):
        await self.page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()

    async def piles(self, board=0):
        return await self.page.locator(".board").nth(board).evaluate(READ_PILES)

    async def marked(self, mark):
        """The piles that are lit up in this way."""
        piles = self.page.locator(f"[data-pile]:has(.{mark})")
        return set(await piles.evaluate_all("piles => piles.map((pile) => pile.dataset.pile)"))

    async def play(self, *moves):
        for move in moves:
            source, target = move.split("-")
            await self.top(source).click()
            await self.pile(target).click()

    async def play_quickly(self, *moves):
        """By the keyboard, in one go, for a line that is too long to click through."""
        await self.page.evaluate(PLAY_BY_KEYS, [pile for move in moves for pile in move.split("-")])

    async def click_covered(self, name, **options):
        """Clicks the second card of a pile that grows to the right."""
        await self.top(name, depth=2).click(position={"x": 8, "y": 20}, **options)

    async def centre(self, locator):
        box = await locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def settled(self):
        await expect(self.page.locator('.board[aria-busy="true"]')).to_have_count(0)

    async def agrees(self, server, moves, game=None, viewer=None):
        """Waits until the screen shows the server's game after so many moves, and gives that view."""
        await expect(self.page.locator("#moves")).to_have_text(str(moves))
        await self.settled()
        view = await server.get(f"/v1/games/{game or self.id}", viewer)
        shown, stored = (await self.piles(), moves), (view["piles"], view["moves"])
        assert shown == stored, f"the screen has {shown}, the server {stored}"
        return view

    async def next_game(self, button):
        """Presses a button that leads to another game."""
        before = self.page.url
        await button.click()
        await eventually(lambda: self.page.url != before and re.search("/game/", self.page.url))
        await self.top("t1").wait_for()

    async def says(self, text):
        await expect(self.main).to_contain_text(text)

    async def clipboard(self):
        await expect(self.toast).to_contain_text("copied")
        return await self.page.evaluate("navigator.clipboard.readText()")

    async def scrolls_sideways(self):
        width = await self.page.evaluate("document.documentElement.scrollWidth")
        return width > self.page.viewport_size["width"]

    async def serious_faults(self):
        assert AXE.exists(), "axe-core is missing: run npm ci"
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(AXE.read_text() + ";null")
        return await self.page.evaluate(RUN_AXE)
