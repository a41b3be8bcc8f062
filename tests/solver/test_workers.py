import asyncio
import os
import signal
import sys
import threading
import time

import psutil
import pytest

from napoleon.rules import VARIANTS, IllegalMove, deal, play
from napoleon.runtime.errors import Refusal
from napoleon.runtime.workers import Asker, Overrun, Priority, Workers
from napoleon.runtime.workers.scheduler import (
    MAX_JOBS_PER_OWNER,
    MAX_WAITING_PER_ADDRESS_AND_SLOT,
    MAX_WAITING_PER_SLOT,
)
from napoleon.solver import solve
from tests.support import jobs
from tests.support.waiting import eventually

LONG = 60


@pytest.fixture
async def pool():
    workers = Workers(1)
    yield workers
    await workers.close()


def children():
    """Less the resource trackers, which loky starts once and keeps."""
    return {p for p in psutil.Process().children() if "resource_tracker" not in str(p.as_dict(["cmdline"]))}


def gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def submit(pool, owner, function, *args, address="", priority=Priority.PLAYING, **options):
    asker = Asker(owner, address, priority)
    task = asyncio.create_task(pool.run(asker, function, *args, timeout=LONG, **options))
    for _ in range(2):
        await asyncio.sleep(0)
    return task


async def spinning(pool, marker, owner="spinner", **options):
    task = await submit(pool, owner, jobs.spin, marker, **options)
    await eventually(marker.exists)
    return task, int(marker.read_text())


async def test_a_worker_starts_on_demand_with_low_priority_and_is_reused():
    before = children()
    pool = Workers(2)
    await asyncio.sleep(0)
    assert children() <= before
    pid = await pool.run(Asker("a"), os.getpid, timeout=LONG)
    assert pid == await pool.run(Asker("b"), os.getpid, timeout=LONG) != os.getpid()
    assert psutil.Process(pid).nice() == min(19, psutil.Process().nice() + 10)
    await pool.close()
    assert gone(pid)


async def test_a_worker_solves_without_importing_the_server(pool):
    assert (
        await pool.run(Asker("a"), solve, deal(VARIANTS["master"], 1), timeout=LONG)
    ).verdict == "winnable"
    loaded = await pool.run(Asker("a"), jobs.modules, timeout=LONG)
    assert "napoleon" in loaded
    assert not loaded & {"aiohttp", "redis", "pytest"}


async def test_errors_prints_and_large_values_leave_the_worker_usable(pool):
    pid = await pool.run(Asker("a"), os.getpid, timeout=LONG)
    with pytest.raises(IllegalMove, match="own pile"):
        await pool.run(Asker("a"), play, deal(VARIANTS["master"], 1), "t1-t1", timeout=LONG)
    with pytest.raises(TypeError, match="pickle"):
        await pool.run(Asker("a"), threading.Lock, timeout=LONG)
    assert await pool.run(Asker("a"), os.write, 1, b"noise", timeout=LONG) == 5
    assert await pool.run(Asker("a"), bytes.upper, b"x" * 2**21, timeout=LONG) == b"X" * 2**21
    assert await pool.run(Asker("a"), os.getpid, timeout=LONG) == pid


async def test_owners_take_turns_and_background_jobs_go_last(pool, tmp_path):
    await submit(pool, "a", jobs.wait_for, tmp_path / "gate")
    tasks = {"daily": await submit(pool, "daily", time.monotonic_ns, priority=Priority.BACKGROUND)}
    for name in ("a1", "a2", "a3", "b1", "b2", "c1"):
        tasks[name] = await submit(pool, name[0], time.monotonic_ns)
    assert pool.queued == 7
    (tmp_path / "gate").touch()
    times = {name: await task for name, task in tasks.items()}
    assert sorted(times, key=times.get) == ["b1", "c1", "a1", "b2", "a2", "a3", "daily"]
    assert pool.queued == 0


async def test_a_stream_of_newcomers_does_not_starve_an_owner(pool):
    served = []

    async def ask(owner):
        await pool.run(Asker(owner), os.getpid, timeout=LONG)
        served.append(owner)

    async def newcomers(name):
        for number in range(10):
            await ask(f"{name}{number}")

    await asyncio.gather(ask("old"), ask("old"), newcomers("x"), newcomers("y"))
    assert served[:8].count("old") == 2


async def test_one_owner_cannot_take_every_worker(tmp_path):
    pool = Workers(2)
    first, _ = await spinning(pool, tmp_path / "pid", "greedy")
    second = await submit(pool, "greedy", jobs.spin, tmp_path / "other")
    assert await pool.run(Asker("modest"), abs, -1, timeout=LONG) == 1
    await pool.close()
    await asyncio.gather(first, second, return_exceptions=True)


async def test_addresses_take_turns_however_many_players_each_has(pool, tmp_path):
    await submit(pool, "first", jobs.wait_for, tmp_path / "gate", address="crowd")
    crowd = [
        await submit(pool, f"player {n}", time.monotonic_ns, address="crowd")
        for n in range(MAX_WAITING_PER_ADDRESS_AND_SLOT)
    ]
    with pytest.raises(Refusal, match="busy"):
        await pool.run(Asker("one more", "crowd"), abs, 0, timeout=LONG)
    other = await submit(pool, "other", time.monotonic_ns, address="home")
    (tmp_path / "gate").touch()
    assert await other < min(await asyncio.gather(*crowd))


async def test_onlookers_leave_a_worker_free_and_an_address_cannot_keep_them_all(tmp_path):
    pool = Workers(2)
    first, _ = await spinning(pool, tmp_path / "1", "a", address="crowd", priority=Priority.ONLOOKING)
    second = await submit(pool, "b", abs, 0, address="far", priority=Priority.ONLOOKING)
    assert pool.queued == 1
    first.cancel()
    await second

    spinners = [await spinning(pool, tmp_path / owner, owner, address="crowd") for owner in "cd"]
    assert await pool.run(Asker("e", "home"), abs, -1, timeout=LONG) == 1
    assert not gone(spinners[0][1])
    await pool.close()
    await asyncio.gather(*(task for task, _ in spinners), return_exceptions=True)


async def test_a_player_preempts_an_onlooker_whose_job_is_then_begun_again(pool, tmp_path):
    onlooker = await submit(pool, "a", jobs.wait_for, tmp_path / "gate", priority=Priority.ONLOOKING)
    assert await pool.run(Asker("b"), abs, -1, timeout=LONG) == 1
    (tmp_path / "gate").touch()
    assert await onlooker == await pool.run(Asker("b"), os.getpid, timeout=LONG)


async def test_a_shared_job_runs_once_and_for_as_long_as_anyone_waits(pool, tmp_path):
    await submit(pool, "gate", jobs.wait_for, tmp_path / "gate")
    shared = [await submit(pool, owner, time.monotonic_ns, share=True) for owner in "abc"]
    apart = await submit(pool, "d", time.monotonic_ns)
    assert pool.queued == 2
    shared[0].cancel()
    (tmp_path / "gate").touch()
    assert await shared[1] == await shared[2] != await apart


async def test_a_full_share_or_queue_is_refused_until_a_job_is_cancelled(pool, tmp_path):
    async def assert_refused(owner):
        with pytest.raises(Refusal) as refusal:
            await pool.run(Asker(owner), abs, 0, timeout=LONG)
        assert refusal.value.code == "rate_limited"
        assert refusal.value.details["retry_after"] > 0

    tasks = [await submit(pool, "a", jobs.wait_for, tmp_path / "gate") for _ in range(MAX_JOBS_PER_OWNER)]
    await assert_refused("a")
    while pool.queued < MAX_WAITING_PER_SLOT:
        tasks.append(await submit(pool, f"owner {len(tasks)}", os.getpid))
    await assert_refused("late")
    cancelled = tasks.pop()
    cancelled.cancel()
    await asyncio.wait([cancelled])
    tasks.append(await submit(pool, "late", os.getpid))
    (tmp_path / "gate").touch()
    assert len(set(await asyncio.gather(*tasks))) == 1


async def test_the_timeout_counts_waiting_and_frees_the_worker(pool, tmp_path):
    task, pid = await spinning(pool, tmp_path / "pid")
    with pytest.raises(Refusal, match="busy") as refused:
        await pool.run(Asker("waiter"), abs, 0, timeout=0.01)
    assert not isinstance(refused.value, Overrun)
    assert pool.queued == 0
    task.cancel()
    await eventually(lambda: gone(pid))

    pid = await pool.run(Asker("a"), os.getpid, timeout=LONG)
    with pytest.raises(Overrun):
        await pool.run(Asker("a"), jobs.spin, tmp_path / "again", timeout=0.05)
    assert await pool.run(Asker("a"), os.getpid, timeout=LONG) != pid
    await eventually(lambda: gone(pid))


async def test_giving_up_while_a_worker_starts_leaves_no_process():
    before = children()
    pool = Workers(1)
    for _ in range(3):
        with pytest.raises(Refusal, match="busy"):
            await pool.run(Asker("a"), time.sleep, LONG, timeout=0)
    await pool.close()
    assert children() <= before


async def test_a_dead_worker_is_replaced_and_its_job_tried_once_more(pool, tmp_path):
    os.kill(await pool.run(Asker("a"), os.getpid, timeout=LONG), signal.SIGKILL)
    assert await pool.run(Asker("a"), abs, -1, timeout=LONG) == 1
    assert await pool.run(Asker("a"), jobs.die_once, tmp_path / "died", timeout=LONG) == "survived"
    with pytest.raises(Refusal) as refusal:
        await pool.run(Asker("a"), jobs.die, timeout=LONG)
    assert refusal.value.code == "unavailable"
    assert await pool.run(Asker("a"), abs, -2, timeout=LONG) == 2


async def test_ctrl_c_is_left_to_the_parent(pool):
    pid = await pool.run(Asker("a"), os.getpid, timeout=LONG)
    os.kill(pid, signal.SIGINT)
    assert await pool.run(Asker("a"), os.getpid, timeout=LONG) == pid


@pytest.mark.parametrize("loop", ["asyncio", "uvloop"])
def test_closing_ends_a_search_and_refuses_all_who_wait(loop, tmp_path):
    async def scenario():
        pool = Workers(1)
        running, pid = await spinning(pool, tmp_path / "pid")
        waiting = await submit(pool, "b", abs, 0)
        await pool.close()
        assert gone(pid)
        late = pool.run(Asker("c"), abs, 0, timeout=LONG)
        outcomes = await asyncio.gather(running, waiting, late, return_exceptions=True)
        assert [outcome.code for outcome in outcomes] == ["unavailable"] * 3

    with asyncio.Runner(loop_factory=pytest.importorskip(loop).new_event_loop) as runner:
        runner.run(scenario())


@pytest.mark.parametrize("loop", ["asyncio", "uvloop"])
async def test_workers_end_with_a_killed_parent_and_never_run_its_main(loop, tmp_path):
    pytest.importorskip(loop)
    markers = [tmp_path / "first", tmp_path / "second"]
    script = tmp_path / "parent.py"
    script.write_text(f"""
import asyncio, sys, {loop}
sys.path[:] = {sys.path!r}
from napoleon.runtime.workers import Asker, Workers
from tests.support import jobs
with open({str(tmp_path / "runs")!r}, "a") as runs:
    runs.write("run")
async def main():
    pool = Workers(2)
    await asyncio.gather(*(pool.run(Asker(path), jobs.spin, path, timeout={LONG}) for path in sys.argv[1:]))
{loop}.run(main())
""")
    parent = await asyncio.create_subprocess_exec(sys.executable, script, *markers)
    try:
        await eventually(lambda: all(marker.exists() for marker in markers))
    finally:
        parent.kill()
        await parent.wait()
    pids = [int(marker.read_text()) for marker in markers]
    await eventually(lambda: all(map(gone, pids)))
    assert (tmp_path / "runs").read_text() == "run"
