"""Moving and calling off a race on the full screen."""

from napoleon.client import connect
from napoleon.runtime.clock import DAY
from tests.support.games import KLEINE
from tests.support.terminal import terminal


async def test_a_private_event_is_found_in_the_lobby_moved_and_called_off(node, clock):
    async with connect(node.url) as me:
        await me.new_race(KLEINE, 12196, private=True, starts_at=clock() + 20 * DAY)
        async with terminal(me, tab="races") as screen:
            await screen.shows("Feb")
            await screen.press("enter")
            await screen.shows("Others join")
            await screen.press("t")
            await screen.paste("2030-01-16 12:00")
            await screen.press("enter")
            await screen.shows("Starts Wed 16 Jan 12:00")
            await screen.press("c")
            await screen.press("y")
            await screen.shows("This race was called off")
        assert await me.own_races() == ()
