"""Runs the examples, and every Python block of the README and the docs, as programs."""

import asyncio
import re
import sys
from pathlib import Path

import pytest

from napoleon.client import connect
from tests.support.clients import finish, in_background, start_program
from tests.support.games import KLEINE, OPENING, plant_daily
from tests.support.servers import clean_environment

ROOT = Path(__file__).parents[2]
BLOCKS = {
    f"{page.name}-{number}": code
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    for number, code in enumerate(
        re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.M | re.S), 1
    )
}


async def run_python(node, folder, *arguments):
    """Meanwhile countdowns pass quickly, and a live game is played out as soon as somebody watches it."""

    async def keep_the_club_busy():
        while True:
            await asyncio.sleep(0.05)
            node.clock.advance(0.5)
            await node.tick()
            if game.watchers and not game.over:
                await game.undo()
                await game.resign()

    async with connect(node.url) as client:
        game = await client.new(KLEINE, 12196)
        await game.move(OPENING[0])
        await node.tick()
        async with in_background(keep_the_club_busy()):
            env = clean_environment(NAPOLEON_SERVER=node.url)
            status, out, err = await finish(
                await start_program(sys.executable, *arguments, env=env, cwd=folder)
            )
    assert (status, err) == (0, "")
    return out


@pytest.mark.parametrize("code", BLOCKS.values(), ids=BLOCKS)
async def test_a_documented_program_runs(node, tmp_path, code):
    assert "8080" not in code, "documented code takes its server from NAPOLEON_SERVER"
    out = await run_python(node, tmp_path, "-c", code)
    assert bool(out) == ("print(" in code)
    for promised in re.findall(r"print\(.*\)  # (.*)", code):
        assert promised in out


def test_the_first_bot_is_about_ten_lines():
    assert len([line for line in BLOCKS["sdk.md-1"].splitlines() if line]) <= 10


async def test_the_daily_bot_is_ranked_among_bots(node, tmp_path):
    await plant_daily(node)
    out = await run_python(node, tmp_path, ROOT / "examples/daily_bot.py")
    (entry,) = (await node.get(f"/v1/daily/{KLEINE}/today?bots=true"))["standings"]
    assert entry["home"] > 4
    assert f"{entry['home']} home" in out and "Rank 1 of 1 bots" in out


async def test_the_commentator_follows_a_live_game(node, tmp_path):
    out = await run_python(node, tmp_path, ROOT / "examples/commentator.py")
    assert out.splitlines()[1:] == [
        "4 cards are home.",
        "8S goes home! That makes 5.",
        "Second thoughts: that move is taken back.",
        "It is over: resigned, with 4 cards home.",
    ]
