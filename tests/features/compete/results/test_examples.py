"""The example that posts podiums, and the one for Node."""

import sys
from pathlib import Path

from aiohttp import web
from aiohttp.test_utils import RawTestServer

from napoleon.rules import VARIANTS
from tests.support.clients import finish, start_program
from tests.support.games import KLEINE, OPENING, plant_daily
from tests.support.proxy import Proxy
from tests.support.servers import clean_environment
from tests.support.waiting import eventually

EXAMPLES = Path(__file__).parents[4] / "examples"


async def test_each_days_podium_is_posted_with_names_as_text(node, clock):
    posts = []

    async def chat(request):
        posts.append((await request.json())["text"])
        return web.Response(status=503 if len(posts) == 1 else 200)

    async def play_day(*names):
        for variant in VARIANTS:
            await plant_daily(node, variant)
        for moves, name in enumerate(names):
            wire = await node.player()
            await wire.ok("rename", name=name)
            game = (await wire.ok("daily", variant=KLEINE))["view"]["id"]
            await wire.play(game, *OPENING[:moves])
            await wire.command("resign", game)

    async with RawTestServer(chat, host="127.0.0.1") as webhook:
        await play_day("Fourth", "```", "<!channel>", "@everyone")
        env = clean_environment(NAPOLEON_SERVER=node.url)
        process = await start_program(sys.executable, EXAMPLES / "podium.py", webhook.make_url("/"), env=env)
        try:
            assert b"2030-01-15" in await process.stdout.readline() and not posts
            clock.advance(hours=14)
            await node.tick()
            assert b"2030-01-16" in await process.stdout.readline()
            await play_day("Ada")
            clock.advance(hours=24)
            await node.tick()
            assert b"2030-01-17" in await process.stdout.readline()
        finally:
            process.kill()
            await process.wait()

    refused, first, second = posts
    assert first == refused
    assert first.splitlines() == [
        "The podiums of 2030-01-15",
        "```",
        "Der kleine Napoleon",
        "  1. ＠everyone, 7 home in 3 moves",
        "  2. ＜!channel＞, 6 home in 2 moves",
        "  3. ｀｀｀, 5 home in 1 move",
        "```",
    ]
    assert "2030-01-16" in second and "1. Ada" in second


async def test_the_podium_refuses_bad_arguments_before_it_waits(node):
    env = clean_environment(NAPOLEON_SERVER=node.url)
    for arguments, reason in ((["--help"], "WEBHOOK is"), ([node.url, "2030-01-16"], "has not begun")):
        process = await start_program(sys.executable, EXAMPLES / "podium.py", *arguments, env=env)
        status, out, err = await finish(process)
        assert (status, out) == (1, "") and reason in err


async def test_the_node_bot_wins_though_its_socket_drops(node):
    async with Proxy(node.port) as proxy:
        proxy.delay = 0.001
        command = "node", "--experimental-websocket", EXAMPLES / "hint_bot.js", KLEINE, "1"
        process = await start_program(*command, env=clean_environment(NAPOLEON_SERVER=proxy.url))

        async def moves():
            return sum(game["moves"] for game in (await node.get("/v1/games"))["games"])

        try:
            # First a command that was stored loses its reply. Then one is lost on its way.
            for loss in ("lose_replies", "lose_requests"):
                made, proxy.lost = await moves(), 0

                async def plays_on(made=made):
                    return await moves() > made + 1

                await eventually(plays_on)
                setattr(proxy, loss, True)
                await eventually(lambda: proxy.lost)
                proxy.cut()
        except BaseException:
            process.kill()
            raise
        status, out, err = await finish(process)

    (game,) = (await node.get("/v1/results"))["results"]
    assert (status, game["status"], game["hinted"], game["player"]["bot"]) == (0, "won", True, True), err
    assert f"won in {game['moves']} moves" in out and err.count("trying again") >= 2
    assert (await node.get(f"/v1/games/{game['id']}"))["seq"] == 2 * game["moves"] + 2
