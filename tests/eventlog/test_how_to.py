"""The guide's toy aggregate, run as written: nothing else has to know of it."""

import os
import re
import shutil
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
from napoleon.store.views.ranking import Ranking
from tests.support.compatibility.fixture import restore_file
from tests.support.nodes import Remote
from tests.support.servers import ServerProcess
from tests.support.streams import stored_view
from tests.support.waiting import eventually

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/how-to/stream.md").read_text()
FILES = dict(re.findall(r"```python\n# (\S+)\n(.*?)```", GUIDE, re.DOTALL))


@pytest.fixture(scope="module")
def toy():
    """The guide's files as one module, for nodes in this process."""
    names = {"__name__": __name__}
    for code in FILES.values():
        code = re.sub(r"from (\.model|napoleon\.protocol\.tallies) import .*", "", code)
        exec(code.replace("from .", "from napoleon.protocol."), names)

    def install(node):
        names["install_tallies"](node.service, node.service.players)
        return node.service.registry.repositories["tally"]

    return SimpleNamespace(**names, install=install)


async def largest(node):
    _, rows = await Ranking(node.service.delivery.projections["tallies"].views, "tallies").page(0, 9)
    return [row.member for row in rows]


async def test_a_server_with_the_guides_files_and_its_one_line_has_a_live_leaderboard(storage, tmp_path):
    for folder in ("service", "protocol"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name, code in {"service/napoleon/features/play/tallies/__init__.py": "", **FILES}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(code)
    line, wiring = (
        re.search(r"`(install_tallies\(.*?\))`", GUIDE)[1],
        tmp_path / "service/napoleon/hosting/wiring.py",
    )
    source = re.sub(r"( +)install_results\(.*\n", rf"\g<0>\1{line}\n", wiring.read_text())
    wiring.write_text(f"from napoleon.features.play.tallies.feature import install_tallies\n{source}")
    env = {"PYTHONPATH": os.pathsep.join(str(tmp_path / folder) for folder in ("service", "protocol"))}

    with ServerProcess(tmp_path / "data", "--redis-url", storage.url, env=env) as server:
        async with Remote(server.url) as remote:
            first, second = await remote.player(), await remote.player()
            await first.ok("tally.add", amount=40)
            assert (await first.ok("tallies.watch"))["tallies"]["you"]["rank"] == 1
            await second.ok("tally.add", amount=60)
            assert await second.error("tally.add", amount=41) == "limit"
            pushed = (await eventually(lambda: first.pushes("tallies")))[-1]["tallies"]
    shown = [(entry["player"]["name"], entry["total"]) for entry in pushed["standings"]]
    assert shown == [(second.player["name"], 60), (first.player["name"], 40)]
    assert pushed["you"]["rank"] == 2


async def test_a_new_kind_is_backed_up_restored_rebuilt_and_checked(toy, start_node, storage, tmp_path):
    node, small, large = await start_node(), random_id(), random_id()
    tallies = toy.install(node)
    for tally, amount in ((small, 3), (large, 40), (large, 60)):
        await tallies.execute(tally, toy.Add(amount))
    with pytest.raises(Refusal, match="stops at 100"):
        await tallies.execute(large, toy.Add(1))
    totals, left_out = await back_up(node.service, tmp_path / "backup")
    assert (totals.streams, totals.events, left_out) == (2, 3, {})
    await node.stop()

    storage.flush()
    node = await start_node()
    tallies = toy.install(node)
    await restore_file(node, tmp_path / "backup")
    assert [(await tallies.get(tally)).total for tally in (small, large)] == [3, 100]
    assert await largest(node) == [large, small]
    assert await check(node.service) == (2, {})

    storage.client.delete(stored_view(storage, "tallies", "ranks"))
    await rebuild(node.service)
    assert await largest(node) == [large, small]

    storage.client.xadd(stream_key(f"tally:{small}"), {"at": 1, "key": "", "event": b"\xc1"}, id="2-0")
    assert list((await check(node.service))[1]) == [f"tally:{small}"]


async def test_a_new_kind_is_archived_and_woken_but_not_by_a_node_that_lacks_it(
    toy, start_node, storage, tmp_path
):
    newer, older = [await start_node(archive_url=f"sqlite:///{tmp_path}/archive") for _ in range(2)]
    tallies = toy.install(newer)
    await tallies.execute(tally := random_id(), toy.Add(1))
    assert [await archive(node.service, 0) for node in (older, newer)] == [0, 1]
    assert (await tallies.execute(tally, toy.Add(2))).state.total == 3


async def test_a_node_that_lacks_a_kind_still_backs_it_up_and_names_it(toy, start_node, tmp_path):
    newer, older = await start_node(), await start_node()
    await toy.install(newer).execute(tally := random_id(), toy.Add(1))
    assert (await back_up(older.service, tmp_path / "backup"))[0].streams == 1
    assert await check(older.service) == (1, {f"tally:{tally}": "this release does not know its kind"})
