"""Deciding, appending and retrying, and the copies of a stream that nodes keep."""

import asyncio
import re
import textwrap

import pytest
from msgspec.msgpack import encode

from napoleon.eventlog import stream as callbacks
from napoleon.eventlog.errors import UnreadableStream
from napoleon.eventlog.log import Entry
from napoleon.eventlog.memory import MemoryStream
from napoleon.runtime.errors import Refusal
from tests.support.kernel import STOCK, Changed
from tests.support.waiting import eventually


def by_callbacks(node, log):
    async def execute(amount):
        return [event for _, event, _ in (await node.stocks.execute("a", amount)).steps]

    return execute


def by_the_docstrings_coroutine(node, log):
    async def append(replica, events):
        stored = asyncio.Future()
        log.open("stock:a").append(replica.revision, 1, list(map(encode, events)), "", False, stored)
        if await stored:
            await replica.refresh()
        return stored.result()

    names = {"Refusal": Refusal, "lock": asyncio.Lock(), "append": append}
    names["decide"] = lambda state, command: STOCK.decide(state, command, 1)
    exec(textwrap.dedent(re.search(r"^ +async def .*?\n\n", callbacks.__doc__, re.M | re.S)[0]), names)
    replica = node.stocks.stream("a")
    return lambda amount: names["execute"](replica, amount)


@pytest.fixture(params=[by_callbacks, by_the_docstrings_coroutine])
def writers(request, here, there, log):
    return request.param(here, log), request.param(there, log)


def amounts(log):
    return [STOCK.decode(entry.event).amount for entry in log.entries["stock:a"]]


async def test_a_stale_cache_never_gives_a_wrong_answer(writers, log):
    here, there = writers
    assert await here(1) == [Changed(1)]
    await there(4)
    assert await here(-5) == [Changed(-5)], "its cache alone would refuse"
    with pytest.raises(Refusal, match="out of stock"):
        await there(-5)  # Its cache alone would agree.
    assert await there(0) == []
    assert amounts(log) == [1, 4, -5]


async def test_two_nodes_at_once_take_only_what_there_is(writers, log):
    await writers[0](7)
    answers = await asyncio.gather(*(take(-1) for take in writers * 10), return_exceptions=True)
    assert answers.count([Changed(-1)]) == 7 and sum(isinstance(a, Refusal) for a in answers) == 13
    assert amounts(log) == [7, *[-1] * 7]


async def test_one_nodes_commands_run_in_order(writers, log):
    await asyncio.gather(*map(writers[0], (3, -3, 2, -1)))
    assert amounts(log) == [3, -3, 2, -1]


async def test_an_append_whose_answer_is_lost_fails_and_is_not_made_again(writers, log, monkeypatch):
    append = MemoryStream.append

    def lose_answer(*arguments):
        append(*arguments[:-1], asyncio.Future())
        arguments[-1].set_exception(Refusal("unavailable", "no answer"))

    with monkeypatch.context() as patch, pytest.raises(Refusal, match="no answer"):
        patch.setattr(MemoryStream, "append", lose_answer)
        await writers[0](2)
    await writers[0](-2)
    assert amounts(log) == [2, -2]


class Heard(list):
    def advanced(self, steps, origin):
        self.extend(after for _, _, after in steps)

    def replaced(self):
        self.append("replaced")


async def test_a_listener_hears_each_step_once_though_an_announcement_is_lost(here, there, log):
    await here.stocks.execute("a", 1)
    here.stocks.stream("a").listen(heard := Heard())
    await there.stocks.execute("a", 1)
    await here.stocks.execute("a", 1)
    followers = log.followers["stock:a"]
    lost = followers.popitem()
    await there.stocks.execute("a", 1)
    followers.update([lost])
    await there.stocks.execute("a", 1)
    await eventually(lambda: 5 in heard)
    assert heard == [2, 3, 4, 5]


async def test_a_history_that_a_failover_changed_replaces_the_state(here, log):
    for amount in (1, 1):
        await here.stocks.execute("a", amount)
    here.stocks.stream("a").listen(heard := Heard())
    entries = log.entries["stock:a"]
    entries[1] = Entry(2, entries[1].at + 1, b"", encode(Changed(10)))
    assert (await here.stocks.execute("a", 1)).state == 12
    assert heard == ["replaced", 12]


async def test_a_damaged_stream_spoils_no_list(here, there, log):
    for id_ in "ab":
        await there.stocks.execute(id_, 1)
    log.entries["stock:a"].append(Entry(2, 1, b"", b"\xc1"))
    with pytest.raises(UnreadableStream):
        await here.stocks.get("a")
    assert await here.stocks.find_all("abc") == [1]


async def test_made_up_ids_evict_no_cached_stream(here, monkeypatch):
    monkeypatch.setattr("napoleon.eventlog.repository.CACHED_STREAMS", 1)
    await here.stocks.execute("a", 1)
    assert await here.stocks.find_all("xyz") == []
    assert list(here.stocks._recent) == ["a"]


@pytest.fixture
def slow_reads(monkeypatch):
    """The streams that have been asked for, and the event that lets the reads be answered."""
    asked, answered, read = [], asyncio.Event(), MemoryStream.read

    async def slow_read(self, first, count):
        entries = await read(self, first, count)
        asked.append(self)
        await answered.wait()
        return entries

    monkeypatch.setattr(MemoryStream, "read", slow_read)
    return asked, answered


async def test_a_read_holds_up_no_command(here, slow_reads):
    asked, answered = slow_reads
    await here.stocks.execute("a", 1)
    reading = asyncio.ensure_future(here.stocks.get("a"))
    await eventually(lambda: asked)
    await here.stocks.execute("a", 2)
    assert not reading.done()
    answered.set()
    assert await reading == 3


async def test_a_burst_of_loads_is_spread_over_ticks_and_none_waits_for_a_read(here, slow_reads):
    (asked, answered), ids = slow_reads, list(map(str, range(200)))
    found, each_tick = asyncio.gather(*map(here.stocks.find, ids)), []
    for _ in ids:
        before = len(asked)
        await asyncio.sleep(0)
        each_tick.append(len(asked) - before)
    answered.set()
    assert await found == [None] * len(ids)
    assert sum(each_tick) == len(ids) and max(each_tick) < len(ids) / 5
