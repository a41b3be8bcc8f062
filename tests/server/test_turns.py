"""Large reads: in slices, shared, and charged by their rows."""

import asyncio

from napoleon.runtime.turns import SLICE, Turns
from napoleon.server import limits, readers
from tests.support.games import KLEINE


async def test_long_lists_take_turns_a_slice_at_a_time(monkeypatch):
    monkeypatch.setattr("napoleon.runtime.turns._PATIENCE_SECONDS", 60)
    turns, begun, under_way = Turns(), [], set()

    async def read(row):
        begun.append(row)
        under_way.add(row)
        assert len(under_way) <= SLICE
        await asyncio.sleep(0)
        under_way.remove(row)
        return row

    lists = [[(name, n) for n in range(3 * SLICE)] for name in "ab"]
    assert await asyncio.gather(*(turns.map(read, rows) for rows in lists)) == lists
    assert "".join(name for name, _ in begun[::SLICE]) == "ababab"


async def test_a_stalled_slice_does_not_stop_other_reads():
    turns, gate = Turns(), asyncio.Event()
    stalled = asyncio.create_task(turns.map(lambda _: gate.wait(), range(2 * SLICE)))
    await asyncio.sleep(0)
    assert len(await turns.map(lambda _: asyncio.sleep(0), range(2 * SLICE))) == 2 * SLICE
    gate.set()
    assert all(await stalled)


async def test_askers_share_a_read_that_began_after_they_asked_but_not_its_failure():
    turns, reads = Turns(), []

    async def read():
        reads.append(number := len(reads) + 1)
        await asyncio.sleep(0)
        if number == 2:
            raise ValueError
        return number

    first, failed, *rest = await asyncio.gather(
        *(turns.shared("key", read) for _ in range(20)), return_exceptions=True
    )
    assert (first, type(failed), rest) == (1, ValueError, [3] * 18)


async def test_a_large_read_is_shared_and_charged_and_leaves_a_neighbour_their_own(start_node, monkeypatch):
    size = SLICE + 5
    monkeypatch.setattr(readers, "FREE_ROWS", SLICE)
    monkeypatch.setitem(limits.PER_ADDRESS, "rows", (0.001, 10 * size))
    node = await start_node(rate_limits=True)
    host, *rivals = [await node.player() for _ in range(size)]
    race = (await host.ok("race.new", variant=KLEINE, deal="1", capacity=size))["race"]["id"]
    for rival in rivals:
        await rival.ok("race.join", race=race)
    path, bucket = f"/v1/races/{race}", node.service.limits.bucket("127.0.0.1", "rows")
    assert bucket.full

    for _ in range(10):
        assert (await node.get(path))["total"] == size
    assert (await node.get(path, status=429))["retry_after"] > 0
    await node.get("/v1/games")
    assert (await node.get(path, host))["total"] == size

    state = await node.service.races.get(race)
    shown = await asyncio.gather(*(node.service.races.show(state) for _ in range(20)))
    assert len(set(map(id, shown))) == 2
