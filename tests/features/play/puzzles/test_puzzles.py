"""Giving puzzles, judging answers, and the ratings."""

import asyncio
from functools import reduce

from napoleon.admin.rebuild import Rebuild, unseen
from napoleon.rules import VARIANTS, deal, play
from tests.support.games import KLEINE
from tests.support.puzzles import DEAL, LEAD_IN, SOLUTION, TRAP, plant_puzzle

BOARD = reduce(play, LEAD_IN, deal(VARIANTS[KLEINE], int(DEAL)))


async def next_id(player, **fields):
    return (await player.ok("puzzle.next", **fields))["puzzle"]["id"]


async def answer(player, puzzle, moves=(), **fields):
    return await player.ok("puzzle.answer", puzzle=puzzle, moves=list(moves), **fields)


async def rating_of(node, puzzle):
    return (await node.get(f"/v1/puzzles/{puzzle}"))["puzzle"]["rating"]


async def profile_rating(node, player):
    return (await node.get(f"/v1/players/{player.player['id']}"))["puzzle_rating"]


async def test_a_puzzle_gives_nothing_away_and_only_its_first_answer_is_rated(node, start_node):
    puzzle, player = await plant_puzzle(node), await node.player()
    given = (await player.ok("puzzle.next"))["puzzle"]
    board = {"piles": BOARD.to_names(), "locked": list(BOARD.locked), "direction": BOARD.direction}
    assert given == {"id": puzzle, "variant": KLEINE, "board": board, "moves": 4, "rating": 1200}
    assert await node.get(f"/v1/puzzles/{puzzle}") == {"puzzle": given}

    assert await player.error("puzzle.answer", puzzle=puzzle, moves=["t1-t1"]) == "illegal_move"
    assert await player.error("puzzle.answer", puzzle=puzzle, moves=["?"]) == "bad_request"
    assert await player.error("puzzle.answer", puzzle="a" * 16, moves=[]) == "not_found"
    assert await player.error("puzzle.next", variant="bonaparte") == "bad_request"
    assert await (await node.connect()).error("puzzle.next") == "unauthorized"
    assert await next_id(player) == puzzle and await profile_rating(node, player) is None

    first = await answer(player, puzzle, SOLUTION, key="once")
    assert first["solved"] and (first["solution"], first["trap"]) == (list(SOLUTION), list(TRAP))
    assert first["rating"] == {"value": 1200 + first["change"], "provisional": True, "games": 1}
    assert first["change"] > 0 and await rating_of(node, puzzle) == 1200 - first["change"]

    elsewhere = await (await start_node()).player(token=player.token)
    assert await answer(elsewhere, puzzle, SOLUTION, key="once") == first | {"id": 2}
    for moves, trapped in (TRAP, True), (SOLUTION[:3], False), ((), False):
        again = await answer(elsewhere, puzzle, moves)
        assert (again["solved"], again["trapped"], again["change"]) == (False, trapped, None)
    assert await profile_rating(node, player) == first["rating"]

    practice = await player.new(deal=first["deal"], moves=first["lead_in"])
    assert practice["practice"] and practice["piles"] == board["piles"]
    exported = (await node.get("/v1/me/export", player))["player.json"]["puzzles"]
    assert [(each["puzzle"], each["change"]) for each in exported] == [(puzzle, first["change"])]


async def test_the_next_suits_the_player_and_is_never_a_repeat(node):
    ratings = {await plant_puzzle(node, rating): rating for rating in range(200, 2300, 50)}
    strong, weak = await node.player(), await node.player()
    had = {strong: [], weak: []}
    for player, moves, count in (strong, SOLUTION, 5), (weak, TRAP, len(ratings)):
        for _ in range(count):
            had[player].append(puzzle := await next_id(player))
            await answer(player, puzzle, moves)
    assert abs(ratings[had[strong][0]] - 1200) < 50
    assert ratings[had[weak][4]] < 1000 < 1400 < ratings[had[strong][4]]
    assert sorted(had[weak]) == sorted(ratings)

    before = await profile_rating(node, weak), await next_id(strong)
    await Rebuild(node.service, ["puzzles", "tries"], unseen).run()
    assert (await profile_rating(node, weak), await next_id(strong)) == before


async def test_answers_sent_together_gain_no_more_than_one_after_another(node):
    puzzles = [await plant_puzzle(node, 1200 + each) for each in range(12)]
    patient, hasty = await node.player(), await node.player()
    for puzzle in puzzles:
        await answer(patient, puzzle, SOLUTION)
    sockets = [await node.player(token=hasty.token) for _ in puzzles]
    await asyncio.gather(*(answer(*pair, SOLUTION) for pair in zip(sockets, puzzles, strict=True)))
    assert (
        1200 < (await profile_rating(node, hasty))["value"] <= (await profile_rating(node, patient))["value"]
    )


async def test_guests_sent_to_a_puzzle_bots_and_the_excluded_do_not_move_its_rating(node):
    puzzle = await plant_puzzle(node)
    sent, bot, excluded = await node.player(), await node.player(bot=True), await node.player()
    await node.service.players.exclude(excluded.player["id"])
    assert await next_id(bot) == await next_id(excluded) == puzzle
    for player in sent, bot, excluded:
        assert (await answer(player, puzzle))["change"] < 0
    assert await rating_of(node, puzzle) == 1200


async def test_a_solution_is_kept_only_for_an_unseen_puzzle_which_is_then_never_rated(node):
    player = await node.player()
    seen, daily = await plant_puzzle(node), await plant_puzzle(node, 1201, daily=True)
    for rating in range(1400, 1407):
        await plant_puzzle(node, rating)
    await answer(await node.player(), daily)
    pending = await next_id(player)

    async def kept():
        return {each["puzzle"]["id"] for each in (await player.ok("puzzle.keep"))["puzzles"]}

    first = await kept()
    assert len(first) == 5 and first == await kept() and not first & {pending, daily}
    result = await answer(player, answered := min(first - {seen}), SOLUTION)
    assert result["solved"] and result["change"] is None and await profile_rating(node, player) is None
    second = await kept()
    assert len(second) == 5 and first - second == {answered} and await next_id(player) == pending
