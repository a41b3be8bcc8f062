"""Starts that reach every tab, events that are moved, and what follows a rematch or a restart."""

import pytest
from playwright.async_api import expect

from napoleon.runtime.clock import DAY
from tests.support.games import KLEINE, OPENING
from tests.support.tab import PHONE, Tab
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

# A headless browser's tabs are all visible, and it shows no notifications.
HIDE = """() => {
    Object.defineProperty(document, "hidden", {value: true});
    window.cues = [];
    window.Notification = class {
        static permission = "granted";
        constructor(text) { cues.push(text) }
        close() {}
    };
}"""
COUNT_TONES = """() => {
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { window.sounded = true; start.call(this, at) };
}"""


async def open_race(host, **terms):
    return (await host.ok("race.new", variant=KLEINE, deal="12196", **terms))["race"]["id"]


async def test_a_start_reaches_the_tab_in_use_and_a_hidden_one(node, visit, clock):
    clock.set(clock())
    host = await node.player()
    race = await open_race(host, private=True)
    lobby = await visit("/", await node.player())
    hidden = await Tab(await lobby.page.context.new_page()).go(f"/race/{race}")
    await hidden.button("Join the race").click()
    await expect(lobby.page.locator("section", has_text="Your races")).to_contain_text("2 players")
    await hidden.page.evaluate(HIDE)
    await hidden.page.evaluate(COUNT_TONES)
    await lobby.page.evaluate(COUNT_TONES)
    await host.ok("race.start", race=race)
    await expect(hidden.page).to_have_title("● Your race is starting · Der kleine Napoleon race · Napoleon")
    assert await hidden.page.evaluate("cues") == ["Your race is starting"]
    await lobby.confirm("Go to the race")
    await lobby.says("Get ready")
    assert True in [await tab.page.evaluate("window.sounded") for tab in (lobby, hidden)]
    clock.advance(5)
    await node.tick()
    await lobby.play(OPENING[0])
    await eventually(lambda: unflagged(hidden))


async def unflagged(tab):
    return "●" not in await tab.page.title()


async def test_an_event_is_moved_and_called_off(node, visit, clock):
    clock.set("2030-01-15T12:00Z")
    organiser, entrant = await node.player(), await node.player()
    race = await open_race(organiser, private=True, starts_at=clock() + 20 * DAY)
    await entrant.ok("race.join", race=race)
    host = await visit(f"/race/{race}", organiser, timezone_id="Europe/Paris", **PHONE)
    guest = await visit("/profile", entrant, timezone_id="UTC")
    await guest.says("Mon 4 Feb, 12:00")
    await host.button("Move").click()
    await expect(host.page.get_by_label("Start, in")).to_have_value("2030-02-04T13:00")
    await host.page.get_by_label("Start, in").fill("2030-01-15T20:00")
    await host.confirm("Move")
    await expect(host.page.get_by_role("timer")).to_contain_text("6:59:")
    await guest.says("Tue 15 Jan, 19:00")
    await host.button("Call off").click()
    await host.confirm("Call off")
    await host.says("This race was called off")
    await expect(guest.toast).to_contain_text("called off")
    await expect(guest.main).not_to_contain_text("Your races")


async def test_a_rematch_is_offered_again_and_the_projector_follows(node, visit, clock, monkeypatch):
    async def any_deal(*_):
        return 12196, ()

    monkeypatch.setattr(node.service.games.dealer, "winnable_deal", any_deal)
    host, rival = await node.player(), await node.player()
    race = await open_race(host, seconds=1)
    await rival.ok("race.join", race=race)
    await host.ok("race.start", race=race)
    clock.advance(6)
    await node.tick()
    tab, projector = await visit(f"/race/{race}", rival), await visit(f"/projector/race/{race}")
    first = (await host.ok("race.rematch", race=race))["race"]["id"]
    await expect(tab.button("Join the rematch")).to_be_visible()
    await host.ok("race.leave", race=first)
    await tab.button("Rematch").click()
    await tab.says("Score after 1 race")
    await host.ok("race.rematch", race=race)
    await tab.button("Start the race").click()
    await projector.says("Round 2")
    await tab.go(f"/race/{first}")
    await tab.says("Score after 1 race")


async def test_a_restart_keeps_the_guests_and_the_ghost(node, visit):
    owner, guest = await node.player(), await node.player()
    game = (await owner.new())["id"]
    await guest.ok("table.join", game=game, code=(await owner.ok("table.open", game=game))["code"])
    await guest.play(game, *OPENING[:2])
    tab = await visit(f"/game/{game}", guest)
    opening = (await owner.new())["piles"]
    await tab.button("Restart this deal").click()
    await tab.confirm("Restart")
    await eventually(lambda: dealt_as(node, game, opening))
    await node.service.deletion.order(owner.player["id"])
    await tab.button("Resign").click()
    await tab.confirm("Resign")
    await tab.link("Challenge a friend").click()
    await tab.next_game(tab.button("Take the challenge"))
    await tab.next_game(tab.button("Restart this deal"))
    assert (await node.get(f"/v1/games/{tab.id}"))["ghost"] == game


async def dealt_as(node, game, piles):
    return (await node.get(f"/v1/games/{game}"))["piles"] == piles
