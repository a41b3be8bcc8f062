"""How long a phone waits for a game's cards: `python -m benchmarks.page_load`.

Chromium's own throttle adds the latency and limits the bandwidth, of websockets too.
"""

import argparse
import asyncio
import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.async_api import Browser, async_playwright

from napoleon.client import connect

NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
"""150 ms, with 1.6 Mbit/s down and 750 kbit/s up."""
NOTE_FIRST_CARD = """window.shown = new Promise((resolve) => new MutationObserver(() => {
    if (document.querySelector("[data-card]")) requestAnimationFrame(() => resolve(performance.now()));
}).observe(document, {childList: true, subtree: true}))"""
TRANSFERS = """["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
    .map((entry) => entry.transferSize).filter(Boolean)"""


async def visit_twice(browser: Browser, url: str, game: str, token: str) -> list[tuple[float, int, int]]:
    """Seconds, requests and bytes: with an empty cache, and then on return."""
    figures = []
    async with await browser.new_context(viewport={"width": 360, "height": 740}, is_mobile=True) as context:
        await context.add_init_script(f"localStorage['napoleon.token'] = '\"{token}\"'; {NOTE_FIRST_CARD}")
        for _ in range(2):
            async with await context.new_page() as page:
                devtools = await context.new_cdp_session(page)
                await devtools.send("Network.enable")
                await devtools.send("Network.emulateNetworkConditions", NETWORK)
                await page.goto(f"{url}/game/{game}", wait_until="commit")
                ms = await page.evaluate("shown")
                sizes = await page.evaluate(TRANSFERS)
                figures.append((ms / 1000, len(sizes), sum(sizes)))
    return figures
