"""Staying oneself in a browser, on several devices, and leaving with one's data."""

import json
import zipfile

import pytest
from playwright.async_api import expect

from tests.support.games import KLEINE, OPENING, plant_daily
from tests.support.tab import FIRST_GAME, PHONE, Tab
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def shows_player(tab, name):
    await expect(tab.page.locator("h1")).to_have_text(name)


async def erase_storage(tab, then):
    await eventually(tab.page.context.cookies)
    await tab.page.evaluate("localStorage.clear()")
    await tab.go(then)


@pytest.mark.parametrize(
    "node", [{"public_url": "http://127.0.0.1/cards", "invite": "sesame"}], indirect=True
)
async def test_erased_storage_loses_nothing_and_an_embed_gains_nothing(visit, node):
    tab = await visit(f"/cards{FIRST_GAME}?invite=sesame")
    game = tab.id
    await erase_storage(tab, f"/cards/embed/game/{game}")
    await tab.top("t1").wait_for()
    await eventually(lambda: [session.identity for session in node.service.sessions] == [None])
    (cookie,) = await tab.page.context.cookies()
    assert (cookie["httpOnly"], cookie["sameSite"], cookie["path"]) == (True, "Strict", "/cards/v1/me")

    # A first try that fails must not leave the visitor to begin as a new player.
    await tab.page.route("**/v1/me/cookie", lambda route: route.fulfill(status=503), times=1)
    await tab.go(f"/cards{FIRST_GAME}")
    await tab.play(OPENING[0])
    assert (await tab.agrees(node, 1))["player"] == (await node.get(f"/v1/games/{game}"))["player"]


async def test_pairing_switching_back_signing_out_downloading_and_deleting(visit, node):
    await plant_daily(node)
    ney, murat = await node.player(), await node.player()
    await ney.ok("rename", name="Ney")
    await murat.ok("rename", name="Murat")
    await ney.command("resign", (await ney.ok("daily", variant=KLEINE))["view"]["id"])
    desk = await visit("/", ney)
    await desk.says("Save your device link")
    await desk.go("/")
    await expect(desk.main).not_to_contain_text("Save your device link")

    await desk.link("Profile").click()
    await desk.button("Add a device").click()
    code = await desk.page.locator(".pairing-code").inner_text()
    assert await desk.serious_faults() == []
    phone = await visit(f"/profile#pair={code}", murat, **PHONE)
    await phone.confirm("Switch")
    await shows_player(phone, "Ney")
    await expect(desk.toast).to_contain_text("Device added")
    await expect(desk.page.get_by_label("Your devices").get_by_role("listitem")).to_have_count(2)
    assert "pair" not in phone.page.url and not await phone.scrolls_sideways()
    for name in ("Murat", "Ney"):
        await phone.button("Switch back").click()
        await phone.confirm("Switch")
        await shows_player(phone, name)

    await desk.button("Sign out the others").click()
    await desk.confirm("Sign out")
    await shows_player(phone, "Signed out")
    await phone.page.get_by_label("Type a code").fill("ABC-12%")
    await phone.button("Use it here").click()
    await phone.says("nor a code of eight")
    await phone.page.get_by_label("Type a code").fill((await ney.ok("pair.new"))["code"].lower())
    await phone.button("Use it here").click()
    await phone.confirm("Switch")
    await shows_player(phone, "Ney")

    async with desk.page.expect_download() as downloading:
        await desk.button("Download my data").click()
    saved = zipfile.ZipFile(await (await downloading.value).path())
    assert json.loads(saved.read("player.json"))["name"] == "Ney"
    await desk.button("Delete my player").click()
    await desk.confirm("Delete for good")
    await shows_player(desk, "Welcome")
    await expect(phone.toast).to_contain_text("has been deleted")
    assert await desk.page.context.cookies() == []
    await desk.link("What is stored").click()
    await desk.says("Who can see it")


async def test_a_deleted_name_leaves_the_pages_that_are_open(visit, node):
    ney, murat = await node.player(), await node.player()
    await ney.ok("rename", name="Michel Ney")
    ended, shared = (await ney.new())["id"], (await murat.new())["id"]
    await ney.command("resign", ended)
    await ney.ok("table.join", game=shared, code=(await murat.ok("table.open", game=shared))["code"])
    await murat.command("resign", shared)
    raced = (await murat.ok("new", variant=KLEINE, ghost=ended))["view"]["id"]
    tabs = [await visit(f"/challenge/{ended}")]
    for path in (f"/projector/game/{ended}", f"/embed/game/{shared}", f"/game/{shared}", f"/game/{raced}"):
        tabs.append(await Tab(await tabs[0].page.context.new_page()).go(path))
    for tab in tabs:
        await tab.says("Michel Ney")
    await ney.ok("forget", name="Michel Ney")
    for tab in tabs:
        await tab.says("Deleted player")
        await expect(tab.main).not_to_contain_text("Michel Ney")
