"""Games that were played without the server, and the deals to play them on."""

import asyncio

from napoleon.protocol.limits import MAX_OFFLINE_MOVES
from napoleon.rules import VARIANTS, deal
from napoleon.solver import solve
from tests.support.games import KLEINE, OPENING, plant_daily, winning_line

OFFLINE = {"variant": KLEINE, "offline": True}


async def figures(node, player):
    return (await node.get(f"/v1/players/{player.player['id']}"))["statistics"][KLEINE]


async def test_an_offline_win_is_stored_once_and_sets_no_best_time(node, clock):
    player, line = await node.player(), winning_line()
    request = OFFLINE | {"deal": "1", "moves": [line[0], "undo", *line], "key": "train"}
    view = (await player.ok("new", **request))["view"]
    assert (view["status"], view["offline"], view["practice"]) == ("won", True, False)
    assert (await player.ok("new", **request))["view"]["id"] == view["id"]
    own = await figures(node, player)
    assert (own["played"], own["won"], own["fewest_moves"], own["best_ms"]) == (1, 1, len(line) + 1, None)
    assert await player.error("new", variant=KLEINE, ghost=view["id"]) == "forbidden"

    timed = (await player.new(deal="1"))["id"]
    clock.advance(60_000)
    await player.play(timed, *line)
    await player.ok("new", **request | {"key": "tram"})
    profile = await node.get(f"/v1/players/{player.player['id']}")
    assert profile["statistics"][KLEINE]["best_ms"] >= 60_000 and profile["best_games"] == {KLEINE: timed}
    assert sorted(game["offline"] for game in profile["history"]) == [False, True, True]


async def test_a_bad_offline_game_stores_nothing(node):
    player = await node.player()
    for code, fields in [
        ("bad_request", {"moves": []}),
        ("bad_request", {"deal": "1", "winnable": True}),
        ("bad_request", {"deal": "1", "moves": ["sideways"]}),
        ("illegal_move", {"deal": "1", "moves": ["undo"]}),
        ("illegal_move", {"deal": "1", "moves": [*winning_line(), "undo"]}),
        ("limit", {"deal": "12196", "moves": [OPENING[0], "undo"] * (MAX_OFFLINE_MOVES // 2 + 1)}),
    ]:
        assert await player.error("new", **OFFLINE, **fields) == code, fields
    assert (await node.get(f"/v1/players/{player.player['id']}"))["statistics"] == {}


async def test_a_line_that_leaves_a_game_keeps_its_marks_and_never_a_contests_deal(node):
    player, other = await node.player(), await node.player()
    game = (await player.new())["id"]
    await player.command("hint", game)
    request = OFFLINE | {"origin": {"game": game, "seq": 1}, "moves": OPENING}
    own, theirs = [(await who.ok("new", **request))["view"] for who in (player, other)]
    assert (own["deal"], own["home"], own["hinted"], own["practice"]) == ("12196", 7, True, False)
    assert theirs["practice"]

    await plant_daily(node)
    attempt = (await player.ok("daily", variant=KLEINE))["view"]["id"]
    assert await player.error("new", **OFFLINE, origin={"game": attempt, "seq": 1}) == "forbidden"


async def test_deals_show_their_stock_and_a_crowd_shares_one_search(node):
    square = VARIANTS["napoleons-square"]
    assert (await node.get(f"/v1/deals/{square.id}/38"))["piles"] == deal(square, 38).to_names()
    await node.get(f"/v1/deals/{square.id}/0", status=400)
    await node.get("/v1/deals/bridge/1", status=404)

    crowd = await asyncio.gather(*(node.get(f"/v1/deals/{KLEINE}") for _ in range(8)))
    (number,) = {int(each["deal"]) for each in crowd}
    assert solve(deal(VARIANTS[KLEINE], number), 60).verdict == "winnable"
    assert (await node.get(f"/v1/deals/{KLEINE}"))["deal"] != str(number)
