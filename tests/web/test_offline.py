"""Playing with no server, and what is stored when it is back."""

import itertools
from collections import defaultdict

import pytest
from playwright.async_api import expect

from napoleon.rules import VARIANTS, deal
from tests.support.contests import pass_countdown, take_seat
from tests.support.games import KLEINE, OPENING, winning_line
from tests.support.tab import Tab
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

SQUARE = "napoleons-square"


@pytest.fixture(autouse=True)
def known_deals(node):
    """The device is given deals 1, 2, 3 … of each game, so that no test waits for the solver."""
    numbers = defaultdict(lambda: itertools.count(1))

    async def spare_deal(variant):
        return next(numbers[variant.id])

    node.service.games.dealer.spare_deal = spare_deal


async def prepared(tab):
    await tab.cached()

    async def stocked():
        return len(await tab.kept("deal")) >= 3 * len(VARIANTS)

    await eventually(stocked)
    return tab


async def offline(tab, proxy):
    proxy.go_down()
    await expect(tab.connection).not_to_be_empty()


async def holds_nothing_unsent(tab):
    async def sent():
        return not await tab.kept("unsent")

    await eventually(sent)


async def noted(tab, games=1):
    """Waits until the device has the moves, which takes a moment after they are shown."""

    async def written():
        return len(await tab.kept("unsent")) == games

    await eventually(written)


async def games_of(node, player):
    await node.tick()
    profile = await node.get(f"/v1/players/{player.player['id']}", player)
    return profile["resumable"] + profile["history"]


@pytest.mark.also_in_firefox
async def test_every_game_and_the_lessons_play_and_the_rest_says_why_not(visit, node, proxy):
    tab = await prepared(await visit("/", server=proxy, service_workers="allow"))
    proxy.go_down()
    await (await tab.go("/")).says("Needs the server")
    for variant in VARIANTS.values():
        await tab.next_game(tab.page.locator(f'.tiles a[href$="/{variant.id}/winnable"]'))
        dealt = deal(variant, 1).to_names()
        assert (await tab.piles())["t1"] == dealt["t1"]
        if variant.id == SQUARE:
            await tab.pile("stock").click()
            await expect(tab.top("waste")).to_have_attribute("data-card", dealt["stock"][-1])
            await tab.play("t1-stock")
            await expect(tab.page.locator("#moves")).to_have_text("2")
        await tab.link("Lobby").click()
    await tab.link("Deal of the day").click()
    await tab.says("This page needs the server")
    await (await tab.go("/learn")).says("Step 1 of")

    proxy.come_back()
    await expect(tab.connection).to_be_empty()
    await holds_nothing_unsent(tab)
    await (await tab.go("/profile")).says("2 moves")


@pytest.mark.also_in_firefox
async def test_a_game_won_offline_is_stored_once_through_lost_replies_and_two_tabs(visit, node, proxy):
    player = await node.player()
    tab = await prepared(await visit("/", player, proxy, service_workers="allow"))
    await offline(tab, proxy)
    await tab.go(f"/play/{KLEINE}/winnable")
    await tab.play("t1-f1")
    await expect(tab.page.locator("#moves")).to_have_text("0")
    await tab.play_quickly(*winning_line()[:10])
    await noted(tab)
    context = tab.page.context
    await tab.page.close()

    tab = await Tab(await context.new_page()).go(proxy.url)
    await tab.next_game(tab.link("Resume"))
    await expect(tab.page.locator("#moves")).to_have_text("10")
    await tab.play_quickly(*winning_line()[10:])
    await tab.says("You won!")
    other = await Tab(await context.new_page()).go(proxy.url)

    create = node.service.games.create

    async def create_and_cut(*arguments):
        node.service.games.create = create
        state = await create(*arguments)
        proxy.cut()
        return state

    node.service.games.create = create_and_cut
    proxy.come_back()
    await holds_nothing_unsent(other)
    [game] = await games_of(node, player)
    assert (game["status"], game["offline"], game["moves"]) == ("won", True, len(winning_line()))
    figures = (await node.get(f"/v1/players/{player.player['id']}"))["statistics"][KLEINE]
    assert (figures["played"], figures["won"], figures["best_ms"]) == (1, 1, None)
    await eventually(lambda: tab.id == game["id"])


async def test_moves_outlive_the_browser(playwright, chromium_path, node, proxy, tmp_path):
    async def launch():
        options = {"executable_path": chromium_path, "base_url": proxy.url, "reduced_motion": "reduce"}
        return await playwright.chromium.launch_persistent_context(tmp_path, **options)

    async with await launch() as browser:
        tab = await Tab(browser.pages[0]).go(f"/play/{KLEINE}/12196")
        await tab.cached()
        await offline(tab, proxy)
        await tab.play(*OPENING[:2])
        await noted(tab)
        game = tab.id
    async with await launch() as browser:
        tab = await Tab(browser.pages[0]).go(f"/game/{game}")
        await tab.play(OPENING[2])
        await tab.says("3 moves kept on this device")
        proxy.come_back()
        await tab.agrees(node, 3)


@pytest.mark.also_in_firefox
async def test_both_lines_are_kept_if_another_device_has_moved_on(visit, node, proxy):
    player = await node.player()
    game = (await player.new())["id"]
    tab = await visit(f"/game/{game}", player, proxy)
    await offline(tab, proxy)
    await tab.play("t8-t4", "t1-c1")
    await player.play(game, OPENING[0])
    proxy.come_back()
    await expect(tab.toast).to_contain_text("Both lines are kept")
    assert (await tab.agrees(node, 1))["home"] == 5
    await holds_nothing_unsent(tab)
    await tab.link("Open your line").click()
    await eventually(lambda: tab.id != game and not tab.id.startswith("offline"))
    assert (await tab.agrees(node, 2))["offline"]
    assert sorted(each["moves"] for each in await games_of(node, player)) == [1, 2]


async def test_a_contest_keeps_its_stock_secret_and_says_that_moves_came_too_late(visit, node, proxy, clock):
    player, rival = await node.player(), await node.player()
    race = (await player.ok("race.new", variant=SQUARE, deal="38", seconds=60))["race"]["id"]
    await rival.ok("race.join", race=race)
    await player.ok("race.start", race=race)
    await pass_countdown(node, clock)
    await take_seat(player)
    tab = await visit(f"/game/{player.game}", player, proxy)
    await offline(tab, proxy)
    await tab.pile("stock").click()
    await expect(tab.top("waste")).to_have_attribute("data-card", "??")
    await tab.says("1 move to send before the contest closes")
    clock.advance(61)
    await node.tick()
    proxy.come_back()
    await expect(tab.toast).to_contain_text("1 move came too late")
    assert [game["moves"] for game in await games_of(node, player)] == [0]


async def test_unsent_moves_wait_for_their_own_player_and_go_only_after_asking(visit, node, proxy):
    first, second = await node.player(), await node.player()
    game = (await first.new())["id"]
    tab = await visit(f"/game/{game}", first, proxy)

    async def play_unheard_and_become(player, move):
        await offline(tab, proxy)
        await tab.play(move)
        await noted(tab)
        await become(player)

    async def become(player):
        await tab.page.evaluate("t => localStorage['napoleon.token'] = JSON.stringify(t)", player.token)
        await tab.page.goto("about:blank")
        proxy.come_back()
        await (await tab.go("/profile")).says("Your profile")

    await play_unheard_and_become(second, OPENING[0])
    await (await tab.go("/")).says("Deal of the day")
    await expect(tab.link("Resume")).to_have_count(0)
    assert await tab.kept("unsent") and not await games_of(node, second)
    await become(first)
    await holds_nothing_unsent(tab)
    await (await tab.go(f"/game/{game}")).agrees(node, 1)

    await offline(tab, proxy)
    await tab.play(OPENING[1])
    await noted(tab)
    await node.service.players.replace_token(first.player["id"])
    proxy.come_back()
    await expect(tab.page.get_by_role("dialog")).to_contain_text("moves in 1 game that the server has not")
    await tab.confirm("Discard")
    await holds_nothing_unsent(tab)
    assert not await tab.kept("game")


async def test_deleting_the_player_clears_their_games_from_the_device(visit, node):
    player = await node.player()
    tab = await visit(f"/game/{(await player.new())['id']}", player)
    await eventually(lambda: tab.kept("game"))
    await tab.link("Profile").click()
    await tab.button("Delete my player").click()
    await tab.confirm("Delete for good")
    await tab.says("No games yet")
    assert not await tab.kept("game")
