"""The full-screen client under Textual's pilot, at 80 x 24, against a real server."""

import re

from textual import events

from napoleon.client import Player, Replay, connect
from napoleon.rules.records import read_record
from napoleon.terminal import inputs
from napoleon.terminal.canvas import face
from napoleon.terminal.screens import play
from tests.support.clients import end_countdown
from tests.support.games import KLEINE, OPENING, plant_daily, winning_line
from tests.support.proxy import Proxy
from tests.support.terminal import MARKUP, line, terminal
from tests.support.waiting import eventually


async def test_moves_by_keys_mouse_and_typing(client):
    game = await client.new(KLEINE, 12196)
    async with terminal(client, game) as screen:
        await screen.shows("4/52 home", "Deal #12196")
        await screen.press("7")
        await screen.shows("▸j·f2", "▸x·c1", "8♠ from t7 can go to")
        assert screen.text.count("▸") == sum(move.startswith("t7-") for move in game.legal)
        await screen.press("j", "2", "2")
        await screen.click("r2", 1)
        await screen.click("f3", 1)
        await screen.pilot.mouse_down(*screen.place("r1", 1))
        await screen.shows("from r1")
        await screen.pilot.mouse_up(*screen.place("t7", 1))
        await screen.press("enter", *"T1-c1", "enter")
        assert await line(game) == [*OPENING, "r1-t7", "t1-c1"]

        await screen.press("x")
        await screen.shows("4♦ from c1 is locked until one reserve is empty")
        await screen.press("escape", "1", "a")
        await screen.shows("No card may be put on the reserve.")
        await screen.paste("banana")
        await screen.shows("'banana' is not a move")


async def test_keys_that_arrive_in_a_burst_keep_their_order(client):
    game = await client.new(KLEINE, 12196)
    async with terminal(client, game) as screen:
        await screen.shows("4/52 home")
        for key in [*"7fu2fr", "enter", *"t7-f9", "backspace", "2", "enter", *"bf"]:
            screen.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await screen.shows("7/52 home")
        assert await line(game) == ["t7-f2", "t2-f3", "t7-f2", "r2-f3"]


async def test_an_answer_in_the_same_burst_reaches_its_question(client):
    def burst(*keys):
        for key in keys:
            screen.app.post_message(events.Key(key, key if len(key) == 1 else None))

    async with terminal(client) as screen:
        await screen.shows("Enter deals a new game.")
        burst(*"d12196", "enter")
        await screen.shows("Deal #12196 ")
        burst(*"gy")
        await screen.shows("Game resigned.")


async def test_the_stuck_warning_stays_for_as_long_as_it_is_true(client, node, monkeypatch):
    monkeypatch.setattr(play, "_IDLE_SECONDS", 0)
    warning = "No sequence of moves brings another card home."
    game = await client.new(KLEINE, 2)
    await game.move("r2-c1")
    async with (
        connect(node.url, token=client.token) as resumed,
        terminal(resumed, await resumed.watch(game.id)) as screen,
    ):
        await screen.shows(warning)
        await screen.press("1", "escape")
        await screen.shows(warning)
        await game.undo()
        await screen.shows("Took back r2-c1.")
        assert warning not in screen.text
        await screen.press("b", "x")
        await screen.shows(warning)


async def test_undo_redo_collect_rules_and_giving_up(client):
    game = await client.new(KLEINE, 12196)
    async with terminal(client, game) as screen:
        await screen.press("7", "f", "2", "f", "u", "u", "r")
        assert (game.home, game.board.top("f2")) == (5, "8S")
        await screen.press("1", "x", "r")
        await screen.shows("There is no move to redo.")
        before = game.board
        await screen.press("c")
        collected = game.board
        assert game.home > 6
        await screen.press("u")
        assert game.board == before
        await screen.press("r")
        assert game.board == collected
        await screen.press("question_mark")
        await screen.shows("Bring all 52 cards to the foundations")
        await screen.press("escape", "g", "n")
        assert not game.over
        await screen.press("g", "y")
        await screen.shows("Game resigned.")
        await screen.press("N")
        await screen.shows("0 moves")
        assert screen.app.played.id != game.id


async def test_a_hint_a_pasted_win_and_its_replay(client):
    game = await client.new(KLEINE, 1)
    async with terminal(client, game) as screen:
        await screen.press("h")
        await screen.shows("keeps the game winnable", "▸")
        hinted = (await game.history())[1].move
        await screen.shows(f"Hint: {face(game.board.top(hinted.split('-')[0]))} from")
        await screen.press(*re.search(r"Press (.) then (.), or h again", screen.text).groups(), "u", "h")
        await screen.press("h")
        assert await line(game) == [hinted, (await game.history())[-2].move]
        await screen.paste("undo\n" + ", ".join(winning_line()))
        await screen.shows("You won", "52/52 home")
        await screen.press("e")
        await screen.shows("Replay", "Step 0 of", "4/52 home")


async def test_the_stock_and_parts_of_runs(client):
    game = await client.new("napoleons-square", 12)
    for move in ("t3-t2", "t3-t8", "t3-t4", "t3-t11"):
        await game.move(move)
    async with terminal(client, game) as screen:
        await screen.press("2", "3", "u", "2", "down", "3", "u")
        await screen.click("t2", 2)
        await screen.click("t3")
        await screen.press("d", "space")
        await screen.click("stock")
        assert (await line(game))[-6:] == ["t2-t3x2", "t2-t3", "t2-t3x2", *["stock-waste"] * 3]
        await screen.press("w", "tab")
        await screen.shows("waste, from the bottom to the top")


async def test_the_lobby_leads_everywhere_and_names_stay_text(node, client):
    async with connect(node.url) as other, terminal(client) as screen:
        await other.rename(MARKUP)
        theirs = await other.new(KLEINE, 12196)
        await theirs.move(OPENING[0])
        await theirs.undo()
        await other.new_race("master")
        await screen.shows("Der kleine Napoleon", "Napoleon's Square")
        await screen.press("n", *"[i]me", "enter")
        await screen.shows("Napoleon · [i]me")
        await screen.press("d", *"[/]", "enter")
        await screen.shows("'[/]' is not a deal number")
        await screen.press("down", "d", *"#5", "enter")
        await screen.shows("Der freie Napoleon · 4/52 home", "Deal #5")
        await screen.app.played.move(screen.app.played.legal[0])
        await node.tick()

        await screen.press("escape", "left")
        await screen.shows("casual  playing")
        await screen.press("left")
        await screen.shows(MARKUP, "Master", "15:00")
        await screen.press("left")
        await screen.shows(MARKUP, "Der kleine Napoleon", "Watching")
        table = screen.app.screen.grids["watch"]
        table.move_cursor(row=table.get_row_index(theirs.id))
        await screen.press("enter")
        await screen.shows(MARKUP, "Watching live")
        await theirs.move(OPENING[0])
        await screen.shows("Moved 8♠: t7-f2.", "5/52 home")

        # The server refuses such a name, but the terminal does not rely on that.
        screen.app.screen.game.player = Player("id", "\x1b[2Jboo")
        await screen.shows("\ufffd[2Jboo")


async def test_the_daily_with_live_standings_and_the_veil(node, client):
    await plant_daily(node)
    async with connect(node.url) as rival, terminal(client, tab="daily") as screen:
        await rival.rename(MARKUP)
        theirs = await rival.daily(KLEINE)
        await node.tick()
        await screen.shows("not played", "Der freie Napoleon (deal of the day)")
        await screen.press("down", "s")
        await screen.shows(MARKUP, "1 playing")
        await screen.press("enter")
        await screen.shows("veiled")
        await screen.press("escape", "escape", "enter")
        await screen.shows("0 finished", "7·t7")
        assert "Hint" not in screen.text
        await theirs.move(OPENING[0])
        await theirs.resign()
        await screen.shows(f"1. {MARKUP} (5 home)")
        await screen.press("g", "y")
        await screen.shows("you: rank 2")


async def test_a_race_with_countdown_rivals_and_rematch(node, client):
    race = await client.new_race(KLEINE, 12196)
    async with connect(node.url) as rival, terminal(client, race) as screen:
        await screen.shows("Waiting for a rival", race.url, "chose the deal")
        await rival.rename(MARKUP)
        entered = await rival.join_race(race.id)
        await screen.shows(MARKUP, "Press s to start")
        node.clock.set(node.clock())
        await screen.press("s")
        await screen.shows("Starting in")
        await end_countdown(node, race)
        theirs = await entered.game()
        await theirs.move(OPENING[0])
        await screen.shows(f"Race: you are 2 of 2 (4 home) · 1. {MARKUP} (5 home)", "7·t7")
        await theirs.move(OPENING[1])
        await theirs.undo()
        await theirs.undo()
        await screen.shows(f"1. {MARKUP} (6 home)")
        await theirs.resign()
        await screen.press("g", "y", "s")
        await screen.shows("Finished; it was deal #12196")
        await node.service.players.void(rival.player.id, theirs.id)
        await screen.shows("voided")
        await screen.press("m")
        await screen.shows("Waiting for a rival")


async def test_a_scheduled_race_is_kept_in_order_and_joined_late(node, client, clock):
    race = await client.new_race(KLEINE, 12196, starts_at=clock() + 60_000, bots=False)
    async with connect(node.url) as other:
        await other.join_race(race.id)
        async with terminal(client, race) as screen:
            await screen.shows("Starts Tue 15 Jan", "no bots", other.player.name)
            await screen.press("down", "x", "y")
            await race.until(lambda state: state.total == 1)
    clock.advance(61)
    await node.tick()
    async with connect(node.url) as late, terminal(late, tab="races") as screen:
        await screen.shows("running Tue 15 Jan")
        await screen.press("v")
        await screen.shows("Press j to join late")
        await screen.press("j")
        await screen.shows("you are 1 of 2")


async def test_a_lost_connection_is_shown_and_mended(node):
    async with Proxy(node.port) as proxy, connect(proxy.url) as client:
        game = await client.new(KLEINE, 12196)
        async with terminal(client, game) as screen:
            proxy.refusing = True
            proxy.cut()
            await screen.shows("Reconnecting…")
            proxy.refusing = False
            await eventually(lambda: "Reconnecting" not in screen.text)
            await screen.press("7", "f")
            await screen.shows("5/52 home")


async def test_a_click_on_another_card_picks_it_up_and_never_moves_a_covered_ones_top(client):
    game = await client.new(KLEINE, 12196)
    async with terminal(client, game) as screen:
        await screen.shows("4/52 home")
        await screen.click("t1", 1)
        await screen.click("t7", 1)
        await screen.shows("8♠ from t7 can go to")
        await screen.click("t7", 3)
        await screen.click("t7", 3)
        assert game.moves == 0


async def test_keys_behind_an_unanswered_move_are_refused_and_never_played(node, monkeypatch):
    monkeypatch.setattr(inputs, "TYPE_AHEAD_SECONDS", 0)
    async with Proxy(node.port) as proxy, connect(proxy.url) as client:
        game = await client.new(KLEINE, 12196)
        async with terminal(client, game) as screen:
            await screen.shows("4/52 home")
            proxy.lose_requests = True
            screen.app.post_message(events.Paste(" ".join(OPENING)))
            await screen.shows("Sending t7-f2, then 2 more")
            await screen.pilot.press("u", "2", "f", "c")
            await screen.shows("was not played: the server")
            await screen.pilot.press("escape")
            await screen.shows("The rest of the line was not played.")
            proxy.cut()
            await screen.shows("5/52 home")
            await screen.settle()
            assert [event.kind for event in await game.history()] == ["dealt", "moved"]


async def test_a_slow_hint_shows_refuses_other_keys_and_can_be_called_off(node):
    async with Proxy(node.port) as proxy, connect(proxy.url) as client:
        game = await client.new(KLEINE, 12196)
        async with terminal(client, game) as screen:
            await screen.shows("4/52 home")
            proxy.lose_requests = True
            await screen.pilot.press("h")
            await screen.shows("Thinking…")
            await screen.pilot.press("2", "f")
            await screen.shows("was not played")
            await screen.press("escape")
            await screen.shows("The hint is called off.")
            proxy.cut()
            await game.refresh()
            await screen.press("7", "f")
            assert (await line(game), game.hinted) == (["t7-f2"], False)


async def test_standings_have_pages_that_follow_new_results(node, client):
    async def finish_an_attempt(*moves):
        player = await node.player()
        game = (await player.ok("daily", variant=KLEINE))["view"]["id"]
        await player.play(game, *moves)
        await player.command("resign", game)
        return player.player["name"]

    await plant_daily(node)
    last = await finish_an_attempt()
    for _ in range(50):
        await finish_an_attempt(OPENING[0])
    await node.tick()
    async with terminal(client, await client.standings(KLEINE)) as screen:
        await screen.shows("Page 1 of 2")
        await screen.press("right")
        await screen.shows("Page 2 of 2", f"51    {last}")
        await finish_an_attempt(*OPENING)
        await screen.shows(f"52    {last}")
        await screen.press("left")
        await screen.shows("Page 1 of 2")


async def test_a_token_that_stops_working_ends_the_app_with_the_reason(node, start_node, storage):
    async with (
        Proxy(node.port) as proxy,
        connect([proxy.url, (await start_node()).url]) as client,
        terminal(client, await client.new(KLEINE)) as screen,
    ):
        await screen.shows("4/52 home")
        storage.flush()
        proxy.refusing = True
        proxy.cut()
        assert (await eventually(lambda: screen.app.failure)).code == "unauthorized"


async def test_a_record_is_stepped_through_with_no_server():
    record = f"Variant: {KLEINE}\nDeal: 12196\nPlayer: [red]\x1b[0m\nt7-f2 t2-f3 undo"
    assert "\x1b" in read_record(record).headers["player"]
    async with terminal(None, Replay.from_record(record)) as screen:
        await screen.shows("[red]\ufffd[0m", "Step 0 of 3")
        for key, shown in [
            ("right", "Moved 8♠"),
            ("end", "Took back t2-f3"),
            ("left", "6/52"),
            ("home", "4/52"),
        ]:
            await screen.press(key)
            await screen.shows(shown)
        await screen.press("space")
        await screen.shows("Step 3 of 3")
        await screen.press("escape")
        assert screen.app.return_code == 0
