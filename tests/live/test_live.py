import msgspec
import pytest

from napoleon.live.leaderboard import LeaderboardTopic, Place, Reading
from napoleon.live.presence import Presence
from napoleon.live.signals import Signal
from napoleon.runtime.errors import Refusal
from napoleon.runtime.tasks import Tasks
from tests.support.waiting import eventually


class Rang(Signal, frozen=True):
    bell: str


class Knocked(Signal, frozen=True):
    bell: str


@pytest.mark.also_on_cluster
async def test_a_part_of_a_room_is_seen_from_another_node_until_it_leaves_or_lapses(node):
    here, there = (Presence(node.service.store.transient, "test", int, 2) for _ in range(2))
    here.set("room", 1)
    await here.share_due()
    there.set("room", 2)
    assert (await here.parts("room"), await there.parts("room")) == ([1], [2, 1])
    here.set("room", 0)
    await here.share_due()
    await there.share_due()
    assert (await here.parts("room"), await there.parts("room")) == ([2], [2])

    async def lapsed():
        return not await here.parts("room")

    await eventually(lapsed)


async def test_a_player_is_online_while_any_node_has_a_socket_of_theirs(start_node, clock):
    here, there, asker = [await start_node() for _ in range(3)]
    clock.set(clock())
    first = await here.player()
    second, id_ = await there.player(token=first.token), first.player["id"]
    online = asker.service.online
    for wire, node in (first, here), (second, there):
        await here.service.online.share()
        await there.service.online.share()
        assert await online.players() == {id_}
        await wire.close()
        await eventually(lambda node=node: not node.service.sessions)
    await there.service.online.share()
    clock.advance(29)
    assert (await online.players(), await online.absent([id_], 30_000)) == (set(), set())
    clock.advance(1)
    assert await online.absent([id_], 30_000) == {id_}


async def test_a_posted_signal_reaches_the_handlers_of_its_kind_on_another_node(start_node):
    here, there = await start_node(), await start_node()
    heard = []

    async def hear(signals):
        heard.extend(signals)

    there.service.signals.on_posted(Rang, hear)
    await there.connect()
    for signal in Knocked("back"), Rang("front"):
        await here.service.signals.post(signal)
    assert await eventually(lambda: heard) == [Rang("front")]


class Page(msgspec.Struct):
    leader: str
    you: int | None = None
    neighbours: tuple[int, ...] = ()


class Viewer:
    def __init__(self, player):
        self.player, self.topics, self.pages = player, {}, []

    def push(self, push):
        self.pages.append((push.message.leader, push.message.you))


async def test_a_leaderboard_sends_each_viewer_what_has_changed_for_them():
    leader, ranks = "ann", {"bob": 70, "cy": 80}

    async def place(player):
        if player not in ranks:
            raise Refusal("unavailable", "a shard is down")
        return Place(ranks[player], (ranks[player],))

    class Topic(LeaderboardTopic):
        interval = 3600
        push_type = staticmethod(lambda page: page)

        async def reading(self):
            return Reading(Page(leader), place)

    topic, viewers = Topic("all", tasks := Tasks()), [Viewer(id_) for id_ in ("bob", "cy", None)]
    assert [(await topic.first_page(viewer)).you for viewer in viewers] == [70, 80, None]
    ranks["bob"] = 69
    await topic.refresh()
    leader = "dan"
    del ranks["bob"]
    await topic.refresh()
    ranks["bob"] = 70
    await topic.refresh()
    assert [viewer.pages for viewer in viewers] == [
        [("ann", 69), ("dan", 70)],
        [("dan", 80)],
        [("dan", None)],
    ]
    await tasks.close()
