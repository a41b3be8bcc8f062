"""The append-only file is rewritten only where there is room, and the host is told what waits."""

import asyncio
import os
import subprocess
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from napoleon.store.embedded import compaction
from napoleon.store.embedded.compaction import Compaction
from napoleon.store.embedded.server import ROOM_TO_KEEP, EmbeddedRedis
from napoleon.store.redis.preflight import open_database
from tests.support.games import OPENING
from tests.support.nodes import Remote
from tests.support.servers import NAPOLEON, ServerProcess, clean_environment
from tests.support.waiting import eventually

MB = 1 << 20


@pytest.fixture
async def redis(tmp_path, monkeypatch):
    """An embedded Redis with 2 MB of data, on a disk whose room the test sets."""
    disk = SimpleNamespace(free=1024 * MB)
    monkeypatch.setattr("shutil.disk_usage", lambda _: disk)
    embedded = EmbeddedRedis(tmp_path / "data")
    await embedded.start()
    database = await open_database(embedded.url)
    await database.call("SET", "ballast", os.urandom(2 * MB))
    yield SimpleNamespace(
        disk=disk, embedded=embedded, database=database, compaction=Compaction(database, embedded=True)
    )
    await database.close()
    await embedded.stop()


async def persistence(database, field):
    return int((await database.info(None, "persistence"))[field])


@pytest.mark.parametrize("cause", ["holds a deleted name", "has doubled"])
async def test_a_rewrite_waits_for_room(redis, cause, monkeypatch, caplog):
    assert await redis.compaction.run_if_due() is None
    redis.disk.free = ROOM_TO_KEEP + MB
    if cause == "has doubled":
        monkeypatch.setattr(compaction, "_LEAST_SIZE", MB)
        await redis.database.ask(None, "CONFIG", "SET", "auto-aof-rewrite-min-size", "1")
        await asyncio.sleep(0.25)  # Redis looks ten times a second whether to begin its own.
    else:
        await redis.compaction.request_purge()
    for _ in range(2):
        assert f"{cause}; the server will rewrite it once 2 MB more" in await redis.compaction.run_if_due()
    await redis.compaction.run()
    assert (await persistence(redis.database, "aof_rewrites"), caplog.text.count("MB more")) == (0, 1)

    redis.disk.free += 2 * MB
    assert await redis.compaction.run_if_due() is None
    assert await persistence(redis.database, "aof_rewrites") == 1


async def test_a_rewrite_that_runs_short_of_room_is_stopped_and_put_off(redis):
    await redis.database.ask(None, "CONFIG", "SET", "rdb-key-save-delay", "30000000")
    await redis.compaction.request_purge()
    running = asyncio.create_task(redis.compaction.run_if_due())
    await eventually(lambda: persistence(redis.database, "aof_rewrite_in_progress"))
    redis.disk.free = MB
    await redis.embedded.supervise()
    assert "holds a deleted name" in await running
    await redis.database.call("SET", "writes", "go on")

    redis.disk.free = 1024 * MB
    assert "later" in await redis.compaction.run_if_due()
    assert await persistence(redis.database, "aof_rewrites") == 1


@pytest.fixture
def server():
    """On a file system of 180 MB that only its own processes have."""
    with tempfile.TemporaryDirectory() as parent:  # Short enough for a socket's path.
        (folder := Path(parent, "data")).mkdir()
        script = f'mount -t tmpfs -o size=180m small {folder} && exec "$@"'
        on_small_disk = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh"]
        if subprocess.run(["env", *on_small_disk, "true"], capture_output=True, check=False).returncode:
            pytest.skip("this machine lets no test mount a file system")
        server = ServerProcess(folder)
        server.command[:0] = on_small_disk
        with server:
            yield server


async def test_play_goes_on_after_a_deletion_with_less_room_than_data(server):
    folder = Path(f"/proc/{server.process.pid}/root{server.data_dir}")
    database = await open_database(f"unix://{folder}/redis.sock")
    for number in range(50):
        await database.call("SET", f"ballast:{number}", os.urandom(MB))
    (folder / "other").write_bytes(bytes(85 * MB))

    def name_is_on_disk():
        return any(b"Leaver" in file.read_bytes() for file in (folder / "appendonlydir").iterdir())

    async def admin(*words):
        enter = ["nsenter", f"--target={server.process.pid}", "--user", "--mount", "--preserve-credentials"]
        command = [*enter, *NAPOLEON, "admin", *words, "--data-dir", str(server.data_dir)]
        done = await asyncio.to_thread(subprocess.run, command, env=clean_environment(), capture_output=True)
        assert done.returncode == 0, done.stderr
        return " ".join(done.stderr.decode().split())

    async with Remote(server.url) as remote:
        leaver, stayer = await remote.player(), await remote.player()
        await leaver.ok("rename", name="Leaver")
        await leaver.ok("forget", name="Leaver")
        await stayer.play((await stayer.new())["id"], OPENING[0])
        assert name_is_on_disk() and await persistence(database, "aof_rewrites") == 0
        assert "napoleon_rewrite_pending 1" in await remote.get("/metrics")
        for told in (server.log.read_text(), await admin("check")):
            assert "holds a deleted name" in told and "MB more are free" in told

        (folder / "other").unlink()

        async def done():
            return "napoleon_rewrite_pending 0" in await remote.get("/metrics")

        await eventually(done)
        await eventually(lambda: len(list((folder / "appendonlydir").iterdir())) == 3)
        assert not name_is_on_disk()
    await database.close()
