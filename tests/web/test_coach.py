"""The coach in the browser: during a casual game, after a game, and with records and winning lines."""

import re
from functools import reduce
from itertools import accumulate

import pytest
from playwright.async_api import expect

from napoleon.rules import VARIANTS, deal, legal_moves, play
from tests.support.games import KLEINE, OPENING, plant_daily, winning_line
from tests.support.tab import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

MASTER, LOSING_MOVE = deal(VARIANTS["master"], 589), "t8-f4"
KLEINE_DEAL = deal(VARIANTS[KLEINE], 12196)


def piles_after(start, moves):
    return reduce(play, moves, start).to_names()


async def test_a_lost_game_is_rewound_then_reviewed_and_practised(visit, node):
    player = await node.player()
    game = (await player.new("master", "589"))["id"]
    await player.play(game, LOSING_MOVE, legal_moves(play(MASTER, LOSING_MOVE))[0])
    tab = await visit(f"/game/{game}", player, **PHONE)
    await tab.button("Hint").tap()
    await tab.says("This position cannot be won")
    assert not await tab.serious_faults()
    await tab.button("Go back to where it can be won").tap()
    await expect(tab.toast).to_contain_text(re.compile(r"Went back 2 moves\..* Hint: .* to .*\. \w+ .*\."))
    assert (await tab.agrees(node, 2))["piles"] == MASTER.to_names() and await tab.marked("hinted")

    await tab.play(LOSING_MOVE)
    await tab.settled()
    await tab.button("Resign").tap()
    await tab.confirm("Resign")
    await tab.says("Move 1 lost the game")
    await expect(tab.pile("f1")).to_be_in_viewport()
    line = (await node.get(f"/v1/games/{game}/analysis"))["line"]
    await tab.page.evaluate("scrollTo(0, 600)")
    await tab.button("Show a win").tap()
    await expect(tab.pile("f1")).to_be_in_viewport()
    await tab.says(f"The solver's win, in {len(line)} moves from the deal")
    await tab.button("To the latest move").tap()
    await expect(tab.page.locator("#home")).to_have_text("52/52")
    await expect(tab.button("Play from here")).to_be_disabled()
    await tab.button("Back to the game").tap()
    await tab.button("Step forward").tap()
    assert await tab.piles() == piles_after(MASTER, [LOSING_MOVE])
    await tab.button("Show a win").tap()
    await tab.page.get_by_role("slider").fill("3")
    assert await tab.marked("hinted") == {line[3].split("-")[0]}
    assert not await tab.serious_faults()

    await tab.next_game(tab.button("Play from here"))
    view = await tab.agrees(node, 3)
    assert (view["piles"], view["origin"]) == (piles_after(MASTER, line[:3]), {"game": game, "seq": 1})
    await expect(tab.link("Practice")).to_have_attribute("href", f"/game/{game}")
    await (await tab.go("/profile")).says("practice")


async def test_show_me_stops_when_asked_and_the_win_is_set_against_par(visit, node):
    player, line = await node.player(), winning_line(KLEINE, 12196)
    at, *there_and_back = next(
        (at, move, back)
        for at, position in enumerate(accumulate(line, play, initial=KLEINE_DEAL))
        for move in legal_moves(position)
        if (back := "-".join(move.split("-")[::-1])) in legal_moves(play(position, move))
    )
    moves = [*line[:at], *there_and_back, *line[at:-4]]
    game = (await player.ok("new", variant=KLEINE, deal="12196", moves=moves))["view"]["id"]
    tab = await visit(f"/game/{game}", player)
    await tab.page.clock.install()
    await tab.page.clock.pause_at(await tab.page.evaluate("Date.now() / 1000 + 1"))

    for made, stop in enumerate((tab.button("Stop"), tab.top("f1")), len(moves) + 1):
        await tab.button("Show me").click()
        await tab.says("Showing a win")
        assert await tab.marked("hinted")
        await tab.page.clock.run_for(900)
        await tab.agrees(node, made)
        await stop.click()
        await tab.page.clock.run_for(2000)
        await tab.agrees(node, made)
    await tab.page.clock.resume()
    await tab.page.keyboard.press("s")
    await tab.says("You won!")

    await tab.says("the par of")
    found = await node.get(f"/v1/games/{game}/analysis")
    await tab.says(f"{found['moves']} moves, {found['moves'] - found['par']} over the par of {found['par']}")
    await tab.page.get_by_text("could have been left out").click()
    await tab.page.locator(".verdict li button").first.click()
    assert await tab.piles() == piles_after(KLEINE_DEAL, moves[: found["detours"][0]["first_seq"] - 2])


async def test_a_record_is_opened_by_paste_or_file(visit, node):
    player = await node.player()
    game = (await player.new("master", "589"))["id"]
    await player.play(game, LOSING_MOVE)
    record = await node.get(f"/v1/games/{game}/record")
    bad = record.replace(LOSING_MOVE, "t1-f1")
    tab = await visit("/")
    await tab.link("Open a record").click()
    await tab.page.get_by_label("Or paste a record").fill(bad)
    await tab.button("Open").click()
    line = bad[: bad.index("t1-f1")].count("\n") + 1
    await expect(tab.page.get_by_role("alert")).to_contain_text(f"Line {line}")
    await expect(tab.page.get_by_label("Or paste a record")).to_have_value(bad)

    marked_up = record.replace(player.player["name"], "<b>Ney</b>").encode("utf-16")
    file = {"name": "game.txt", "mimeType": "text/plain", "buffer": marked_up}
    await tab.page.get_by_label("Choose a file").set_input_files(file)
    await tab.says("Move 1 lost the game")
    await tab.page.reload()
    await tab.says("<b>Ney</b>")
    await tab.next_game(tab.button("Play from here"))
    view = await tab.agrees(node, 1)
    assert view["practice"] and view["piles"] == piles_after(MASTER, [LOSING_MOVE])


async def test_a_days_par_shows_before_play_and_its_line_is_a_replay_after(visit, node, clock):
    player, line, day = await node.player(), winning_line(KLEINE, 12196), node.service.calendar.today()
    await plant_daily(node, line=line)
    tab = await visit(f"/daily/{KLEINE}", player)
    await tab.says(f"Par: {len(line)} moves. Par is the shortest win known, not a proven minimum")
    await expect(tab.link("Watch the winning line")).to_have_count(0)
    await tab.next_game(tab.button("Play today's deal"))
    await expect(tab.button("Show me")).to_have_count(0)
    await player.ok("watch", game=tab.id)
    await player.play(tab.id, OPENING[0], "undo", *line)
    await tab.says(f"1 over the par of {len(line)}")
    await expect(tab.button("Play from here")).to_have_count(0)
    other = await node.player()
    lost = (await other.ok("daily", variant=KLEINE))["view"]["id"]
    await other.ok("resign", game=lost, seq=1)
    await tab.link("Standings").click()
    await expect(tab.page.locator(".standings tbody tr")).to_contain_text(["par +1", f"par {len(line)}"])
    await (await tab.go(f"/game/{lost}")).says(f"Par: {len(line)} moves")
    await tab.go(f"/solution/{KLEINE}/{day}")
    await expect(tab.page.locator("[data-card]")).to_have_count(0)

    clock.advance(hours=26)
    await tab.go(f"/daily/{KLEINE}/{day}")
    await tab.link("Watch the winning line").click()
    await tab.button("Step forward").click()
    assert await tab.piles() == piles_after(KLEINE_DEAL, line[:1])
    await tab.button("To the latest move").click()
    await tab.says("Won, with 52 cards home")
