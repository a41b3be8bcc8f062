"""A page runs one version of the site: from the device, across an upgrade, and between two builds."""

import itertools
import re
import shutil
import subprocess
from contextlib import AsyncExitStack

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.support.games import OPENING
from tests.support.nodes import WEB_DIR, LocalNode
from tests.support.proxy import Proxy
from tests.support.tab import FIRST_GAME
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

NEXT = re.compile("· Next$")
VERSIONS = """[...new Set(performance.getEntriesByType("resource")
    .flatMap(({name}) => name.match(/static\\/(\\w+)\\/.*\\.(js|css)$/)?.[1] ?? []))]"""


@pytest.fixture(scope="session")
def next_build(tmp_path_factory):
    """Built from sources in which a function that many bundles share has another name."""
    root, project = tmp_path_factory.mktemp("next"), WEB_DIR.parents[2]
    web = shutil.copytree(WEB_DIR, root / WEB_DIR.relative_to(project))
    for name in ("build-web.js", "package.json"):
        shutil.copy(project / name, root)
    (root / "node_modules").symlink_to(project / "node_modules")
    for source in web.glob("js/**/*.js"):
        source.write_text(
            source.read_text().replace("setTitle", "nameTab").replace(" · Napoleon`", " · Next`")
        )
    subprocess.run(["node", root / "build-web.js"], check=True)
    return web


@pytest_asyncio.fixture(loop_scope="session")
async def start(storage, clock):
    async with AsyncExitStack() as stack:

        async def start(**settings):
            node = await LocalNode(storage.url, clock, **settings).start()
            stack.push_async_callback(node.stop)
            return node

        yield start


async def switch(tab, proxy, node):
    """Upgrades the server, and waits until the page has heard of it."""
    version = await node.get("/static/version")
    heard = []

    async def note(response):
        if response.url.endswith("/static/version"):
            heard.append(await response.text())

    tab.page.on("response", note)
    proxy.target_port = node.port
    proxy.cut()
    await eventually(lambda: version in heard)
    tab.page.remove_listener("response", note)
    return version


@pytest.mark.also_in_firefox
@pytest.mark.parametrize("base", ["", "/cards"])
async def test_after_one_visit_pages_open_without_the_server(visit, start, base):
    async with Proxy(None) as proxy:
        proxy.target_port = (await start(public_url=proxy.url + base)).port
        tab = await visit(f"{base}/daily/master", server=proxy, service_workers="allow")
        await tab.cached()
        proxy.refusing = True
        proxy.cut()
        for path in ("/", "/privacy", "/game/abc", "/learn/"):
            await tab.page.goto(base + path)
            await expect(tab.button("Settings")).to_be_visible()
            assert await tab.page.locator(".brand").get_attribute("href") == f"{proxy.url}{base}/"
            assert await tab.page.locator('[property="og:title"]').get_attribute("content") == "Napoleon"
        fetched = "path => fetch(path).then((response) => response.ok, () => false)"
        assert await tab.page.evaluate(
            fetched, f"{base}/static/{(await tab.page.evaluate(VERSIONS))[0]}/pages-tv.js"
        )
        assert not await tab.page.evaluate(fetched, f"{base}/v1/variants")


async def test_the_device_keeps_the_policy_and_leaves_embeds_and_routes_to_the_server(visit):
    tab = await visit("/", service_workers="allow")
    await tab.cached()
    page = await tab.page.goto("/privacy")
    assert page.from_service_worker and "frame-ancestors 'none'" in page.headers["content-security-policy"]
    for path in ("/embed/tv", "/v1/info"):
        assert not (await tab.page.goto(path)).from_service_worker
    assert (await tab.page.goto("/nowhere")).status == 404


@pytest.mark.parametrize("workers", ["allow", "block"])
async def test_an_open_page_moves_to_the_next_build_between_pages(visit, proxy, start, next_build, workers):
    tab = await visit(FIRST_GAME, server=proxy, service_workers=workers)
    await tab.top("t1").wait_for()
    if workers == "allow":
        await tab.cached()
    version = await switch(tab, proxy, new := await start(web_dir=next_build))
    await tab.play(OPENING[0])
    await tab.agrees(new, 1)
    assert (await tab.page.title()).endswith("· Napoleon")
    await tab.link("Season").click()
    await expect(tab.page).to_have_title(NEXT)
    assert await tab.page.evaluate(VERSIONS) == [version]


async def test_a_page_left_alone_moves_on_unless_a_dialog_is_open(visit, proxy, start, next_build):
    tab = await visit("/privacy", server=proxy)
    await tab.page.clock.install()
    await tab.go("/privacy")
    await tab.button("Settings").click()
    await switch(tab, proxy, await start(web_dir=next_build))
    await tab.page.clock.fast_forward(61_000)
    await tab.page.clock.run_for(1000)
    await tab.page.get_by_role("dialog").evaluate("dialog => dialog.close()")
    await expect(tab.page).to_have_title(NEXT)


async def test_two_builds_behind_one_proxy_give_a_page_one_version(visit, node, start, next_build):
    ports = itertools.cycle([node.port, (await start(web_dir=next_build)).port])

    class InTurn(Proxy):
        target_port = property(lambda self: next(ports), lambda self, port: None)

    async with InTurn(None) as proxy:
        tab = await visit(FIRST_GAME, server=proxy)
        await tab.play(OPENING[0])
        await tab.agrees(node, 1)
        await tab.link("Profile").click()
        await tab.says("Games")
        assert len(await tab.page.evaluate(VERSIONS)) == 1


async def test_only_a_browser_that_is_too_old_is_told_so(visit):
    tab = await visit("/privacy")
    notice = tab.page.get_by_text("This browser is too old")
    await expect(notice).to_be_hidden()
    await tab.page.add_init_script("delete Array.prototype.toSorted")
    await tab.go("/privacy")
    await expect(notice).to_be_visible()
