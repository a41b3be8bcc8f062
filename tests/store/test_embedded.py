"""The embedded Redis by itself: which binary, which folders, and what it survives."""

import asyncio
import os
import shutil
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from subprocess import PIPE
from types import SimpleNamespace

import psutil
import pytest

from napoleon.eventlog.log import Revision
from napoleon.runtime.errors import StartupError
from napoleon.store.embedded.binaries import find_server, packaged_server
from napoleon.store.embedded.server import EmbeddedRedis
from napoleon.store.log.streams import RedisLog
from napoleon.store.redis.errors import Unavailable
from napoleon.store.redis.keys import outbox_key, partition
from napoleon.store.redis.preflight import open_database
from tests.support.streams import append, read
from tests.support.waiting import eventually

REDIS = shutil.which("redis-server")
needs_redis = pytest.mark.skipif(not REDIS, reason="there is no redis-server on PATH")


@asynccontextmanager
async def running(folder):
    embedded = EmbeddedRedis(folder)
    await embedded.start()
    try:
        database = await open_database(embedded.url)
        try:
            yield embedded, database
        finally:
            await database.close()
    finally:
        await embedded.stop()


async def pid_of(database):
    return int((await database.info(None, "server"))["process_id"])


def runs(process, binary):
    return Path(process.exe()).samefile(binary)


async def add_an_event(database):
    """Gives the number of events that were there before."""
    store = SimpleNamespace(log=RedisLog(database, SimpleNamespace(confirmed=()), None, None))
    seq = len(await read(store, "game:a"))
    assert await append(store, "game:a", Revision(seq, 1), 1, [b"\xff\r\n"])
    return seq


def put_on_path(monkeypatch, folder, **scripts):
    folder.mkdir(exist_ok=True)
    for name, script in scripts.items():
        (folder / f"{name}-server").write_text(f"#!/bin/sh\n{script}\n")
        (folder / f"{name}-server").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))


@pytest.mark.parametrize(
    ("scripts", "chosen"),
    [
        ({"redis": "echo Redis server v=7.0.15", "valkey": "echo Valkey server v=8.1.1"}, "redis-server"),
        ({"redis": "echo Redis server v=10.0.1"}, "redis-server"),
        ({"redis": "echo Redis server v=6.2.14", "valkey": "echo Server v=7.2.5"}, "valkey-server"),
        ({"redis": "echo Redis server v=6.2.14"}, None),
        ({"redis": "exit 127"}, None),
        ({}, None),
    ],
)
def test_an_old_or_broken_server_on_path_is_passed_over(monkeypatch, tmp_path, scripts, chosen):
    put_on_path(monkeypatch, tmp_path, **scripts)
    assert find_server() == (str(tmp_path / chosen) if chosen else packaged_server())


async def test_without_any_server_the_reason_says_what_to_do(monkeypatch, tmp_path):
    put_on_path(monkeypatch, tmp_path)
    monkeypatch.setattr("napoleon.store.embedded.binaries.packaged_server", lambda: None)
    with pytest.raises(StartupError, match="install one, or give --redis-url"):
        await EmbeddedRedis(tmp_path / "data").start()


async def test_the_bundled_server_is_durable_and_private(monkeypatch, tmp_path):
    put_on_path(monkeypatch, tmp_path)
    async with running(tmp_path / "data") as (_, database):
        process = psutil.Process(await pid_of(database))
        assert runs(process, packaged_server())
        assert await database.ask(None, "CONFIG", "GET", "appendfsync") == [b"appendfsync", b"always"]
        assert process.net_connections("inet") == []
        assert (tmp_path / "data").stat().st_mode & 0o777 == 0o700
    assert not process.is_running()


@needs_redis
@pytest.mark.parametrize("rewrite", [False, True])
@pytest.mark.parametrize("first", [0, 1])
async def test_a_folder_opens_under_redis_and_valkey_in_turn(monkeypatch, tmp_path, first, rewrite):
    outbox = outbox_key(partition("game:a"))
    for turn in range(3):
        binary = (REDIS, packaged_server())[(first + turn) % 2]
        put_on_path(monkeypatch, tmp_path / "bin", redis=f'exec "{binary}" "$@"')
        async with running(tmp_path / "data") as (_, database):
            assert runs(psutil.Process(await pid_of(database)), binary)
            assert await add_an_event(database) == turn
            # One of each other kind of value that is stored, an emptied outbox included.
            await database.call("XTRIM", outbox, "MAXLEN", 0)
            await database.call("ZADD", "ranks", 2**51 - turn, turn)
            await database.call("SADD", "struck", turn)
            await database.call("HSET", "items", turn, b"\xff")
            await database.call("EXPIRE", "items", 3600)
            await database.call("SET", "cached", turn, "EX", 3600)
            sizes = (("ZCARD", "ranks"), ("SCARD", "struck"), ("HLEN", "items"))
            assert [await database.call(*size) for size in sizes] == [turn + 1] * 3
            if rewrite:
                await database.ask(None, "BGREWRITEAOF")

                async def rewritten():
                    info = await database.info(None, "persistence")
                    return info["aof_rewrite_in_progress"] == "0" and int(info["aof_base_size"])

                await eventually(rewritten)


@pytest.mark.parametrize(
    "name",
    ["My Games", 'it\'s "100%" #1?a=b&c@d\\', "Пасьянс 🂡", "two\nlines", "caf\udce9", "--port", "x" * 200],
)
async def test_any_folder_name_will_do(monkeypatch, tmp_path_factory, name):
    monkeypatch.chdir(tmp_path_factory.mktemp("f"))
    for earlier_events in range(2):
        async with running(Path(name, "data")) as (_, database):
            assert await add_an_event(database) == earlier_events
    assert os.listdir() == [name]


async def test_a_folder_that_cannot_be_used_gets_a_reason(tmp_path):
    (tmp_path / "file").touch()
    for folder in (tmp_path / "file", tmp_path / "file" / "data"):
        with pytest.raises(StartupError, match="cannot use the data folder"):
            await EmbeddedRedis(folder).start()


async def test_a_torn_last_write_is_dropped_and_other_damage_is_reported(tmp_path):
    async with running(tmp_path) as (_, database):
        await add_an_event(database)
    (log,) = tmp_path.glob("appendonlydir/*.incr.aof")
    log.write_bytes(log.read_bytes() + b"*1\r\n$5\r\nMULTI\r\n*9\r\n$4\r\nXA")
    async with running(tmp_path) as (_, database):
        assert await add_an_event(database) == 1
    log.write_bytes(damaged := b"?" + log.read_bytes())
    with pytest.raises(StartupError, match=r"redis\.log says why"):
        await EmbeddedRedis(tmp_path).start()
    assert log.read_bytes() == damaged


@pytest.mark.parametrize("torn", [b"", b"*1\r\n$5\r\nMULTI\r\n*9\r\n$4\r\nXA"])
async def test_zeros_from_a_power_cut_are_set_aside(tmp_path, torn, caplog):
    async with running(tmp_path) as (_, database):
        await add_an_event(database)
    (log,) = tmp_path.glob("appendonlydir/*.incr.aof")
    log.write_bytes(damaged := log.read_bytes() + torn + bytes(100_000))
    (unfinished := tmp_path / "temp-rewriteaof-bg-1.aof").touch()
    for earlier_events in (1, 2):
        async with running(tmp_path) as (_, database):
            assert await add_an_event(database) == earlier_events
    assert [tail.read_bytes() for tail in tmp_path.glob("*.tail-*")] == [damaged]
    assert "ended in zeros" in caplog.text and not unfinished.exists()


@pytest.mark.parametrize("bundled", [True, pytest.param(False, marks=needs_redis)])
async def test_the_command_given_for_other_damage_repairs_it(monkeypatch, tmp_path, bundled):
    monkeypatch.setattr(
        "napoleon.store.embedded.server.find_server", lambda: packaged_server() if bundled else REDIS
    )
    folder = tmp_path / "it's mine"
    async with running(folder) as (_, database):
        await add_an_event(database)
    (log,) = folder.glob("appendonlydir/*.incr.aof")
    log.write_bytes(log.read_bytes() + bytes(4096) + b"*1\r\n$4\r\nEXEC\r\n")
    with pytest.raises(StartupError) as refusal:
        await EmbeddedRedis(folder).start()
    repair = await asyncio.create_subprocess_shell(str(refusal.value).partition("with: ")[2], stdin=PIPE)
    await repair.communicate(b"y\n")
    async with running(folder) as (_, database):
        assert await add_an_event(database) == 1


@pytest.mark.parametrize("rewriting", [False, True])
async def test_a_redis_that_dies_is_started_again_with_its_data(tmp_path, tasks, rewriting):
    async with running(tmp_path / ("long" * 30)) as (embedded, database):
        await add_an_event(database)
        dead = psutil.Process(await pid_of(database))
        if rewriting:  # Its child then outlives it, and holds the folder's lock.
            await database.ask(None, "CONFIG", "SET", "rdb-key-save-delay", 60_000_000)
            await database.ask(None, "BGREWRITEAOF")
        # As a cleaner of old temporary files would.
        shutil.rmtree(Path(database.endpoint.label()).parent)
        dead.kill()
        tasks.every(0.05, embedded.supervise)

        async def started_again():
            with suppress(Unavailable):
                return await pid_of(database) != dead.pid

        await eventually(started_again)
        assert await add_an_event(database) == 1
        await tasks.close()


async def test_a_restart_that_fails_is_logged_plainly_and_tried_again(monkeypatch, tmp_path, caplog):
    monkeypatch.setattr("napoleon.store.embedded.server._RELAUNCH_SECONDS", 0)
    sound = f'exec "{find_server()}" "$@"'
    put_on_path(monkeypatch, tmp_path / "bin", redis=sound)
    async with running(tmp_path / "data") as (embedded, database):
        put_on_path(monkeypatch, tmp_path / "bin", redis="exit 1")
        psutil.Process(await pid_of(database)).kill()

        async def failed():
            await embedded.supervise()
            return "did not start" in caplog.text

        await eventually(failed)
        put_on_path(monkeypatch, tmp_path / "bin", redis=sound)
        await embedded.supervise()
        await (await open_database(embedded.url)).close()
