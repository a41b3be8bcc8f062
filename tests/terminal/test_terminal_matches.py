import asyncio

from napoleon.client import connect
from tests.support.clients import end_countdown, in_background
from tests.support.games import KLEINE, winning_line
from tests.support.matches import deal_at_once
from tests.support.proxy import Proxy
from tests.support.terminal import terminal
from tests.support.waiting import eventually


def waiting(node):
    return sum(type(topic).__name__ == "Seeker" for s in node.service.sessions for topic in s.topics.values())


async def test_the_terminal_races_the_sdk_and_shows_the_change(node):
    deal_at_once(node)
    async with connect(node.url) as user, connect(node.url) as rival, terminal(user) as screen:
        await screen.press("m")
        await eventually(lambda: waiting(node))
        await screen.press("escape")
        await eventually(lambda: not waiting(node))
        await screen.press("m")
        await screen.shows("Looking for an opponent")
        race = await rival.match()
        await screen.shows("Ratings:", "1200?")
        await end_countdown(node, race)
        game = await race.game()
        await game.move(winning_line()[0])
        await game.resign()
        await (await eventually(lambda: screen.app.played)).resign()
        change = (await race.finished()).ratings[rival.player.id].change
        await screen.press("escape")
        await screen.shows(f"1200? {change:+}", "Race again")
        assert [point.value for point in await rival.rating_curve(rival.player.id)] == [1200 + change]


async def test_the_command_is_matched_with_a_client_that_lost_its_socket_while_waiting(online, node):
    deal_at_once(node)
    async with Proxy(node.port) as proxy, connect(proxy.url) as rival, in_background(rival.match()) as match:
        await eventually(lambda: waiting(node))
        proxy.cut()
        command = asyncio.ensure_future(
            online("match", KLEINE, stdin=f"{winning_line()[0]}\nresign\n".encode())
        )
        await end_countdown(node, race := await match)
        await (await race.game()).resign()
        status, out, _ = await command
    assert status == 0 and "1200? +117" in out
