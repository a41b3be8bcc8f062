import re

import pytest
from playwright.async_api import expect

from tests.support.contests import named, pass_countdown, start_daily
from tests.support.games import KLEINE, OPENING, plant_daily, winning_line
from tests.support.tab import FIRST_GAME, PHONE
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = "<img src=x>"
COLLIDING_LABELS = """() => [...document.querySelectorAll(".label")]
    .map((label) => [label.textContent, label.getBoundingClientRect()])
    .filter(([, a], _, all) => all.some(([, b]) => a !== b && a.top === b.top
        && a.left < b.right - 1 && b.left < a.right - 1))
    .map(([text]) => text)"""


async def test_a_spectator_who_steps_back_stays_there(visit, node):
    player = await node.player()
    game = (await player.new())["id"]
    tab = await visit(f"/game/{game}")
    await player.play(game, *OPENING[:2])
    await tab.agrees(node, 2)
    await tab.button("Step back").click()
    earlier = await tab.piles()
    await player.play(game, OPENING[2])
    await tab.says("2 steps behind")
    assert await tab.piles() == earlier and earlier["f3"] == ["7H"]
    await tab.button("Back to live").click()
    await tab.agrees(node, 3)
    assert await tab.page.evaluate("localStorage.getItem('napoleon.token')") is None


async def test_a_replay_marks_the_losing_move(visit, node):
    player = await node.player()
    view = await player.new("master", "589")
    await player.play(view["id"], "t8-f4")
    await player.command("resign", view["id"])
    tab = await visit(f"/game/{view['id']}")
    await tab.says("Move 1 lost the game")
    await expect(tab.page.get_by_role("img", name="lost at move 1").locator(".losing.dot")).to_have_count(1)
    await tab.button("Show the better move").click()
    assert await tab.piles() == view["piles"] and await tab.marked("hinted")
    await tab.page.get_by_role("slider").fill("1")
    await tab.agrees(node, 1)
    await tab.button("To the deal").click()
    await tab.button("Play").click()
    await tab.says("Resigned, with 5 cards home")


async def test_the_lobby_is_live_and_resumes_games(visit, node):
    me, other = await node.player(), await named(node, "Ney")
    mine = (await me.new())["id"]
    await me.play(mine, OPENING[0])
    await node.tick()
    tab = await visit("/", me)
    game = (await other.new())["id"]
    await other.play(game, OPENING[0])
    race = (await other.ok("race.new", variant="master", deal="1"))["race"]["id"]
    for path in (f"/game/{game}", f"/race/{race}"):
        await expect(tab.page.locator(f'a[href="{path}"]')).to_contain_text("Ney")
    await tab.next_game(tab.link("Resume"))
    assert tab.id == mine


async def test_a_daily_from_the_first_move_to_the_calendar(visit, node, clock):
    line = winning_line(KLEINE, 12196)
    await plant_daily(node, line=line)
    me, rival = await node.player(), await named(node, "Ney")
    rivals_game = await start_daily(rival)
    watcher = await visit(f"/game/{rivals_game}")
    await rival.play(rivals_game, *OPENING[:2])
    await watcher.says("6/52")
    await watcher.says("Everyone gets one attempt")
    await expect(watcher.page.locator("[data-card]")).to_have_count(0)

    tab = await visit(f"/daily/{KLEINE}", me)
    await tab.next_game(tab.button("Play today's deal"))
    await expect(tab.button("Hint")).to_have_count(0)
    await me.play(await start_daily(me), *line[:-1])
    await expect(tab.page.locator("#home")).to_have_text("51/52")
    await tab.play(line[-1])
    await tab.link("Standings").click()
    await tab.says("You won, rank 1 of 1")
    await rival.command("resign", rivals_game)
    await expect(tab.page.locator(".standings tbody tr").nth(1)).to_contain_text("Ney")
    await tab.says("Current 1 day")
    await tab.button("Copy result").click()
    result = await tab.clipboard()
    assert f" points\n{len(line)} moves" in result and "rank 1 of 2" in result
    assert "12196" not in result and not any(move in result for move in line)
    await tab.button("Bots").click()
    await tab.says("No results from bots yet")

    clock.advance(hours=14)
    await node.tick()
    await watcher.go(f"/game/{rivals_game}")
    await watcher.agrees(node, 2)
    await tab.go(f"/daily/{KLEINE}")
    await tab.link("15 January 2030, won").click()
    await tab.next_game(tab.link("Play it as a casual game"))
    assert (await tab.agrees(node, 0))["deal"] == "12196"


async def test_a_race_from_the_lobby_to_the_rematch(visit, node, clock):
    host = await visit("/")
    await host.button("New race").click()
    await host.page.get_by_role("combobox", name="Game").select_option(KLEINE)
    await host.page.get_by_label("Deal number").fill("12196")
    await host.confirm("Create race")
    await host.says("Waiting for a rival")
    await host.says("chosen by the race's maker")
    race = host.id
    guest, watcher = await visit(f"/race/{race}"), await visit(f"/race/{race}")
    await guest.button("Join the race").click()
    clock.set(clock())
    await host.button("Start the race").click()
    await expect(guest.page.get_by_role("timer")).to_have_text(re.compile("^[1-9]$"))
    await expect(guest.page.locator("[data-card]")).to_have_count(0)
    await pass_countdown(node, clock)

    await host.play(*OPENING)
    await expect(guest.page.get_by_role("list", name="Rivals")).to_contain_text("7/52")
    await watcher.says("7/52")
    await watcher.says("The boards are veiled")
    await guest.button("Resign").click()
    await guest.confirm("Resign")
    await guest.says("The boards are veiled")
    played = await host.piles()

    clock.advance(minutes=15)
    await node.tick()
    await host.says("You won the race!")
    await expect(host.announcer).to_contain_text("The race is over. You won the race!")
    await expect(watcher.page.locator(".board")).to_have_count(2)
    await expect(guest.page.locator(".board")).to_have_count(2)
    assert await guest.piles(0) == played
    await host.button("Rematch").click()
    await guest.button("Join the rematch").click()
    await host.says("Ready when you are")
    await eventually(lambda: guest.id == host.id != race)


async def test_an_entrant_on_another_page_is_called_to_the_start(visit, node, clock):
    host = await node.player()
    left, joined = [(await host.ok("race.new", variant="master", deal="1"))["race"]["id"] for _ in range(2)]
    tab = await visit(f"/race/{left}")
    await tab.button("Join the race").click()
    await tab.page.get_by_role("button", name="Leave").click()
    await tab.page.locator(f'a[href="/race/{joined}"]').click()
    await tab.button("Join the race").click()
    await tab.page.get_by_role("button", name="Leave").wait_for()
    await tab.link("Daily").click()
    await eventually(
        lambda: (
            [
                [id_ for kind, id_ in s.topics if kind.__name__ == "RaceTopic"] for s in node.node.sessions
            ].count([joined])
            == 1
        )
    )

    await host.ok("race.start", race=joined)
    await tab.confirm("Go to the race")
    await pass_countdown(node, clock)
    await tab.top("t1").wait_for()
    assert tab.id == joined


async def test_a_name_and_a_second_device(visit, node):
    await named(node, "Ney")
    first = await visit(FIRST_GAME)
    game = first.id
    await first.play(OPENING[0])
    await first.agrees(node, 1)
    await first.link("Profile").click()
    name = first.page.get_by_label("Shown in standings")
    await name.fill("Ney")
    await first.button("Save name").click()
    await expect(first.page.get_by_role("alert").first).not_to_be_empty()
    await name.fill("Murat")
    await first.button("Save name").click()
    await expect(first.page.locator("h1")).to_have_text("Murat")
    await first.button("Copy device link").click()
    await expect(first.toast).to_contain_text("Device link")

    second = await visit(await first.clipboard())
    await second.confirm("Switch")
    await expect(second.page.locator("h1")).to_have_text("Murat")
    assert "token" not in second.page.url
    await second.next_game(second.page.locator(f'a[href="/game/{game}"]'))
    await second.play(OPENING[1])
    await second.agrees(node, 2)

    await first.page.get_by_label("paste a device link").fill("not a token")
    await first.button("Use it here").click()
    await expect(first.page.get_by_role("alert").last).not_to_be_empty()
    await expect((await first.go("/profile")).page.locator("h1")).to_have_text("Murat")


@pytest.mark.parametrize("node", [{"invite": "elba"}], indirect=True)
async def test_an_invite_code_is_asked_for(visit, node):
    tab = await visit(FIRST_GAME)
    await tab.page.get_by_label("Invite code").fill("waterloo")
    await tab.confirm("Join")
    await expect(tab.page.get_by_role("alert")).to_contain_text("invite")
    await tab.page.get_by_label("Invite code").fill(" elba ")
    await tab.next_game(tab.button("Join"))
    await tab.agrees(node, 0)


@pytest.mark.parametrize(
    "device",
    [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}],
    ids=["light-desktop", "dark-phone"],
)
async def test_every_page_passes_axe_and_keeps_names_as_text(visit, node, clock, device):
    await plant_daily(node)
    me, other = await named(node, MARKUP), await named(node, "W" * 24)
    daily = await start_daily(me)
    await me.command("resign", daily)
    own, watched = (await me.new("busy-cards", "7"))["id"], (await other.new())["id"]
    races = []
    for variant in (KLEINE, "busy-cards"):
        races.append((await other.ok("race.new", variant=variant, deal="1"))["race"]["id"])
        await me.ok("race.join", race=races[-1])
    await other.ok("race.start", race=races[1])
    await pass_countdown(node, clock)
    clock.advance(minutes=15)
    await node.tick()
    await me.play(own, "t1-c1")

    tab = await visit(f"/game/{own}", me, **device)
    await tab.button("Settings").click()
    assert await tab.serious_faults() == []
    with_name = ("/", f"/daily/{KLEINE}", "/profile", *(f"/race/{race}" for race in races))
    for path in (*with_name, f"/game/{own}", f"/game/{watched}"):
        await tab.go(path)
        if path in with_name:
            await tab.says(MARKUP)
        await expect(tab.main.locator("img")).to_have_count(0)
        if path.endswith(races[1]):
            await expect(tab.page.locator(".board .label").first).to_be_visible()
        assert await tab.page.evaluate(COLLIDING_LABELS) == [], path
        assert not await tab.scrolls_sideways(), path
        assert await tab.serious_faults() == [], path
