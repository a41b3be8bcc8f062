"""Nightly backups, each made by a real process."""

import gzip

from napoleon.admin.backup_file import reading
from napoleon.admin.check import check
from napoleon.admin.restore import restore
from napoleon.hosting import nightly
from napoleon.store.backup_status import read_status
from tests.support.redis_servers import RedisServer
from tests.support.waiting import eventually


async def tried(node):
    async def done():
        return (await read_status(node.service.database)).tried_at == node.clock()

    await eventually(done, 60)


async def test_one_node_backs_up_rotates_and_erases(start_node, clock, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(nightly, "CHECK_SECONDS", 0.05)
    caplog.set_level("INFO", nightly.log.name)
    clock.set("2030-01-15T12:00:00+00:00")
    wire = await (await start_node()).player()
    await wire.ok("rename", name="Josephine")
    folder = tmp_path / "backups"
    (folder / ".unverified").mkdir(parents=True)
    for name in ("napoleon-2029-12-31.backup", "mine.backup", ".unverified/left-by-a-crash"):
        (folder / name).touch()
    node, _ = [await start_node(backup_dir=folder, backup_keep=2) for _ in range(2)]
    await tried(node)
    first = folder / "napoleon-2030-01-15.backup"
    assert b"Josephine" in gzip.decompress(first.read_bytes())
    problem = (await read_status(node.service.database)).problem
    assert f"{first.name} is sound" in problem and "2029-12-31.backup is not a Napoleon backup" in problem

    await wire.ok("forget", name="Josephine")
    clock.set("2030-01-16T03:00:00+00:00")
    await tried(node)
    names = sorted(path.name for path in folder.iterdir())
    assert names == ["mine.backup", first.name, "napoleon-2030-01-16.backup"]
    assert (await read_status(node.service.database)).problem is None
    assert len([record for record in caplog.records if record.name == nightly.log.name]) == 2
    assert b"Josephine" not in gzip.decompress(first.read_bytes())

    with RedisServer(tmp_path / "spare") as spare, reading(first) as backup:
        fresh = await start_node(spare.url)
        await restore(fresh.service, backup)
        assert (await fresh.service.players.get(wire.player["id"])).deleted
        assert (await check(fresh.service))[1] == {}
        await fresh.stop()


async def test_a_failed_backup_shows_on_the_page_and_in_the_metrics(start_node, clock, tmp_path):
    clock.set("2030-01-15T12:00:00+00:00")
    (blocked := tmp_path / "file").touch()
    node = await start_node(backup_dir=blocked)
    moderator = await node.player()
    await node.service.host.actions.run("appoint", moderator.player["id"])
    await tried(node)
    [problem] = (await node.get("/v1/host/overview", moderator))["problems"]
    assert problem.startswith("The last nightly backup failed") and "Not a directory" in problem
    assert "napoleon_backup_failed 1.0" in await node.get("/metrics")
