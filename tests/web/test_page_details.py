"""What pages say and offer in cases that are easy to get wrong."""

import io

import pytest
from PIL import Image
from playwright.async_api import expect

from napoleon.features.compete.dailies.points import featured
from tests.support.contests import attempt, named, open_race
from tests.support.games import KLEINE, OPENING, plant_daily, winning_line
from tests.support.tab import FIRST_GAME, PHONE
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

COMMON_PHONE = PHONE | {"viewport": {"width": 375, "height": 667}}
LOOK = """(element) => ["backgroundColor", "borderTopWidth", "outlineStyle"]
    .map((name) => getComputedStyle(element)[name]).join()"""
NOTE_LOCKS = """window.locks = 0;
    navigator.wakeLock.request = async () => (locks++, {release: () => locks--});"""


async def test_a_phones_first_screen_holds_the_four_ways_in_and_an_easy_game(visit, node):
    player = await node.player()
    await player.play((await player.new())["id"], OPENING[0])
    tab = await visit("/", player, **PHONE | {"viewport": {"width": 320, "height": 568}})
    for name in ("Play The Little Corporal", "Resume", "Deal of the day", "Race now", "Puzzle"):
        await expect(tab.link(name)).to_be_in_viewport(ratio=1)
    assert (await tab.link("Play The Little Corporal").get_attribute("href")).endswith("/winnable")


async def test_a_pause_stops_the_clock_and_covers_the_cards_but_shortens_no_best_time(visit, node, clock):
    player = await node.player()
    game = (await player.new(deal="1"))["id"]
    tab = await visit(f"/game/{game}", player)
    await tab.button("Pause").click()
    clock.advance(minutes=10)
    await tab.go(f"/game/{game}")
    await expect(tab.top("t1")).to_be_hidden()
    await tab.button("Resume").click()
    await expect(tab.top("t1")).to_be_visible()
    assert (await tab.page.locator("#clock").inner_text()).startswith("0:")
    await player.play(game, *winning_line())
    await tab.says("without pauses")
    figures = (await node.get(f"/v1/players/{player.player['id']}"))["statistics"][KLEINE]
    assert figures["best_ms"] >= 600_000


async def test_a_review_gives_a_move_one_number_and_practice_restarts_where_it_began(visit, node, clock):
    player = await node.player()
    game = (await player.new())["id"]
    await player.play(game, *OPENING[:2], "undo", "undo", *OPENING)
    await player.command("resign", game)
    tab = await visit(f"/game/{game}", player, **COMMON_PHONE)
    await expect(tab.page.locator("#moves")).to_have_text("3")
    assert (await tab.top("t1").bounding_box())["width"] >= 40
    for _ in range(2):
        await tab.button("Step back").tap()
    await tab.next_game(tab.button("Play from here"))
    practised = (await tab.agrees(node, 2))["piles"]
    clock.advance(1)
    await tab.play(OPENING[2])
    await tab.settled()
    await tab.next_game(tab.button("Restart this deal"))
    again = await tab.agrees(node, 2)
    assert (again["piles"], again["practice"]) == (practised, True)


async def test_two_quick_clicks_go_one_step(visit):
    tab = await visit("/learn")
    await tab.link("Skip").dblclick(delay=60)
    await tab.says("Step 2 of")
    assert tab.id == "2"


async def test_the_calendar_leads_to_each_deal_of_the_day_and_shows_in_forced_colours(visit, node, clock):
    player, won = await node.player(), []
    for _ in range(2):
        variant = featured(day := node.service.calendar.today())
        await plant_daily(node, variant, number=1)
        await attempt(player, winning_line(variant), variant)
        won.append(f"/daily/{variant}/{day}")
        clock.advance(hours=24)
    await plant_daily(node, featured(node.service.calendar.today()))
    tab = await visit("/daily", player, forced_colors="active")
    days = tab.page.locator(".days a.won")
    await expect(days).to_have_count(2)
    assert [await day.get_attribute("href") for day in await days.all()] == won
    assert await days.first.evaluate(LOOK) != await tab.page.locator(".days a").last.evaluate(LOOK)
    assert await tab.button("People").evaluate(LOOK) != await tab.button("Bots").evaluate(LOOK)
    await days.first.click()
    await tab.says("You won")


async def test_a_clubs_pages_name_the_game_keep_yesterday_and_follow_a_removal(visit, node, clock):
    owner, member = await node.player(), await named(node, "Ney")
    club = (await owner.ok("club.new", name="Guard"))["club"]
    await member.ok("club.join", club=club["id"], code=club["code"])
    await plant_daily(node)
    await attempt(member, OPENING)
    home = await visit(f"/club/{club['id']}", member)
    await home.says("from Der kleine Napoleon")
    clock.advance(hours=24)
    await home.go(home.page.url)
    await home.button("Earlier day").click()
    await home.page.get_by_role("combobox", name="Game").select_option(KLEINE)
    await expect(home.page.locator(".panel", has_text="15 January")).to_contain_text("Ney")
    await expect(home.page.locator(".panel", has_text="15 January")).to_contain_text("CSV")

    season = await visit(f"/season?club={club['id']}", member)
    await owner.ok("club.leave", club=club["id"], player=member.player["id"])
    for tab in home, season:
        await expect(tab.main).not_to_contain_text("Standings")
        await expect(tab.button("Try again")).to_have_count(0)


async def test_a_removed_entrant_is_not_offered_a_place(visit, node):
    host, rival = await node.player(), await node.player()
    race = await open_race(host, rival)
    tab = await visit(f"/race/{race}", rival)
    await host.ok("race.remove", race=race, player=rival.player["id"])
    await tab.says("removed you")
    await expect(tab.button("Join the race")).to_have_count(0)


async def test_a_banned_players_page_follows_their_deletion(visit, node):
    player = await node.player()
    tab = await visit("/profile", player)
    await node.service.players.ban(player.player["id"])
    await tab.says("Your games are kept")
    await node.service.host.actions.run("delete", player.player["id"])
    await tab.says("Signed out")


async def test_a_small_embed_can_be_read_and_a_transparent_one_is_so_in_the_dark(visit, node):
    await plant_daily(node)
    for _ in range(10):
        await attempt(player := await node.player(), OPENING[:1])
    game = (await player.new())["id"]
    tab = await visit(f"/embed/daily/{KLEINE}", viewport={"width": 360, "height": 225}, color_scheme="dark")
    await tab.page.locator(".leaders").hover()
    await tab.page.mouse.wheel(0, 1000)
    await expect(tab.page.locator(".leaders li").nth(9)).to_be_in_viewport(ratio=0.9)
    await tab.go(f"/embed/game/{game}")
    assert (await tab.top("t1").bounding_box())["width"] >= 24

    frame = f'<iframe src="/embed/game/{game}?transparent" style="border: 0; width: 100%; height: 400px">'
    body = f'<body style="margin: 0; background: #f0f">{frame}</iframe>'
    await tab.page.route("**/elsewhere", lambda route: route.fulfill(body=body, content_type="text/html"))
    await tab.page.goto("/elsewhere")
    await tab.page.frame_locator("iframe").locator(".card").first.wait_for()
    picture = Image.open(io.BytesIO(await tab.page.screenshot())).convert("RGB")
    assert picture.getpixel((2, 150)) == (255, 0, 255)


async def test_the_screen_stays_on_for_tv_and_while_a_watched_game_lasts(visit, node):
    player = await node.player()
    game = (await player.new())["id"]
    tab = await visit(FIRST_GAME)
    await tab.page.add_init_script(NOTE_LOCKS)
    for path in ("/tv", f"/game/{game}"):
        await tab.go(path)
        await eventually(lambda: tab.page.evaluate("locks === 1"))
    await player.command("resign", game)
    await eventually(lambda: tab.page.evaluate("locks === 0"))
