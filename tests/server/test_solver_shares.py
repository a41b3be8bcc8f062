"""One visitor's searches must not cost another theirs."""

import asyncio

import pytest

from napoleon import solver
from napoleon.features.play.coach import advice
from napoleon.rules import VARIANTS, deal, play
from napoleon.runtime.workers import Asker, solver_busy
from tests.support import jobs
from tests.support.games import KLEINE, winning_line
from tests.support.waiting import eventually


@pytest.fixture
async def node(start_node):
    return await start_node(solver_processes=1)


@pytest.fixture
async def occupied(node, tmp_path):
    """The node's only solver process is taken until this file exists."""
    gate = tmp_path / "gate"
    task = asyncio.create_task(node.service.workers.run(Asker("other"), jobs.wait_for, gate, timeout=60))
    yield gate
    gate.touch()
    await task


async def resigned(node, *moves):
    player = await node.player()
    game = (await player.new(deal="1"))["id"]
    await player.play(game, *moves)
    await player.command("resign", game)
    return f"/v1/games/{game}/analysis"


async def test_viewers_share_one_analysis_which_gives_a_winning_line(node, occupied):
    workers, path = node.service.workers, await resigned(node, *winning_line()[:3])
    viewers = [asyncio.create_task(node.get(path)) for _ in range(8)]
    await eventually(lambda: any(run.askers == 8 for run in workers._runs.values()))
    assert workers.queued == 1
    occupied.touch()
    first, *others = await asyncio.gather(*viewers)
    assert others == [first] * 7
    position = deal(VARIANTS[KLEINE], 1)
    for move in (*winning_line()[:3], *first["line"]):
        position = play(position, move)
    assert position.won


async def test_an_analysis_is_dropped_when_its_asker_leaves(node, occupied):
    viewer = asyncio.create_task(node.get(await resigned(node)))
    await eventually(lambda: node.service.workers.queued == 1)
    viewer.cancel()
    await eventually(lambda: node.service.workers.queued == 0, seconds=10)


async def test_a_hint_that_was_never_searched_is_not_stored(node, occupied, monkeypatch):
    monkeypatch.setattr(advice, "_ANSWER_SECONDS", 0.05)
    player = await node.player()
    game = (await player.new(deal="1"))["id"]
    assert await player.error("hint", game=game, seq=1) == "rate_limited"
    view = await node.get(f"/v1/games/{game}")
    assert (view["seq"], view["hinted"]) == (1, False)


async def test_a_busy_solver_gives_what_it_has_and_another_node_goes_on_from_there(node, start_node):
    path, other = await resigned(node, *winning_line()[:3]), await start_node()
    partial = solver.Review("winnable", "unknown", 0, None, None, tuple(winning_line()), ((3, 0.15),))
    resumed_from, run = [], other.service.workers.run

    async def one_round_only(asker, function, start, moves, seconds, earlier, **options):
        if earlier:
            raise solver_busy()
        return partial

    async def recorded(*arguments, **options):
        resumed_from.append(arguments[-1])
        return await run(*arguments, **options)

    node.service.workers.run, other.service.workers.run = one_round_only, recorded
    assert (await node.get(path))["last_winnable_seq"] == 1
    assert (await other.get(path))["last_winnable_seq"] == 4
    assert (await node.get(path))["last_winnable_seq"] == 4
    assert resumed_from == [partial]
