"""With memory or the disk full, writes are refused with the reason, and reading goes on."""

import asyncio
import subprocess
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from napoleon.cli.app import app
from napoleon.store.embedded.server import EmbeddedRedis
from napoleon.store.redis import capacity
from napoleon.store.redis.preflight import open_database
from tests.support.games import KLEINE, OPENING
from tests.support.nodes import Remote
from tests.support.redis_servers import RedisServer
from tests.support.servers import NAPOLEON, ServerProcess, clean_environment
from tests.support.waiting import eventually


async def game_under_way(node):
    player = await node.player()
    game = (await player.new())["id"]
    await player.play(game, OPENING[0])
    return player, game


async def assert_read_only(node, player, game, reason):
    again = await node.player(token=player.token)
    assert (await again.ok("watch", game=game))["view"]["moves"] == 1
    refusal = await again.ask("move", game=game, seq=2, move=OPENING[1])
    assert refusal["code"] == "unavailable" and reason in refusal["message"]
    assert reason in (await node.get("/readyz", status=503))["message"]
    assert OPENING[0] in await node.get(f"/v1/games/{game}/record")
    for path in (
        f"games/{game}",
        f"players/{player.player['id']}",
        "games",
        "daily",
        "races",
    ):
        await node.get(f"/v1/{path}")


async def backs_up(file, *flags):
    command = [*NAPOLEON, "admin", "backup", str(file), *map(str, flags)]
    done = await asyncio.to_thread(subprocess.run, command, env=clean_environment(), capture_output=True)
    assert done.returncode == 0, done.stderr
    return file.stat().st_size > 0


async def test_a_server_at_its_ceiling_starts_reads_and_says_why(tmp_path):
    with ServerProcess(tmp_path / "data", "--max-memory", "16 MB") as server:
        async with Remote(server.url) as remote:
            player, game = await game_under_way(remote)
            database = await open_database(EmbeddedRedis(server.data_dir).url)
            assert 0 < await capacity.memory_in_use(database) < 0.5
            await database.call("SETRANGE", "ballast", 16 << 20, "x")
            assert await capacity.memory_in_use(database) > 1
            await database.close()
        server.stop()
        server.start()
        async with Remote(server.url) as remote:
            await assert_read_only(remote, player, game, "--max-memory")
        assert await backs_up(tmp_path / "backup", "--data-dir", server.data_dir)
    assert "its memory is full" in server.log.read_text()
    assert "traceback" not in server.log.read_text().lower()


async def test_a_full_disk_stops_writes_until_there_is_room(start_node, tmp_path, monkeypatch, caplog):
    disk = SimpleNamespace(free=2**30)
    monkeypatch.setattr("shutil.disk_usage", lambda _: disk)
    embedded = EmbeddedRedis(tmp_path / "data")
    await embedded.start()
    try:
        player, game = await game_under_way(node := await start_node(embedded.url))
        disk.free = 2**20
        await embedded.supervise()
        await assert_read_only(node, player, game, "disk is full")
        assert "the disk is full" in caplog.text

        await node.stop()
        await embedded.stop()
        await embedded.start()
        await assert_read_only(node := await start_node(embedded.url), player, game, "disk is full")
        disk.free = 2**30
        await embedded.supervise()
        await (await node.player(token=player.token)).ok("move", game=game, seq=2, move=OPENING[1])
        assert await node.service.database.ask(None, "CONFIG", "GET", "appendfsync") == [
            b"appendfsync",
            b"always",
        ]
        await node.stop()
    finally:
        await embedded.stop()


async def test_a_redis_that_cannot_save_is_read_and_backed_up(start_node, tmp_path):
    with RedisServer(tmp_path / "redis", save="3600 1") as storage:
        player, game = await game_under_way(node := await start_node(storage.url))
        (tmp_path / "redis" / "dump.rdb").mkdir()
        storage.client.bgsave()
        await eventually(lambda: storage.client.info("persistence")["rdb_last_bgsave_status"] == "err")
        await node.stop()
        await assert_read_only(
            node := await start_node(storage.url), player, game, "cannot write to its disk"
        )
        assert await backs_up(tmp_path / "backup", "--redis-url", storage.url)
        await node.stop()
        storage.client.config_set("save", "")


async def test_clubs_seasons_tables_and_tv_are_read_while_memory_is_full(start_node, tmp_path):
    with RedisServer(tmp_path / "redis") as storage:
        player, game = await game_under_way(node := await start_node(storage.url))
        await player.ok("table.open", game=(table := (await player.new())["id"]))
        founded, leaver = (await player.ok("club.new", name="Old Guard"))["club"], await node.player()
        club = founded["id"]
        await leaver.ok("club.join", club=club, code=founded["code"])
        race = (await player.ok("race.new", variant=KLEINE, deal="1", club=club))["race"]["id"]
        await leaver.ok("race.join", race=race)
        for entrant in (player, leaver):
            await entrant.ok("race.unwatch", race=race)
        # Reading the race would now store that the leaver is out of it.
        await leaver.ok("club.leave", club=club)
        storage.client.config_set("maxmemory", 1)

        await assert_read_only(node, player, game, "memory is full")
        for path in (f"races/{race}", f"clubs/{club}/home", "seasons/week", "results", "export"):
            await node.get(f"/v1/{path}", player)
        await player.ok("race.watch", race=race)
        await player.ok("club.watch", club=club)
        await player.ok("season.watch", season="week")
        await player.ok("table.watch", game=table)
        await player.ok("tv.watch")
        await node.stop()


def test_the_default_ceiling_follows_a_container_or_the_machine(monkeypatch, tmp_path):
    monkeypatch.setattr(capacity, "_CGROUPS", tmp_path)
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=8000))
    (tmp_path / "memory").mkdir()
    for limit, ceiling in (("max", 4000), ("9000", 4000), ("1000", 500)):
        for name in ("memory.max", "memory/memory.limit_in_bytes"):
            (tmp_path / name).write_text(f"{limit}\n")
        assert capacity.default_max_memory() == ceiling


@pytest.mark.parametrize(
    ("typed", "size"),
    [("512MB", 2**29), ("1.5 GiB", 3 * 2**29), ("2g", 2**31), ("512", None), ("lots", None)],
)
def test_sizes_are_read_as_people_type_them(monkeypatch, typed, size):
    started = []
    monkeypatch.setattr("napoleon.hosting.run.run", lambda settings: started.append(settings.max_memory))
    result = CliRunner().invoke(app, ["serve", "--max-memory", typed])
    assert (result.exit_code, started) == ((0, [size]) if size else (2, []))
