"""How long a phone on a slow network waits for a game's cards."""

import os
import shutil

from playwright.async_api import Browser, async_playwright

from ..harness import Harness
from ..results import Result
from ..service import Napoleon

_SECONDS = "Seconds"
_DEAL = "/play/der-kleine-napoleon/12196"
_VISITS = ("first visit", "return at once", "return visit")
_PHONE = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
_NOTE_FIRST_CARD = """window.shown = new Promise((resolve) => new MutationObserver(() => {
    if (document.querySelector("[data-card]")) requestAnimationFrame(() => resolve(performance.now()));
}).observe(document, {childList: true, subtree: true}))"""
_TRANSFERS = """["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
    .map((entry) => entry.transferSize).filter(Boolean)"""

_STORED = "Promise.race([navigator.serviceWorker.ready, new Promise((done) => setTimeout(done, 1500))])"
"""An earlier commit may have no service worker to wait for."""


async def _visit(browser: Browser, url: str) -> list[dict[str, float]]:
    """As a new player with an empty cache; in a new tab at once; and again when the site is on the device."""
    visits = []
    async with await browser.new_context(viewport={"width": 360, "height": 740}, is_mobile=True) as context:
        await context.add_init_script(_NOTE_FIRST_CARD)
        for visit in _VISITS:
            async with await context.new_page() as page:
                devtools = await context.new_cdp_session(page)
                await devtools.send("Network.enable")
                await devtools.send("Network.emulateNetworkConditions", _PHONE)
                await page.goto(url, wait_until="commit")
                ms, sizes = await page.evaluate("shown"), await page.evaluate(_TRANSFERS)
                visits.append({_SECONDS: ms / 1000, "Requests": len(sizes), "KB": sum(sizes) / 1000})
                if visit != _VISITS[0]:
                    await page.evaluate(_STORED)
    return visits


async def page_load(harness: Harness) -> Result:
    result = Result("Until a game's cards show on a phone")
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        for kind in harness.builds:
            async with harness.server(kind) as server:
                for _ in range(harness.runs):
                    visits = await _visit(browser, server.url + _DEAL)
                    for visit, figures in zip(_VISITS, visits, strict=True):
                        result.add(f"{server.name}, {visit}", figures)
    for visit in _VISITS:
        ours = f"{Napoleon.name}, {visit}"
        result.compare(f"A {visit}", result.samples[ours][_SECONDS], "s")
        for kind in harness.against:
            ratios = result.ratios(_SECONDS, ours, f"{kind.name}, {visit}")
            result.compare(f"A {visit} against {kind.name}", ratios)
    result.notes.append(
        "From following a link to a deal until the frame with the first card, in Chromium over HTTP/1.1. "
        "Its throttle adds 150 ms to each request, and allows 1.6 Mbit/s down and 750 kbit/s up."
    )
    return result
