"""Puzzles in the browser: solving, the trap, the links, and without the server."""

from functools import reduce

import pytest
from playwright.async_api import expect

from napoleon.rules import VARIANTS, deal, play
from tests.support.games import KLEINE
from tests.support.puzzles import DEAL, LEAD_IN, SOLUTION, TRAP, plant_puzzle
from tests.support.tab import PHONE
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

TASK = "Bring a card home in 4 moves, and keep the game winnable."


def piles_after(moves):
    return reduce(play, (*LEAD_IN, *moves), deal(VARIANTS[KLEINE], int(DEAL))).to_names()


async def test_a_newcomer_falls_into_the_trap_steps_through_the_solution_and_plays_on(visit, node):
    puzzle = await plant_puzzle(node, daily=True)
    tab = await visit("/puzzle", **PHONE)
    await tab.says(TASK)
    size = await tab.page.locator(".board").bounding_box()
    await tab.play(SOLUTION[0])
    await tab.button("Undo").tap()
    await tab.play(*TRAP)
    await tab.says("That is the trap. A card is home, but the solver has proved")
    await tab.says("(−117)")
    assert await tab.page.locator(".board").bounding_box() == size and not await tab.scrolls_sideways()
    assert tab.id == puzzle and not await tab.serious_faults()

    await tab.button("Solution").tap()
    for _ in range(2):
        await tab.button("Step forward").tap()
    assert await tab.piles() == piles_after(SOLUTION[:2])
    await tab.button("Copy link").tap()
    assert await tab.clipboard() == f"{node.url}/puzzle/{puzzle}"
    await tab.next_game(tab.button("Play from here"))
    assert (await node.get(f"/v1/games/{tab.id}"))["piles"] == piles_after(SOLUTION[:2])

    await tab.go("/puzzle/daily")
    await tab.play(*SOLUTION)
    await tab.says("Solved, and you avoided the trap.")
    await tab.says("(not rated)")
    await (await tab.go("/profile")).says("Puzzle rating 1083")
    await (await tab.go(f"/puzzle/{'a' * 16}")).says("There is no such puzzle")


async def test_kept_puzzles_are_judged_without_the_server_and_replaced_when_it_is_back(visit, node, proxy):
    for rating in range(1200, 1208):
        await plant_puzzle(node, rating)
    player, puzzles = await node.player(), node.service.puzzles
    tab = await visit("/puzzle", player, proxy, service_workers="allow")
    await tab.cached()

    async def stored():
        return len(await tab.kept("puzzle")) == 5

    await eventually(stored)
    proxy.go_down()
    await tab.go("/puzzle")
    await tab.play(*TRAP)
    await tab.says("That is the trap.")
    await tab.says("kept for offline is not rated")
    first = tab.id
    await tab.link("Next puzzle").click()
    await tab.says(TASK)
    await tab.play(*SOLUTION)
    await tab.says("Solved")
    assert tab.id != first

    proxy.come_back()

    async def sent():
        return len(await puzzles.of_player(player.player["id"])) == 2

    await eventually(sent)
    await eventually(stored)
    await expect(tab.connection).to_be_empty()
    assert (await puzzles.rating(player.player["id"])).games == 0
