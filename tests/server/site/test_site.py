"""What the server says at the site's addresses, read without a browser as a chat program reads it."""

import html
import re
import shutil
from io import BytesIO
from urllib.parse import urljoin

import pytest
from PIL import Image

from tests.support.games import KLEINE, OPENING, plant_daily
from tests.support.nodes import WEB_DIR


async def preview(node, path):
    page = await node.get(path)
    return {name: html.unescape(text) for name, text in re.findall(r'"og:(\w+)" content="([^"]*)"', page)}


@pytest.mark.parametrize(
    "path",
    ["/nowhere", "/Lobby/x", "/v1", "/static/none.js", "/static/..%2fcli/app.py", "/x%0ay", "/%ff", "//x"],
)
async def test_a_wrong_path_outside_the_api_gets_a_page(node, path):
    assert "Not found · Napoleon" in await node.get(path, status=404)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("/game/abc/", "/game/abc"),
        ("/game/abc).", "/game/abc"),
        ("/race/abc%3E%E2%80%9D", "/race/abc"),
        ("/profile/?invite=a%26b", "/profile?invite=a%26b"),
        ("/daily/master/2030-01-15,%20", "/daily/master/2030-01-15"),
        ("/play/master/%23ms12196!", "/play/master/%23ms12196"),
        ("/.)", "/"),
    ],
)
async def test_marks_at_the_end_of_a_link_are_dropped(node, typed, meant):
    async with node.http.get(node.url + typed, allow_redirects=False) as response:
        assert urljoin(node.url + typed, response.headers["Location"]) == node.url + meant


async def test_only_files_of_this_version_may_be_kept(node):
    address = re.search(r'src="\.(/static/\w+/main.js)"', await node.get("/"))[1]
    expected = {address: "immutable", "/static/main.js": "no-cache"}
    for path, caching in expected.items():
        async with node.http.get(node.url + path) as response:
            assert response.status == 200 and response.headers["Cache-Control"].endswith(caching)
    await node.get("/static/0123456789/main.js", status=404)


async def test_a_node_serves_the_files_of_another_build_as_that_build_has_them(node, start_node, tmp_path):
    web = shutil.copytree(WEB_DIR, tmp_path / "web")
    (web / "built/main.js").write_text("another")
    address = re.search(r'src="\.(/static/\w+/main.js)"', await (await start_node(web_dir=web)).get("/"))[1]
    assert await node.get(address) == "another"


async def test_each_page_has_its_own_title_and_picture_and_shows_no_card(node):
    await plant_daily(node)
    player = await node.player()
    await player.ok("rename", name='"><b>$root')
    game = (await player.ok("daily", variant=KLEINE))["view"]["id"]
    await player.play(game, *OPENING)
    race = (await player.ok("race.new", variant="master", deal="12196"))["race"]["id"]
    expected = {
        f"/game/{game}": ('"><b>$root is playing Der kleine Napoleon', "7 of 52 cards home in 3 moves."),
        f"/race/{race}": ("Master race", "Join 1 player: everyone gets the same deal at the same moment."),
        f"/daily/{KLEINE}/2030-01-15": (
            "Der kleine Napoleon daily, 15 January 2030",
            "One deal for everyone, and one attempt. It can be won.",
        ),
    }
    pictures = set()
    for path, words in expected.items():
        shown = await preview(node, path)
        assert (shown["title"], shown["description"]) == words
        assert not re.search("12196|<b>", await node.get(path))
        async with node.http.get(shown["image"]) as response:
            pictures.add(picture := await response.read())
        assert Image.open(BytesIO(picture)).size == (1200, 630)
    assert len(pictures) == len(expected)


@pytest.mark.parametrize(
    "path", ["/game", "/game/none", "/race/a%2F..", "/daily/x", "/daily/master/2030-02-30"]
)
async def test_a_link_to_nothing_has_the_sites_preview(node, path):
    assert (await preview(node, path + "/x"))["title"] == "Napoleon"


async def test_pictures_are_named_by_the_public_url(start_node):
    node = await start_node(public_url="https://example.org/solitaire")
    for path in ("/solitaire/daily/master", "/daily/master"):
        assert (await preview(node, path))[
            "image"
        ] == "https://example.org/solitaire/previews/daily/master.png"
