"""A page that stays open keeps telling the truth."""

import pytest
from playwright.async_api import expect

from napoleon.features.compete.races.topic import RaceTopic
from tests.support.contests import FREIE, attempt, end_daily, named, pass_countdown, start_daily
from tests.support.games import KLEINE, OPENING, plant_daily, winning_line
from tests.support.tab import FIRST_GAME, Tab

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def running_race(node, clock, *players):
    """The race's id, and its entrants' games."""
    race = (await players[0].ok("race.new", variant=KLEINE, deal="12196"))["race"]["id"]
    for player in players[1:]:
        await player.ok("race.join", race=race)
    await players[0].ok("race.start", race=race)
    await pass_countdown(node, clock)
    games = [entrant["game"] for entrant in (await node.get(f"/v1/races/{race}"))["entrants"]]
    for player, game in zip(players, games, strict=True):
        await player.ok("watch", game=game)
    return race, games


async def test_a_ban_and_its_end_reach_the_profile(visit, node):
    player = await named(node, "Ney")
    tab = await visit("/profile", player)
    await node.service.players.ban(player.player["id"])
    await tab.says("The host has banned this player")
    await expect(tab.toast).to_contain_text("You are signed out")
    await node.service.players.ban(player.player["id"], banned=False)
    await expect(tab.page.locator("h1")).to_have_text("Ney")
    await node.service.players.replace_token(player.player["id"])
    await tab.says("no longer accepts this device's token")
    await expect(tab.main).not_to_contain_text("No games yet")


async def test_a_banned_player_is_not_taken_for_a_newcomer(visit, node):
    await plant_daily(node)
    player = await node.player()
    tab = await visit("/season", player)
    await tab.says("End a daily")
    await node.service.players.ban(player.player["id"])
    await tab.says("The host has banned this player")
    for path in ("/club", f"/daily/{KLEINE}"):
        await tab.go(path)
        await tab.says("The host has banned this player")
    await node.service.players.ban(player.player["id"], banned=False)
    await tab.button("Play today's deal").wait_for()


async def test_a_first_game_in_another_tab_reaches_the_profile(visit):
    tab = await visit("/profile")
    await tab.says("No games yet")
    other = await Tab(await tab.page.context.new_page()).go(FIRST_GAME)
    await other.play(OPENING[0])
    await tab.says("Played 1")


async def test_a_live_update_keeps_the_element_under_the_pointer(visit, node):
    player = await node.player()
    game = (await player.new())["id"]
    await player.play(game, OPENING[0])
    tab = await visit("/")
    await tab.page.locator(f'a[href$="{game}"] small').hover()
    await tab.page.mouse.down()
    await player.play(game, OPENING[1])
    await tab.says("2 moves")
    await tab.page.mouse.up()
    await tab.agrees(node, 2, game)


async def test_long_standings_stay_whole_and_ranked_as_results_arrive(visit, node):
    await plant_daily(node)
    for _ in range(55):
        await end_daily(await node.player(), OPENING[0])
    tab = await visit(f"/daily/{KLEINE}")
    await tab.button("Show more").click()
    rows = tab.page.locator(".standings tbody tr")
    await expect(rows).to_have_count(55)
    for _ in range(2):
        await end_daily(await node.player(), *OPENING)
    await expect(rows).to_have_count(57)
    stored = (await node.get(f"/v1/daily/{KLEINE}/today?limit=100"))["standings"]
    await expect(rows.locator(".rank")).to_have_text([str(entry["rank"]) for entry in stored])
    await expect(rows.locator("bdi")).to_have_text([entry["player"]["name"] for entry in stored])


async def test_the_bots_tab_speaks_of_bots_and_keeps_ones_own_card_live(visit, node, clock):
    await plant_daily(node)
    player = await node.player()
    game = await start_daily(player)
    tab = await visit(f"/daily/{KLEINE}/2030-01-15", player)
    await tab.button("Bots").click()
    await tab.says("No results from bots yet")
    await player.command("resign", game)
    await tab.says("You brought no card home")
    clock.advance(hours=14)
    await tab.says("No bot played on this day")


async def test_a_winner_is_told_while_others_play(visit, node, clock):
    winner, rival = await node.player(), await node.player()
    race, games = await running_race(node, clock, winner, rival)
    tab = await visit(f"/race/{race}", winner)
    await winner.play(games[0], *winning_line(KLEINE, 12196))
    await tab.says("You won the race!")
    await tab.says("1 player still playing")


async def test_a_rematch_that_has_started_can_be_seen_but_not_joined(visit, node, clock):
    players = [await node.player() for _ in range(3)]
    race, games = await running_race(node, clock, *players)
    for player, game in zip(players, games, strict=True):
        await player.command("resign", game)
    tab = await visit(f"/race/{race}", players[2])
    await tab.button("Rematch").wait_for()
    for player in players[:2]:
        rematch = (await player.ok("race.rematch", race=race))["race"]["id"]
    await tab.button("Join the rematch").wait_for()
    await players[0].ok("race.start", race=rematch)
    await tab.link("See the rematch").click()
    assert tab.id == rematch


@pytest.mark.parametrize("leaves", ["before a reload", "during the countdown", "for a new deal"])
async def test_an_entrant_is_called_back(visit, node, clock, leaves):
    host = await node.player()
    race = (await host.ok("race.new", variant="master", deal="1"))["race"]["id"]
    tab = await visit(f"/race/{race}")
    await tab.button("Join the race").click()
    await tab.button("Leave").wait_for()
    clock.set(clock())
    if leaves == "before a reload":
        await tab.go(FIRST_GAME)
    await host.ok("race.start", race=race)
    if leaves == "during the countdown":
        await tab.says("Get ready")
        await tab.link("Lobby").click()
    if leaves == "for a new deal":
        # The page that deals goes on to the game's, and each change of page closes every dialog.
        await tab.says("Get ready")
        await tab.link("Lobby").evaluate("(link, path) => { link.href = path; link.click() }", FIRST_GAME)
        await tab.top("t1").wait_for()
    await tab.confirm("Go to the race")
    await tab.says("Get ready")
    assert tab.id == race


async def test_a_race_page_takes_the_news_in_a_reply(visit, node, monkeypatch):
    """A reply stands in for the push of the same state, and under load comes first."""
    monkeypatch.setattr(RaceTopic, "opened", lambda topic: None)
    host, guest = await node.player(), await named(node, "Ney")
    race = (await host.ok("race.new", variant="master", deal="1"))["race"]["id"]
    await guest.ok("race.join", race=race)
    tab = await visit(f"/race/{race}", host)
    await tab.page.get_by_role("button", name="Remove").click()
    await tab.confirm("Remove")
    await tab.says("Waiting for a rival")
    await tab.button("Leave").click()
    await tab.says("Choose a game")
    assert await tab.page.evaluate("sessionStorage.getItem('napoleon.features.compete.races')") is None


async def test_a_running_race_shows_the_figures_that_it_ranks_by(visit, node, clock):
    first, second = await named(node, "Ney"), await named(node, "Murat")
    race, games = await running_race(node, clock, first, second)
    await first.play(games[0], *OPENING)
    await second.play(games[1], *OPENING[:2])
    for _ in OPENING:
        await first.command("undo", games[0])
    tab = await visit(f"/race/{race}")
    await expect(tab.page.locator(".standings bdi")).to_have_text(["Ney", "Murat"])
    await expect(tab.page.locator(".standings .progress")).to_have_text(["7/52", "6/52"])


async def test_a_host_finishes_a_race_that_waits_for_the_absent(visit, node, clock):
    host, absent = await node.player(), await node.player()
    race, games = await running_race(node, clock, host, absent)
    await host.play(games[0], OPENING[0])
    await host.command("resign", games[0])
    tab = await visit(f"/race/{race}", host)
    await absent.close()
    await tab.button("Finish the race").click()
    await expect(tab.toast).to_contain_text("in the last two minutes")
    clock.advance(minutes=3)
    await tab.button("Finish the race").click()
    await tab.says("You won the race!")


async def test_a_void_reaches_the_race_the_game_and_the_profile(visit, node, clock):
    winner, rival = await named(node, "Ney"), await named(node, "Murat")
    race, games = await running_race(node, clock, winner, rival)
    await winner.play(games[0], *winning_line(KLEINE, 12196))
    await rival.command("resign", games[1])
    results, game, profile = [
        await visit(p, winner) for p in (f"/race/{race}", f"/game/{games[0]}", "/profile")
    ]
    await game.says("You won!")
    await node.service.players.void(winner.player["id"], games[0])
    await results.says("Murat won the race")
    await expect(results.page.locator(".standings bdi")).to_have_text(["Murat", "Ney"])
    await expect(game.main).not_to_contain_text("You won!")
    await profile.says("Voided")
    await node.service.players.void(rival.player["id"], games[1])
    await results.says("This race has no winner")


async def test_a_voided_daily_is_not_called_a_result(visit, node):
    await plant_daily(node, FREIE)
    player = await node.player()
    game = await attempt(player, OPENING[:1], FREIE)
    tab = await visit(f"/daily/{FREIE}", player)
    await node.service.players.void(player.player["id"], game)
    await tab.says("Your attempt was voided")
    await tab.link("Lobby").click()
    await tab.says("Voided")
    await tab.go(f"/challenge/{game}")
    await tab.says("voided by the host")


async def test_a_rename_and_another_devices_games_reach_open_tabs(visit, node):
    player = await named(node, "Rude")
    game = (await player.new())["id"]
    lobby, profile = await visit("/", player), await visit("/profile", player)
    watcher = await visit(f"/game/{game}")
    await player.play(game, OPENING[0])
    await lobby.says("Resume")
    await player.command("resign", game)
    await expect(lobby.main).not_to_contain_text("Resume")
    await profile.says("Resigned")
    await node.service.players.rename(player.player["id"], "Polite", by_host=True)
    await expect(profile.page.locator("h1")).to_have_text("Polite")
    await watcher.says("Polite")


async def test_yesterdays_attempt_is_offered_only_until_its_day_closes(visit, node, clock):
    await plant_daily(node)
    await plant_daily(node, day="2030-01-16")
    player = await node.player()
    await start_daily(player)
    clock.set("2030-01-16T00:30+00:00")
    tab = await visit(f"/daily/{KLEINE}", player)
    await tab.says("Your attempt of 15 January")
    clock.advance(hours=1)
    await node.tick()
    await expect(tab.main).not_to_contain_text("Your attempt of 15 January")


async def test_untouched_deals_are_not_counted_or_listed(visit, node):
    tab = await visit(FIRST_GAME)
    for _ in range(3):
        await tab.next_game(tab.button("New deal"))
    busy = await named(node, "Ney")
    for _ in range(2):
        await busy.play((await busy.new())["id"], OPENING[0])
    await tab.link("Profile").click()
    await tab.says("Played 0")
    await expect(tab.page.locator(".lines a")).to_have_count(0)
    await tab.link("Lobby").click()
    await expect(tab.page.locator('a[href*="/game/"] strong')).to_have_text(["Ney"])
