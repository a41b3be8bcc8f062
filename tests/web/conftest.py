"""One real Chromium, and one Firefox, for all these tests, which therefore share one event loop."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.support.nodes import LocalNode
from tests.support.proxy import Proxy
from tests.support.tab import DESKTOP, Tab

PATIENCE_MS = 20_000
expect.set_options(timeout=PATIENCE_MS)
# An emulated graphics card, and an address bar drawn for every window, cost more CPU than the tests do.
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,"
    "PreloadTopChromeWebUI,SpareRendererForSitePerProcess,PaintHolding,Translate",
]
FIREFOX_PREFERENCES = {
    "ui.prefersReducedMotion": 1,
    # Automation turns this off, but users have it on.
    "network.websocket.delay-failed-reconnects": True,
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
}
# Firefox reports these as if they were script errors: a socket that does not connect, and a socket or a
# stored file that is still on its way when the page is left. A service worker that throws has other words.
FIREFOX_NETWORK_NOTICE = re.compile(
    "establish a connection to the server at ws"
    r"|The connection to ws\S+ was interrupted while the page"
    "|A ServiceWorker intercepted the request and encountered an unexpected error"
)


@pytest.fixture(scope="session", autouse=True)
def built_files_are_current():
    """Otherwise these tests would run the code as it was before the last edit."""
    subprocess.run(["node", Path(__file__).parents[2] / "build-web.js", "--check"], check=True)


@pytest.fixture(scope="session")
def chromium_path():
    """`CHROMIUM`, else a Chromium on the PATH, else None for Playwright's own, which this installs."""
    names = ("chromium", "chromium-browser", "google-chrome")
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not found:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return found


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def playwright():
    async with async_playwright() as playwright:
        yield playwright


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def chromium(playwright, chromium_path):
    async with await playwright.chromium.launch(
        executable_path=chromium_path, args=CHROMIUM_FLAGS
    ) as browser:
        yield browser


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def firefox(playwright):
    """The system's own Firefox, driven over WebDriver BiDi."""
    path = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Firefox is not installed")
    options = {"channel": "moz-firefox", "executable_path": path, "firefox_user_prefs": FIREFOX_PREFERENCES}
    async with await playwright.firefox.launch(**options) as browser:
        yield browser


@pytest.fixture
def browser(request):
    return request.getfixturevalue(getattr(request, "param", "chromium"))


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("also_in_firefox"):
        metafunc.parametrize("browser", ["chromium", "firefox"], indirect=True)


@pytest_asyncio.fixture(loop_scope="session")
async def node(storage, clock, request):
    node = await LocalNode(storage.url, clock, **getattr(request, "param", {})).start()
    yield node
    await node.stop()


@pytest_asyncio.fixture(loop_scope="session")
async def proxy(node):
    async with Proxy(node.port) as proxy:
        yield proxy


@pytest_asyncio.fixture(loop_scope="session")
async def visit(browser, node):
    """Opens a path in a browser of its own. A script error or a breach of the CSP fails the test."""
    contexts, faults, expected = [], [], []

    def note(message):
        if "Content Security Policy" in message.text and not any(word in message.text for word in expected):
            faults.append(message.text)

    def note_error(fault):
        if not FIREFOX_NETWORK_NOTICE.search(fault.error.stack):
            faults.append(fault.error.stack)

    async def open_tab(path, player=None, server=node, expected_faults=None, **options):
        expected.extend(filter(None, [expected_faults]))
        stored = [{"name": "napoleon.token", "value": json.dumps(player.token)}] if player else []
        defaults = {
            "base_url": server.url,
            "viewport": DESKTOP,
            "reduced_motion": "reduce",
            "service_workers": "block",
            "permissions": ["clipboard-read", "clipboard-write"],
            "storage_state": {"origins": [{"origin": server.url, "localStorage": stored}]},
        }
        contexts.append(context := await browser.new_context(**defaults | options))
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", note_error)
        context.on("console", note)
        return await Tab(await context.new_page()).go(path)

    yield open_tab
    for context in contexts:
        await context.close()
    assert not faults
