"""The site behind a real nginx: under a path, and with websockets blocked."""

from contextlib import AsyncExitStack

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.support.games import OPENING
from tests.support.nginx import needs_nginx, run_nginx
from tests.support.nodes import LocalNode
from tests.support.redis_servers import free_port
from tests.support.tab import FIRST_GAME

pytestmark = [pytest.mark.asyncio(loop_scope="session"), needs_nginx]

UPGRADE = (
    "proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade;"
)
HOST = "proxy_set_header Host $http_host;"


@pytest_asyncio.fixture(loop_scope="session")
async def behind_nginx(storage, clock, tmp_path):
    """Starts a node with nginx in front, which passes on `base` and nothing else."""
    async with AsyncExitStack() as stack:

        async def start(base, headers, *, strips=False, public_url=False):
            port = free_port()
            url = f"http://127.0.0.1:{port}{base}" if public_url else None
            node = await LocalNode(storage.url, clock, public_url=url).start()
            stack.push_async_callback(node.stop)
            folders = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
            config = f"""pid {tmp_path}/nginx.pid; events {{}} http {{
                access_log off; {"".join(f"{name}_temp_path {tmp_path}/{name};" for name in folders)}
                server {{ listen 127.0.0.1:{port}; location / {{ return 410; }}
                    location {base}/ {{ proxy_pass {node.url}{"/" * strips}; {headers} }}
            }} }}"""
            return node, await stack.enter_async_context(run_nginx(config, port, tmp_path))

        yield start


@pytest.mark.parametrize(
    ("base", "headers", "options"),
    [
        ("/solitaire", UPGRADE, {"public_url": True}),
        ("/play", UPGRADE, {"public_url": True, "strips": True}),
        ("/games/solitaire", UPGRADE + HOST, {"strips": True}),
    ],
    ids=["kept", "stripped-and-named-like-a-page", "stripped-with-no-flag"],
)
async def test_everything_works_under_a_path(visit, behind_nginx, base, headers, options):
    node, proxy = await behind_nginx(base, headers, **options)
    tab = await visit(f"{base}{FIRST_GAME}).", server=proxy)
    await tab.play(OPENING[0])
    await tab.agrees(node, 1)
    game = f"{proxy.url}{base}/game/{tab.id}"
    assert tab.page.url == game

    for name, text in [("Profile", "Statistics"), ("Daily", "Standings"), ("Lobby", "Resume")]:
        await tab.page.get_by_role("navigation").get_by_role("link", name=name).click()
        await tab.says(text)
        addresses = await tab.page.evaluate(
            "[...document.querySelectorAll('a, link[rel=manifest], link[rel=icon]')].map((a) => a.href)"
        )
        assert all(address.startswith(f"{proxy.url}{base}/") for address in addresses)
    await tab.go(f"{base}/profile")
    await tab.button("Copy device link").click()
    assert (await tab.clipboard()).startswith(f"{proxy.url}{base}/profile#token=")
    await tab.go(game)
    await tab.agrees(node, 1)
    if not options.get("strips"):
        await proxy.get(f"{base}/metrics", status=404)


@pytest.mark.parametrize(
    ("headers", "advice"), [(HOST, "a proxy blocks websockets"), (UPGRADE, "set --public-url")]
)
async def test_page_and_log_say_why_the_socket_does_not_connect(
    browser, behind_nginx, caplog, headers, advice
):
    _, proxy = await behind_nginx("/solitaire", headers, strips=True)
    async with await browser.new_page() as page:
        await page.goto(f"{proxy.url}/solitaire/")
        await expect(page.locator("#connection")).to_contain_text("blocking websockets")
        await expect(page.get_by_text("Loading…")).to_be_hidden()
    assert caplog.text.count(advice) == 1
