"""How changes reach projections and policies."""

import asyncio
from dataclasses import replace

import pytest

from tests.support.kernel import STOCK, Kernel
from tests.support.streams import lose_own_notes
from tests.support.waiting import eventually


async def change(node, *amounts, id_="a"):
    for amount in amounts:
        await node.stocks.execute(id_, amount)
    await node.delivery.drained()


async def test_each_hears_only_the_changes_that_it_cares_about(here):
    every, sold_out = here.projection("every"), here.projection("sold out", cares=lambda _, after: not after)
    await change(here, 2, -1, -1)
    assert (every.views, sold_out.views) == ([2, 1, 0], [0])
    assert await here.delivery.sweep() == 0
    with pytest.raises(ValueError, match="called every"):
        here.projection("every")


async def test_a_policy_follows_the_projections_and_may_issue_commands(here):
    seen = []

    async def reorder(stock):
        seen.extend(projection.views)
        await here.stocks.execute("a", 10)

    here.policy("reorder", reorder, cares=lambda _, after: not after)
    projection = here.projection("slow", lambda: asyncio.sleep(0.01))
    await change(here, 1, -1)
    assert (seen, projection.views) == ([1, 0], [1, 0, 10])


async def test_one_that_fails_stops_no_other_and_is_tried_again(here, there, caplog):
    async def fail():
        raise RuntimeError("a fault")

    failing, sound, mended = here.projection("bad", fail), here.projection("good"), there.projection("bad")
    await change(here, 1)
    assert (failing.errors, sound.errors, sound.views) == (1, 0, [1])
    assert "in bad, for stock:a" in caplog.text
    assert (await here.delivery.sweep(), failing.errors) == (0, 1), "it does not spin on the fault"
    assert (await there.delivery.sweep(), mended.views) == (1, [1])


async def test_one_that_hangs_holds_up_no_other_and_no_reader_for_long(here, monkeypatch):
    for module in ("consumer", "delivery"):
        monkeypatch.setattr(f"napoleon.eventlog.{module}.WAIT_SECONDS", 0.01)
    hanging, sound, acted = here.projection("hangs", asyncio.Event().wait), here.projection("good"), []
    here.policy("acts", lambda stock: asyncio.sleep(0, acted.append(stock)))
    await here.stocks.execute("a", 1)
    await hanging.caught_up()
    await eventually(lambda: acted)
    assert (hanging.views, sound.views) == ([], [1])


async def test_a_reader_waits_for_its_own_projection_alone(here, monkeypatch):
    monkeypatch.setattr("napoleon.eventlog.consumer.WAIT_SECONDS", 600)
    go = asyncio.Event()
    slow, quick = here.projection("slow", go.wait), here.projection("quick")
    await here.stocks.execute("a", 1)
    reading = asyncio.ensure_future(slow.caught_up())
    await quick.caught_up()
    assert quick.views == [1] and not reading.done()
    go.set()
    await reading
    assert slow.views == [1]


async def test_a_projection_that_reads_its_own_views_does_not_wait_for_itself(here, monkeypatch):
    monkeypatch.setattr("napoleon.eventlog.consumer.WAIT_SECONDS", 600)
    projection = here.projection("reads", lambda: projection.caught_up())
    await asyncio.gather(here.stocks.execute("a", 1), here.stocks.execute("b", 1))
    await eventually(lambda: projection.views == [1, 1])


async def test_what_a_crash_left_waits_for_a_node_that_can_read_it(here, there, log, tasks):
    def refuse(*_):
        raise ValueError("an event of a newer release")

    older = Kernel(log, tasks, replace(STOCK, evolve=refuse))
    crashed, unread, swept = (node.projection("stocks") for node in (here, older, there))
    lose_own_notes(here)
    await change(here, 1, 2)
    assert [await node.delivery.sweep() for node in (older, there, there)] == [0, 2, 0]
    assert (crashed.views, unread.views, swept.views) == ([], [], [3])


@pytest.mark.parametrize("later", [(), (2,)], ids=["unchanged", "changed meanwhile"])
async def test_a_sweep_goes_on_past_a_stream_whose_consumer_hangs(here, there, monkeypatch, later):
    async def act(stock):
        begun.append(stock)
        if stock == 1:
            await go.wait()

    monkeypatch.setattr("napoleon.eventlog.delivery._SWEEP_PATIENCE_SECONDS", 0.01)
    go, begun = asyncio.Event(), []
    here.projection("crashed")
    hanging = there.policy("hangs", act)
    lose_own_notes(here)
    await change(here, 1)
    async with asyncio.timeout(20):
        assert await there.delivery.sweep() == 0
    monkeypatch.undo()
    await change(here, 5, id_="b")
    await change(here, *later)
    assert (await there.delivery.sweep(), begun) == (1, [1, 5]), "it does not pile up the work"
    go.set()
    await eventually(lambda: not hanging.pending)
    assert await there.delivery.sweep() == 1 + len(later)
    assert begun == [1, 5, *(1 + amount for amount in later)], "slow work is repeated only for news"
