"""Where puzzles come from."""

import asyncio
from functools import reduce

from napoleon.features.play.puzzles import maker
from napoleon.rules import VARIANTS, Position, play
from napoleon.solver.puzzles import PUZZLE_VARIANTS
from tests.support.contests import attempt, open_race, pass_countdown, take_seat
from tests.support.games import KLEINE, plant_daily, winning_line
from tests.support.puzzles import DEAL, plant_puzzle


async def test_a_new_server_makes_one_for_the_asking_and_one_a_day(node, start_node, clock, monkeypatch):
    player = await node.player()
    puzzle = (await player.ok("puzzle.next", variant="master"))["puzzle"]
    result = await player.ok("puzzle.answer", puzzle=puzzle["id"], moves=[])
    start = Position.from_names(VARIANTS["master"], puzzle["board"]["piles"])
    assert reduce(play, result["solution"], start).home == start.home + 1
    assert len(result["solution"]) == puzzle["moves"] and result["source"] is None

    monkeypatch.setattr(maker, "MAX_FOR_THE_ASKING", 1)
    assert await player.error("puzzle.next", variant="master") == "limit"

    today, same = await asyncio.gather(*(n.get("/v1/puzzles/daily") for n in (node, await start_node())))
    clock.advance(hours=24)
    assert today == same != await node.get("/v1/puzzles/daily")
    assert await node.get(f"/v1/puzzles/{today['puzzle']['id']}") == today


async def test_idle_time_fills_each_variant_up_to_the_number(start_node):
    node = await start_node(puzzles=1)
    making = node.service.puzzles.maker
    for _ in range(len(PUZZLE_VARIANTS) + 2):
        await making.make_one()
    assert [await making.size(variant) for variant in PUZZLE_VARIANTS] == [1] * len(PUZZLE_VARIANTS)


async def test_only_public_wins_give_puzzles_and_the_link_back_ends_with_the_listing(start_node, clock):
    node, line = await start_node(puzzles=0), winning_line(KLEINE, int(DEAL))
    making, players = node.service.puzzles.maker, node.service.players
    await plant_puzzle(node, variant=KLEINE, daily=True)

    async def made():
        await node.tick()
        for _ in range(8):
            await making.make_one()
        return await making.size(VARIANTS[KLEINE]) - 1

    async def win(player):
        game = (await player.new(deal=DEAL))["id"]
        await player.play(game, *line)
        return game

    unlisted, banned, gone, voided, racer, ada = [await node.player() for _ in range(6)]
    for player in unlisted, banned, gone:
        await win(player)
    await unlisted.ok("preferences", unlisted=True)
    await players.ban(banned.player["id"])
    await gone.ok("forget", name=gone.player["name"])
    await players.void(voided.player["id"], await win(voided))

    race = await open_race(racer, ada, deal=DEAL, private=True, seconds=60)
    await racer.ok("race.start", race=race)
    await pass_countdown(node, clock)
    await racer.play((await take_seat(racer))["id"], *line)
    clock.advance(minutes=2)

    await plant_daily(node, number=int(DEAL))
    game = await attempt(ada, line, end=False)
    assert await made() == 0
    clock.advance(hours=24)
    await plant_puzzle(node, variant=KLEINE, daily=True)
    assert await made() == 1, "the new day's own, since nobody has closed yesterday"
    await node.get(f"/v1/games/{game}/record")
    assert await made() == 2

    guest = await node.player()
    results = {}
    for _ in range(3):
        puzzle = (await guest.ok("puzzle.next"))["puzzle"]["id"]
        results[puzzle] = await guest.ok("puzzle.answer", puzzle=puzzle, moves=[])
    [(puzzle, result)] = [each for each in results.items() if each[1]["source"]]
    assert result["source"] == {"game": game, "seq": len(result["lead_in"]) + 1}
    assert tuple(result["lead_in"]) == line[: len(result["lead_in"])]
    await ada.ok("preferences", unlisted=True)
    assert (await guest.ok("puzzle.answer", puzzle=puzzle, moves=[]))["source"] is None
