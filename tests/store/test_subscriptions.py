import msgpack
import pytest

from napoleon.eventlog.log import START, Entry, Revision
from napoleon.store.redis.keys import stream_key
from tests.support.streams import append
from tests.support.waiting import eventually

pytestmark = pytest.mark.also_on_cluster
GAMES = [f"game:{n}" for n in range(12)]


class Listener:
    def __init__(self):
        self.heard = []
        self.alarms = 0

    def announced(self, after, entries):
        self.heard.append((after, entries))

    def resync(self, routine):
        self.alarms += not routine


async def listen(store, *games):
    listeners = [Listener() for _ in games]
    for game, listener in zip(games, listeners, strict=True):
        store.log.open(game).follow(listener)
    await eventually(lambda: all(listener.alarms for listener in listeners))
    return listeners


async def test_another_node_hears_each_step_on_every_shard(store, open_store, storage):
    listeners = await listen(await open_store(storage.url), *GAMES)
    for game in GAMES:
        await append(store, game, START, 5, [game, b"\xff"], key="k")
    await eventually(lambda: all(listener.heard for listener in listeners))
    for game, listener in zip(GAMES, listeners, strict=True):
        step = [Entry(1, 5, b"k", msgpack.packb(game)), Entry(2, 5, b"", msgpack.packb(b"\xff"))]
        assert listener.heard == [(START, step)]


async def test_a_step_is_announced_only_if_another_node_listens(store, open_store, storage):
    (own,) = await listen(store, "game:a")
    await append(store, "game:a", START, 1, "a")
    (other,) = await listen(await open_store(storage.url), "game:a")
    await append(store, "game:a", Revision(1, 1), 1, "b")
    await eventually(lambda: own.heard and other.heard)
    assert [tail for tail, _ in own.heard] == [tail for tail, _ in other.heard] == [Revision(1, 1)]


async def test_cut_subscriptions_come_back_and_say_that_they_were_cut(store, open_store, storage):
    listeners = await listen(await open_store(storage.url), *GAMES)
    for shard in storage.shards:
        shard.client.client_kill_filter(_type="pubsub")
    await eventually(lambda: all(listener.alarms == 2 for listener in listeners))
    for game in GAMES:
        await append(store, game, START, 1, "a")
    await eventually(lambda: all(listener.heard for listener in listeners))


async def test_leaving_and_returning_at_once_ends_as_last_asked(store, open_store, storage):
    kept, left = stream_key("game:a"), stream_key("game:b")
    earlier = Listener()
    for channel in (kept, left) * 3:
        store.subscriptions.subscribe(channel, earlier)
        store.subscriptions.unsubscribe(channel)
    (listener,) = await listen(store, "game:a")
    await append(await open_store(storage.url), "game:a", START, 1, "a")
    await eventually(lambda: listener.heard)
    await eventually(lambda: not storage.client_for(left).pubsub_shardchannels(left))
    assert (earlier.heard, earlier.alarms, store.subscriptions.confirmed) == ([], 0, {kept})
