"""TV and reactions through the SDK, the full screen and a pipe."""

import asyncio

from napoleon.client import connect
from napoleon.features.watch.tv.selection import HOLD_MS
from tests.support.games import KLEINE, winning_line
from tests.support.terminal import terminal
from tests.support.waiting import eventually


async def test_both_terminal_modes_follow_tv(node, online, clock):
    *opening, last = winning_line()
    async with connect(node.url) as client, connect(node.url, anonymous=True) as viewer:
        await client.rename("Ada")
        piped = await online.start("watch", "--tv", f"{node.url}/tv/{client.player.id}")

        async def prints(text):
            async with asyncio.timeout(60):
                while text not in (line := (await piped.stdout.readline()).decode()):
                    assert line, await piped.stderr.read()

        async with terminal(viewer, await viewer.watch_tv(KLEINE)) as screen:
            await screen.shows("Nothing is on")
            await prints("Nothing is on")
            game = await client.new(KLEINE, 1)
            for move in opening:
                await game.move(move)
            await screen.shows("TV · Live · Ada", f"{game.home}/52 home", "t1")
            await prints(f"live: game {game.id}")

            await screen.press("2")
            reaction = await asyncio.wait_for(anext(game.reactions()), 60)
            assert (reaction.reaction, reaction.count) == ((await viewer.reactions())[1], 1)
            await screen.shows("Wow 1")
            await screen.press("m")
            await screen.shows("muted")

            await game.move(last)
            await screen.shows("TV · Won · Ada")
            await prints("ended won")
            clock.advance(HOLD_MS / 1000)
            await screen.shows("TV · Replay · Ada", "Moved")
            await prints(f"replay: game {game.id}")
            await prints(f"2 moved {opening[0]}")

            assert [await client.unlisted(), await client.unlisted(True)] == [False, True]
            await eventually(lambda: "Nothing is on" in screen.text and "Ada" not in screen.text)
