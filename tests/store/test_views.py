import random
from itertools import permutations

import pytest

from napoleon.features.compete.seasons.scores import SeasonScores
from napoleon.store.redis.keys import temp_key
from napoleon.store.views.index import Index
from napoleon.store.views.ranking import Ranking
from napoleon.store.views.views import Views

pytestmark = pytest.mark.also_on_cluster


async def test_ties_share_a_rank_wherever_a_page_begins(store):
    rng, ranking = random.Random(1), Ranking(Views(store.database, "@test"), "table")
    # The largest scores that standings use, where a double has no digit to spare.
    scores = {f"m{n:02}": 2**51 - 1 - rng.randrange(8) for n in range(30)}
    for member, score in [*scores.items()] * 2:
        await ranking.put(member, score)
    table = sorted((1 + sum(s < score for s in scores.values()), m, score) for m, score in scores.items())
    for offset in range(33):
        assert await ranking.page(offset, 4) == (30, table[offset : offset + 4])
    for place, (_, member, _) in enumerate(table):
        assert await ranking.around(member, 2) == table[max(0, place - 2) : place + 3]
    assert await ranking.around("nobody", 2) == []


async def test_the_latest_ruling_holds_in_whatever_order_projections_arrive(store):
    for number, arrivals in enumerate(permutations([(5, 0), (None, 1), (5, 2), (None, 3)])):
        ranking, season = (
            Ranking(Views(store.database, "@test"), f"day{number}"),
            SeasonScores(Views(store.database, "@test"), f"week{number}", 50),
        )
        for count, (score, version) in enumerate(arrivals, 1):
            await ranking.put("ney", score, version)
            await season.put("ney", 0, "master", score, featured=False, bot=False, version=version)
            latest, _ = max(arrivals[:count], key=lambda arrival: arrival[1])
            assert await ranking.size() == await season.ranking(None, bots=False).size() == bool(latest)


async def test_a_score_in_an_index_never_falls(store):
    index = Index(Views(store.database, "@test"), "games", "live")
    await index.add({"a": 5, "b": 3, "c": 1})
    await index.add({"a": 2, "b": 4})
    await index.remove_below(4)
    assert await index.lowest(0, 9) == [("b", 4), ("a", 5)]
    assert await index.highest(0, 9, most=4) == ["b"]


async def test_a_room_has_the_part_of_each_node_until_it_leaves_or_dies(store):
    transient = store.transient
    for node, count in (("x", b"2"), ("y", b"3"), ("x", b""), ("z", b"4")):
        await transient.be_present("game:a", "spectators", node, count, 45, b"")
    assert sorted(await transient.others_present("game:a", "spectators", "w")) == [b"3", b"4"]
    await store.database.call("HSET", temp_key("game:a", "spectators"), "z", "1 4")  # It lapsed in 1970.
    assert await transient.others_present("game:a", "spectators", "w") == [b"3"]
