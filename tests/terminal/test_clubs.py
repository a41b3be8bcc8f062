"""The screens of seasons and clubs."""

from napoleon.client import connect
from tests.support.clients import enter
from tests.support.games import KLEINE, OPENING, plant_daily
from tests.support.terminal import MARKUP, terminal


async def test_joining_a_club_and_following_its_season(node):
    await plant_daily(node)
    async with connect(node.url) as owner, connect(node.url) as me, terminal(me, tab="clubs") as screen:
        await owner.rename("Josephine")
        club = await owner.new_club(MARKUP)
        await screen.shows("You are in no club")
        await screen.press("c")
        await screen.paste(club.url)
        await screen.press("enter")
        await screen.shows(MARKUP, "2 members", "Josephine (owner)")
        game = await owner.daily(KLEINE)
        await screen.shows("Der kleine Napoleon, 4 home")

        await screen.press("e")
        await screen.shows("Season 2030-W03 · All games · your club", "0 ranked")
        await enter(owner, OPENING)
        await screen.shows("1 ranked", "Josephine  3")
        await screen.press("m")
        await screen.shows("Season 2030-01")
        await screen.press("comma")
        await screen.shows("Season 2029-12", "finished. 0 ranked")
        await screen.press("v")
        await screen.shows("Deals of the day")
        await screen.press("escape")
        await screen.shows("3 points", "1 of 2 have played today")
        await club.remove(me.player.id)
        await screen.shows("You are no longer in this club")
        assert "Josephine" not in screen.text and game.over
