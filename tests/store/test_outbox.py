import asyncio

import pytest

from napoleon.store.errors import Unavailable, UnreadableStream
from napoleon.store.keys import partition
from napoleon.store.outbox import Outbox
from napoleon.store.streams import Tail

pytestmark = pytest.mark.also_on_cluster


def neighbours(count):
    """Streams that share one outbox."""
    return [name for n in range(count * 400) if partition(name := f"game:{n}") == 7][:count]


async def test_notes_left_by_a_dead_node_are_projected_by_another(store, open_store, storage, tasks):
    games = {*neighbours(250), *(f"game:{n}" for n in range(100))}
    await asyncio.gather(*(store.streams.append(game, Tail(), 1, "a") for game in games))
    await store.streams.append("game:quiet", Tail(), 1, "a", note=False)
    projected = []

    async def project(stream):
        projected.append(stream)

    outbox = Outbox((await open_store(storage.url)).database, tasks, project)
    assert [await outbox.sweep(), await outbox.sweep()] == [len(games), 0]
    assert sorted(projected) == sorted(games)


async def test_a_failed_projection_keeps_its_note_and_holds_up_no_other(store, tasks):
    failing, unreadable, sound = games = neighbours(3)
    errors, projected = (
        {failing: Unavailable("down"), unreadable: UnreadableStream(unreadable, "damaged")},
        [],
    )

    async def project(stream):
        if stream in errors:
            raise errors.pop(stream)
        projected.append(stream)

    for game in games:
        await store.streams.append(game, Tail(), 1, "a")
    outbox = Outbox(store.database, tasks, project)
    assert (await outbox.sweep(), projected) == (3, [sound])
    assert (await outbox.sweep(), projected) == (1, [sound, failing])


async def test_an_event_stored_during_a_projection_is_projected_too(store, tasks):
    lengths = []

    async def project(stream):
        lengths.append(len(await store.streams.read(stream, 1, 9)))
        await store.streams.append(stream, Tail(1, 1), 1, "b")

    outbox = Outbox(store.database, tasks, project)
    store.streams.on_note = outbox.nudge
    await store.streams.append("game:a", Tail(), 1, "a")
    await outbox.settle(None)
    assert lengths == [1, 2]
