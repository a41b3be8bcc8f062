"""Rewinding, being shown a win, reviewing and practising on the full screen."""

from napoleon.client import Replay
from napoleon.terminal.screens import play
from tests.support.games import KLEINE, plant_daily, winning_line
from tests.support.terminal import terminal
from tests.support.waiting import eventually

RECORD = f"Variant: {KLEINE}\nDeal: 12196\nt7-f2 t2-c1\n"


async def test_from_a_lost_position_to_a_shown_win_and_its_review(client, monkeypatch):
    game = await client.practise(Replay.from_record(RECORD))
    async with terminal(client, game) as screen:
        await screen.press("h")
        await screen.shows("Practice", "No sequence of moves wins from here. Press R", "Quit")
        await screen.press("R")
        await screen.shows("Took back 1 move")
        await screen.press("h")
        await screen.shows("or h again.", (await game.hint()).reason)

        monkeypatch.setattr(play, "_SECONDS_A_SHOWN_MOVE", 600)
        await screen.pilot.press("S")
        await screen.shows("Showing a win")
        await screen.press("7")
        await screen.shows("or h again.")
        assert game.moves == 2 and screen.app.screen.held is None
        monkeypatch.setattr(play, "_SECONDS_A_SHOWN_MOVE", 0)
        await screen.press("S")
        await screen.shows("You won")
        await screen.press("e")
        await screen.shows(f"Won in {game.moves} moves. Par is", "not a proven minimum.")


async def test_a_record_is_opened_reviewed_and_played_on(client, tmp_path):
    (good := tmp_path / "game.txt").write_text(RECORD, "utf-16")
    (bad := tmp_path / "bad.txt").write_text(RECORD + "t7-f2")
    async with terminal(client, tab="mine") as screen:
        for file, words in [
            (bad, "Line 4: move 3"),
            (tmp_path / "none", "cannot be read"),
            (good, "t2-c1 lost"),
        ]:
            await screen.press("o")
            screen.app.screen.query_one("Input").value = str(file)
            await screen.press("enter")
            await screen.shows(words)
        await screen.press("n")
        await screen.shows("Step 1 of 2", "The better move is marked", "▸")
        await screen.press("w", "end", "p")
        await screen.shows("A win", "Step back first")
        await screen.press("left", "p")
        game = await eventually(lambda: screen.app.played)
        assert (game.practice, game.home) == (True, 51)


async def test_a_daily_shows_its_par_and_once_closed_its_win(node, client, clock):
    line = winning_line()
    await plant_daily(node, number=1, line=line)
    async with terminal(client, await client.daily(KLEINE)) as screen:
        await screen.shows(f"par {len(line)}")
        assert "Rewind" not in screen.text and "Show" not in screen.text
        await screen.press("s")
        await screen.shows(f"Par is {len(line)} moves")
        clock.advance(hours=14)
        await screen.shows("Winning line")
        await screen.press("w")
        await screen.shows("Step 0 of")
        await screen.press("end")
        await screen.shows("52/52 home")
