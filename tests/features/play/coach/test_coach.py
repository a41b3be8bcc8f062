"""Rewinding, practice games, reviews and records, over the wire."""

from datetime import date
from functools import reduce

from napoleon.rules import VARIANTS, deal, legal_moves, play
from napoleon.rules.records import MAX_RECORD_BYTES, read_record
from tests.support.games import KLEINE, OPENING, fold_board, plant_daily, winning_line

BLUNDER = ("t7-f2", "t2-c1")
"""In deal 12196, the second of these loses."""


def wins(moves, number=12196):
    return reduce(play, moves, deal(VARIANTS[KLEINE], number)).won


async def history(wire, game):
    return (await wire.ok("watch", game=game, after=0))["events"]


async def test_rewind_goes_back_to_the_last_winnable_position_exactly_once(node):
    player = await node.player()
    game = (await player.new())["id"]
    await player.play(game, *BLUNDER)
    assert await (await node.player()).error("rewind", game=game, seq=3) == "forbidden"
    reply = await player.command("rewind", game, key="r")
    assert [event["kind"] for event in reply["events"]] == ["undone", "hinted"]
    assert (reply["verdict"], reply["undone"], reply["relies_on_stock"]) == ("winnable", 1, False)
    assert reply["move"] == reply["line"][0] and reply["reason"].endswith(".")
    assert await player.ok("rewind", game=game, seq=3, key="r") | {"id": 0} == reply | {"id": 0}
    assert await player.error("rewind", game=game, seq=3) == "stale"
    assert (await player.command("rewind", game))["undone"] == 0
    assert (await player.play(game, *reply["line"]))["status"] == "won"

    shared, guest = (await player.new())["id"], await node.player()
    await player.play(shared, *BLUNDER)
    await guest.ok("table.join", game=shared, code=(await player.ok("table.open", game=shared))["code"])
    reply = await guest.command("rewind", shared)
    assert reply["undone"] == 1 and {event["by"] for event in reply["events"]} == {guest.player["id"]}

    hopeless = (await player.new(deal="5"))["id"]
    reply = await player.command("rewind", hopeless)
    assert (reply["verdict"], reply["undone"], reply["line"]) == ("lost", 0, None)

    square = (await player.new("napoleons-square", "1"))["id"]
    hint = await player.command("hint", square)
    assert hint["relies_on_stock"] and "hidden stock" in hint["reason"]


async def test_a_review_leads_to_a_practice_game_that_counts_for_nothing(node):
    player = await node.player()
    game = (await player.new())["id"]
    await player.play(game, OPENING[0], OPENING[1], "undo", BLUNDER[1])
    await player.command("resign", game)
    review, events = await node.get(f"/v1/games/{game}/analysis"), await history(player, game)
    assert (review["last_winnable_seq"], review["losing_seq"], review["taken_back"]) == (2, 5, 1)
    assert fold_board(events[:2] + review["line_events"])["home"] == 52

    origin, line = {"game": game, "seq": 2}, review["line"]
    view = await player.new(deal=None, origin=origin, moves=line[:3])
    assert (view["origin"], view["practice"], view["mode"]) == (origin, True, "casual")
    assert view["piles"] == fold_board(events[:2] + review["line_events"][:3])["piles"]
    last = (await player.play(view["id"], *line[3:]))["events"][-1]
    record = read_record(await node.get(f"/v1/games/{view['id']}/record"))
    assert (record.game.status, record.game.moves, record.headers["practice"]) == (
        "won",
        last["moves"],
        "yes",
    )
    profile = await node.get(f"/v1/players/{player.player['id']}")
    assert {game["id"]: game["practice"] for game in profile["history"]} == {view["id"]: True, game: False}
    assert (profile["statistics"][KLEINE]["played"], profile["statistics"][KLEINE]["won"]) == (1, 0)

    ghost = await player.new(deal=None, ghost=game)
    assert (ghost["ghost"], ghost["deal"], ghost["seq"]) == (game, "12196", 1)
    for code, fields in [
        ("bad_request", {"origin": origin, "variant": "master"}),
        ("bad_request", {"origin": origin, "deal": "1"}),
        ("bad_request", {"origin": origin, "moves": line}),
        ("bad_request", {"origin": origin, "ghost": game}),
        ("bad_request", {"origin": {"game": game, "seq": 0}}),
        ("bad_request", {"origin": {"game": game, "seq": 7}}),
        ("bad_request", {"moves": ["t7-f2"]}),
        ("bad_request", {"deal": "1", "moves": ["up"]}),
        ("illegal_move", {"origin": origin, "moves": ["t7-f2"]}),
        ("limit", {"origin": origin, "moves": ["t7-f2"] * 1500}),
        ("not_found", {"origin": {"game": "none", "seq": 1}}),
        ("forbidden", {"ghost": ghost["id"]}),
    ]:
        assert await player.error("new", **{"variant": KLEINE, **fields}) == code, fields


async def test_a_contest_has_a_par_but_no_coach_until_it_closes(node, clock):
    line, day = winning_line(), f"/v1/daily/{KLEINE}/{date(2030, 1, 15)}"
    await plant_daily(node, number=1, line=line)
    today = {daily["variant"]: daily["par"] for daily in (await node.get("/v1/daily"))["dailies"]}
    assert today[KLEINE] == (await node.get(day))["par"] == len(line)
    player = await node.player()
    game = (await player.ok("daily", variant=KLEINE))["view"]["id"]
    assert await player.error("rewind", game=game, seq=1) == "forbidden"
    await player.play(game, line[0], "undo", *line)
    derived = [{"origin": {"game": game, "seq": 2}}, {"ghost": game}]
    for fields in derived:
        assert await player.error("new", variant=KLEINE, **fields) == "forbidden"
    for path in (f"{day}/replay", f"/v1/games/{game}/analysis"):
        await node.get(path, player, status=403)

    clock.advance(hours=14)
    for fields in derived:
        assert (await player.new(deal=None, **fields))["deal"] == "1"
    replay = await node.get(f"{day}/replay")
    assert fold_board(replay["events"])["home"] == 52 and replay["events"][-1]["outcome"] == "won"
    review = await node.get(f"/v1/games/{game}/analysis")
    assert (review["moves"], review["taken_back"], review["par"]) == (len(line) + 1, 1, len(line))
    await node.get(f"/v1/daily/{KLEINE}/2030-01-01/replay", status=404)


async def test_a_record_is_opened_and_reviewed_and_a_bad_one_names_its_line(node):
    head = f"Variant: {KLEINE}\nDeal: 12196\nPlayer: Zoë\nHinted: yes\n"
    lost = (head + " ".join(BLUNDER)).encode("utf-16")
    replay = await node.post("/v1/records", lost)
    assert (replay["player"], [event.get("move") for event in replay["events"]]) == ("Zoë", [None, *BLUNDER])
    review = await node.post("/v1/records/analysis", lost)
    assert (review["losing_seq"], review["losing_move"]) == (3, BLUNDER[1])
    assert wins([BLUNDER[0], *review["line"]])

    # A card moved and moved back is a stretch that could have been left out.
    moves = [BLUNDER[0], *review["line"]]
    at, there, back = _round_trip(moves)
    won = await node.post("/v1/records/analysis", head + " ".join([*moves[:at], there, back, *moves[at:]]))
    assert won["moves"] == len(moves) + 2 and won["par"] <= len(moves)
    moves[at:at] = there, back
    for detour in reversed(won["detours"]):
        moves[detour["first_seq"] - 2 : detour["last_seq"] - 1] = detour["instead"]
    assert wins(moves) and len(moves) <= won["moves"] - 2

    for body, words in [
        (head + "t7-f2\nt7-f2", "line 6: move 2"),
        (b"", "empty"),
        (b"%PDF-1.7", "PDF"),
        (b" " * (MAX_RECORD_BYTES + 1), "too large"),
        (head + "t7-f2 undo\n" * 5001, "too long"),
    ]:
        assert words in (await node.post("/v1/records", body, status=400))["message"]


def _round_trip(moves):
    position = deal(VARIANTS[KLEINE], 12196)
    for at, move in enumerate(moves):
        for there in legal_moves(position):
            if (back := "-".join(reversed(there.split("-")))) in legal_moves(play(position, there)):
                return at, there, back
        position = play(position, move)
    raise AssertionError("no card can go and come back")
