"""What every log and outbox must do. Each test runs in memory, on Redis and on a cluster."""

import asyncio
from types import SimpleNamespace

import msgpack
import pytest

from napoleon.eventlog.log import START, Entry, Revision, pages
from napoleon.runtime.errors import Refusal
from napoleon.store.redis.keys import partition
from tests.support.streams import append, read
from tests.support.waiting import eventually

A = "stock:a"
REDIS = [pytest.param(name, marks=pytest.mark.redis) for name in ("single_redis", "redis_cluster")]


@pytest.fixture(params=[pytest.param(None, id="memory"), *REDIS])
def server(request):
    if server := request.param and request.getfixturevalue(request.param):
        server.flush()
    return server


@pytest.fixture
async def stores(server, log, open_store):
    """The same storage, as two nodes reach it."""
    return [await open_store(server.url) if server else SimpleNamespace(log=log, outbox=log) for _ in "ab"]


@pytest.fixture
def store(stores):
    return stores[0]


async def done(stream, age):
    return True


def neighbours(count):
    """Streams that share one outbox in Redis."""
    return [name for n in range(count * 400) if partition(name := f"stock:{n}") == 7][:count]


async def test_a_step_is_numbered_on_and_its_first_event_bears_the_key(store):
    assert await append(store, A, START, 10, ["one"])
    assert await append(store, A, Revision(1, 10), 20, ["two", "three"], key="schlüssel")
    assert await read(store, A) == [
        Entry(1, 10, b"", msgpack.packb("one")),
        Entry(2, 20, "schlüssel".encode(), msgpack.packb("two")),
        Entry(3, 20, b"", msgpack.packb("three")),
    ]


async def test_a_wrong_end_stores_neither_events_nor_a_note(store):
    assert not await append(store, A, Revision(1, 10), 20, ["onto nothing"])
    assert await append(store, A, START, 10, ["one", "two"], noted=False)
    for end in (START, Revision(1, 10), Revision(3, 10), Revision(2, 9), Revision(2, 11)):
        assert not await append(store, A, end, 20, ["three"])
    assert (len(await read(store, A)), await store.outbox.sweep(done)) == (2, 0)


async def test_of_many_writers_at_one_end_one_is_stored(stores):
    answers = await asyncio.gather(*(append(stores[n % 2], A, START, 1, [n]) for n in range(30)))
    [winner] = [n for n, stored in enumerate(answers) if stored]
    assert [entry.event for entry in await read(stores[0], A)] == [msgpack.packb(winner)]


@pytest.mark.parametrize("length", [250, 601])
async def test_pages_give_a_long_stream_whole(store, length):
    await append(store, A, START, 1, range(length))
    assert [e.seq async for page in pages(store.log.open(A)) for e in page] == list(range(1, length + 1))


async def test_a_follower_hears_of_another_nodes_appends(stores):
    heard = []
    follower = SimpleNamespace(announced=lambda *step: heard.append(step), resync=lambda routine: None)
    stores[1].log.open(A).follow(follower)

    async def append_one():
        """Announcements may be lost, as they are until a subscription has begun."""
        last = await stores[0].log.open(A).read(1, 10_000)
        await append(stores[0], A, last[-1].revision if last else START, 1, "a", key="k")
        return heard

    after, entries = (await eventually(append_one))[0]
    assert entries == await stores[0].log.open(A).read(after.seq + 1, 1)


async def test_notes_that_a_node_leaves_are_swept_by_another(stores):
    streams, handled = {*neighbours(250), *(f"stock:{n}" for n in range(100))}, []
    await asyncio.gather(*(append(stores[0], stream, START, 1, "a") for stream in streams))
    await append(stores[0], "stock:quiet", START, 1, "a", noted=False)
    await stores[0].outbox.delete(A, await append(stores[0], A, START, 1, "a"))

    async def handle(stream, age):
        handled.append(stream)
        return True

    assert [await stores[1].outbox.sweep(handle) for _ in "12"] == [len(streams), 0]
    assert sorted(handled) == sorted(streams)


async def test_a_note_that_is_not_done_with_stays_and_holds_up_no_other(store):
    failing, declined, _ = streams = neighbours(3)

    async def handle(stream, age):
        if stream == failing:
            raise Refusal("unavailable", "down")
        return stream != declined

    for stream in streams:
        await append(store, stream, START, 1, "a")
    assert [await store.outbox.sweep(handle), await store.outbox.sweep(done)] == [1, 2]


async def test_an_event_stored_during_a_sweep_keeps_its_own_note(store):
    lengths = []

    async def handle(stream, age):
        lengths.append(len(await read(store, stream)))
        await append(store, stream, Revision(1, 1), 1, "b")
        return True

    await append(store, A, START, 1, "a")
    for _ in range(3):
        await store.outbox.sweep(handle)
    assert lengths == [1, 2]
