import asyncio

import pytest

from napoleon.eventlog.log import START, Position
from napoleon.store.redis.errors import Unavailable
from napoleon.store.redis.keys import partition
from tests.support.streams import append, read

pytestmark = pytest.mark.also_on_cluster


def neighbours(count):
    """Streams that share one outbox."""
    return [name for n in range(count * 400) if partition(name := f"game:{n}") == 7][:count]


async def test_notes_left_by_a_dead_node_are_projected_by_another(store, open_store, storage):
    games = {*neighbours(250), *(f"game:{n}" for n in range(100))}
    await asyncio.gather(*(append(store, game, START, 1, "a") for game in games))
    await append(store, "game:quiet", START, 1, "a", noted=False)
    projected = []

    async def project(stream, age):
        projected.append(stream)
        return True

    outbox = (await open_store(storage.url)).outbox
    assert [await outbox.sweep(project), await outbox.sweep(project)] == [len(games), 0]
    assert sorted(projected) == sorted(games)


async def test_a_note_that_is_not_done_with_stays_and_holds_up_no_other(store):
    failing, declined, _ = games = neighbours(3)

    async def project(stream, age):
        if stream == failing:
            raise Unavailable("down")
        return stream != declined

    for game in games:
        await append(store, game, START, 1, "a")
    assert await store.outbox.sweep(project) == 1
    assert await store.outbox.sweep(lambda *_: asyncio.sleep(0, True)) == 2


async def test_an_event_stored_during_a_projection_keeps_its_own_note(store):
    lengths = []

    async def project(stream, age):
        lengths.append(len(await read(store, stream)))
        await append(store, stream, Position(1, 1), 1, "b")
        return True

    await append(store, "game:a", START, 1, "a")
    for _ in range(3):
        await store.outbox.sweep(project)
    assert lengths == [1, 2]
