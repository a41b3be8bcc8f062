"""The guide's toy aggregate, run as written: nothing else has to know of it."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from napoleon.admin.archive import archive
from napoleon.admin.backup import back_up
from napoleon.admin.check import check
from napoleon.admin.rebuild import rebuild
from napoleon.runtime.errors import Refusal
from napoleon.runtime.ids import random_id
from napoleon.store.redis.keys import stream_key
from napoleon.store.views.index import Index
from tests.support.compatibility.fixture import restore_file
from tests.support.streams import stored_view

GUIDE = Path(__file__).parents[2] / "docs/how-to/stream.md"


@pytest.fixture(scope="module")
def toy():
    names = {"__name__": __name__}
    for block in re.findall(r"```python\n(.*?)```", GUIDE.read_text(), re.DOTALL):
        exec(block, names)
    return SimpleNamespace(**names)


async def largest(node):
    return await Index(node.service.delivery.projections["tallies"].views, "tallies", "largest").highest(0, 9)


async def test_a_new_kind_is_backed_up_restored_rebuilt_and_checked(toy, start_node, storage, tmp_path):
    node, small, large = await start_node(), random_id(), random_id()
    tallies = toy.install_tallies(node.service)
    for tally, amount in ((small, 3), (large, 40), (large, 60)):
        await tallies.execute(tally, toy.Add(amount))
    with pytest.raises(Refusal, match="stops at 100"):
        await tallies.execute(large, toy.Add(1))
    totals, left_out = await back_up(node.service, tmp_path / "backup")
    assert (totals.streams, totals.events, left_out) == (2, 3, {})
    await node.stop()

    storage.flush()
    node = await start_node()
    tallies = toy.install_tallies(node.service)
    await restore_file(node, tmp_path / "backup")
    assert [(await tallies.get(tally)).total for tally in (small, large)] == [3, 100]
    assert await largest(node) == [large, small]
    assert await check(node.service) == (2, {})

    storage.client.delete(stored_view(storage, "tallies", "largest"))
    await rebuild(node.service)
    assert await largest(node) == [large, small]

    storage.client.xadd(stream_key(f"tally:{small}"), {"at": 1, "key": "", "event": b"\xc1"}, id="2-0")
    assert list((await check(node.service))[1]) == [f"tally:{small}"]


async def test_a_new_kind_is_archived_and_woken_but_not_by_a_node_that_lacks_it(
    toy, start_node, storage, tmp_path
):
    newer, older = [await start_node(archive_url=f"sqlite:///{tmp_path}/archive") for _ in range(2)]
    tallies = toy.install_tallies(newer.service)
    await tallies.execute(tally := random_id(), toy.Add(1))
    assert [await archive(node.service, 0) for node in (older, newer)] == [0, 1]
    assert (await tallies.execute(tally, toy.Add(2))).state.total == 3


async def test_a_node_that_lacks_a_kind_still_backs_it_up_and_names_it(toy, start_node, tmp_path):
    newer, older = await start_node(), await start_node()
    await toy.install_tallies(newer.service).execute(tally := random_id(), toy.Add(1))
    assert (await back_up(older.service, tmp_path / "backup"))[0].streams == 1
    assert await check(older.service) == (1, {f"tally:{tally}": "this release does not know its kind"})
