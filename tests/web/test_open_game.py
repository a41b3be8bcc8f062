"""An open game page follows what happens elsewhere."""

import pytest
from playwright.async_api import expect

from tests.support.games import KLEINE, OPENING, plant_daily, winning_line
from tests.support.tab import PHONE, SHORT_PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def running_race(node, clock, entrants):
    """Each entrant, with their game's id."""
    players = [await node.player() for _ in range(entrants)]
    race = (await players[0].ok("race.new", variant=KLEINE, deal="12196", capacity=entrants))["race"]["id"]
    for player in players[1:]:
        await player.ok("race.join", race=race)
    await players[0].ok("race.start", race=race)
    clock.advance(5)
    await node.tick()
    games = [entrant["game"] for entrant in (await node.get(f"/v1/races/{race}"))["entrants"]]
    for player, game in zip(players, games, strict=True):
        await player.ok("watch", game=game)
    return list(zip(players, games, strict=True))


async def test_winning_ones_daily_on_another_device_ends_it_here_and_lifts_the_veil(visit, node):
    await plant_daily(node)
    me, rival = await node.player(), await node.player()
    mine, theirs = [(await player.ok("daily", variant=KLEINE))["view"]["id"] for player in (me, rival)]
    own, watching = await visit(f"/game/{mine}", me), await visit(f"/game/{theirs}", me)
    await watching.says("The cards are veiled")
    await watching.says("once you have won it")
    await me.play(mine, *winning_line(KLEINE, 12196))
    await own.says("Won")
    await expect(own.button("Undo")).to_have_count(0)
    await expect(watching.page.locator("[data-card]")).to_have_count(52)
    await rival.play(theirs, OPENING[0])
    await expect(watching.top("f2")).to_have_attribute("data-card", "8S")


async def test_the_days_close_lifts_the_veil(visit, node, clock):
    await plant_daily(node)
    game = (await (await node.player()).ok("daily", variant=KLEINE))["view"]["id"]
    tab = await visit(f"/game/{game}")
    await tab.says("The cards are veiled")
    clock.advance(hours=14)
    await node.tick()
    await tab.says("Deal 12196")
    await tab.agrees(node, 0)


async def test_a_race_winner_is_told_at_once_and_sees_the_rival(visit, node, clock):
    (me, mine), (_, theirs) = await running_race(node, clock, 2)
    own, watching = await visit(f"/game/{mine}", me), await visit(f"/game/{theirs}", me, **SHORT_PHONE)
    await expect(watching.link("Go to the race")).to_be_in_viewport(ratio=1)
    await me.play(mine, *winning_line(KLEINE, 12196))
    await own.says("You won the race! 1 rival still playing")
    await expect(watching.page.locator("[data-card]")).to_have_count(52)
    await expect(watching.main).not_to_contain_text("You won")


async def test_the_rivals_are_ranked_by_what_is_shown_and_keep_their_scroll(visit, node, clock):
    (me, mine), fallen, steady, *_ = await running_race(node, clock, 6)
    tab = await visit(f"/game/{mine}", me, **PHONE)
    rivals = tab.page.get_by_role("list", name="Rivals")
    await rivals.evaluate("list => list.scrollTop = 40")
    await fallen[0].play(fallen[1], *OPENING, "undo", "undo")
    await steady[0].play(steady[1], *OPENING[:2])
    await expect(rivals.locator(".progress")).to_have_text(["6/52", "5/52", "4/52", "4/52", "4/52"])
    await expect(rivals.locator(".place")).to_have_text(["1", "2", "3", "3", "3"])
    await tab.says("Place 3 of 6")
    assert await rivals.evaluate("list => list.scrollTop") == 40


async def test_the_rivals_of_a_large_race_are_shown_at_the_point_that_ranks_them(visit, node, clock):
    (me, mine), fallen, steady, *_ = await running_race(node, clock, 17)
    await fallen[0].play(fallen[1], *OPENING, "undo", "undo")
    await steady[0].play(steady[1], *OPENING[:2])
    tab = await visit(f"/game/{mine}", me)
    leaders = tab.page.get_by_role("list", name="Rivals").locator("li:nth-child(-n + 2) .progress")
    await expect(leaders).to_have_text(["7/52", "6/52"])
