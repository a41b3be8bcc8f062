"""The archive as a host meets it: turning it on, an outage, the wrong one, and a Redis that is filling up."""

import asyncio
import sqlite3
import subprocess
from contextlib import closing

import pytest

from napoleon.admin.archive import archive
from napoleon.admin.check import check
from napoleon.eventlog.errors import ArchiveUnavailable
from napoleon.eventlog.log import Entry
from napoleon.hosting.wiring import open_service
from napoleon.runtime.errors import StartupError
from napoleon.runtime.ids import random_id
from napoleon.server.settings import Settings
from napoleon.store.redis.capacity import memory_in_use
from tests.support.archives import is_archived
from tests.support.games import KLEINE, OPENING, plant_daily
from tests.support.nodes import Remote
from tests.support.outages import insist
from tests.support.redis_servers import RedisServer, free_port
from tests.support.servers import NAPOLEON, ServerProcess, clean_environment
from tests.support.waiting import eventually


async def refusal_to_start(redis_url, archive_url):
    with pytest.raises(StartupError) as refusal:
        async with open_service(Settings(archive_url=archive_url), redis_url):
            pass
    return str(refusal.value)


async def admin(*words, status=0):
    command = [*NAPOLEON, "admin", *map(str, words)]
    done = await asyncio.to_thread(
        subprocess.run, command, env=clean_environment(), capture_output=True, text=True
    )
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


async def test_with_the_archive_down_play_goes_on_and_old_games_are_unavailable_never_missing(
    start_node, storage, clock, postgres, postgres_url
):
    node = await start_node(archive_url=postgres_url)
    await plant_daily(node)
    player, rival = await node.player(), await node.player()
    old, attempt = (await player.new(key="k"))["id"], (await player.ok("daily", variant=KLEINE))["view"]["id"]
    club = (await player.ok("club.new", name="Tuesdays"))["club"]["id"]
    await player.ok("race.new", variant=KLEINE, deal="1", club=club)
    await archive(node.service, 0)
    clock.advance(1)

    postgres.kill()
    try:
        node = await start_node(archive_url=postgres_url)
        player, rival = await node.player(token=player.token), await node.player(token=rival.token)
        await node.get(f"/v1/games/{old}", status=503)
        await node.get(f"/v1/games/{random_id()}", status=404)
        assert await player.error("move", game=old, seq=1, move=OPENING[0]) == "unavailable"
        assert await player.error("new", variant=KLEINE, key="k") == "unavailable"
        assert await player.error("daily", variant=KLEINE) == "unavailable"

        await (newcomer := await node.player()).play(new := (await newcomer.new())["id"], *OPENING)
        live = (await rival.ok("daily", variant=KLEINE))["view"]["id"]
        assert {game["id"] for game in (await node.get("/v1/games"))["games"]} == {new, live}
        await node.get("/readyz")
        assert (await node.get(f"/v1/clubs/{club}/home", player))["races"] == []

        # The archived attempt's deadline holds up no other.
        await node.service.timers[0].set(attempt, clock() - 1)
        clock.advance(hours=14)
        await node.tick()
        assert (await node.get(f"/v1/games/{live}"))["status"] == "expired"
    finally:
        await asyncio.to_thread(postgres.start)

    await insist(player, "move", game=old, seq=1, move=OPENING[0])

    async def expired():
        return (await node.get(f"/v1/games/{attempt}"))["status"] == "expired"

    await eventually(expired)


async def test_a_store_and_its_archive_start_only_together(
    start_node, storage, sqlite_url, postgres_url, tmp_path
):
    unaware, node = await start_node(), await start_node(archive_url=sqlite_url)
    game = (await (await node.player()).new())["id"]
    await archive(node.service, 0)
    await unaware.get(f"/v1/games/{game}", status=503)

    other = tmp_path / "other.sqlite"
    nobody = f"postgresql://napoleon:hunter2@127.0.0.1:{free_port()}/games"
    for url in (None, f"sqlite:///{other}", postgres_url, nobody, "postgresql://a:hunter2/x@b", "mysql://db"):
        reason = await refusal_to_start(storage.url, url)
        assert "--archive-url" in reason and "hunter2" not in reason
    assert not other.exists()
    with RedisServer(tmp_path / "empty") as empty:
        assert "belongs to another" in await refusal_to_start(empty.url, sqlite_url)

    # A lost row is damage. A lost file stops archiving, or the next streams would go with it.
    with closing(sqlite3.connect(tmp_path / "archive.sqlite")) as connection, connection:
        connection.execute("DELETE FROM napoleon_streams")
    assert (await check(node.service))[1] == {f"game:{game}": "the archive lacks it"}
    (tmp_path / "archive.sqlite").unlink()
    game = (await (await node.player()).new())["id"]
    with pytest.raises(ArchiveUnavailable):
        await archive(node.service, 0)
    assert not is_archived(storage, f"game:{game}")


async def test_nodes_on_an_external_redis_archive_once_they_have_an_archive(
    start_node, storage, clock, sqlite_url
):
    node = await start_node(archive_url=sqlite_url, archive_after=None)
    player = await node.player()
    old = (await player.new())["id"]
    clock.advance(hours=2)
    recent = (await player.new())["id"]

    assert "give --archive-url" in await admin("archive", "--redis-url", storage.url, status=1)
    assert await node.service.archiver.pass_if_allowed(3600) == 1
    assert [is_archived(storage, f"game:{game}") for game in (old, recent)] == [True, False]


async def test_a_full_redis_archives_its_oldest_streams_early_and_writes_resume(
    start_node, clock, sqlite_url, tmp_path
):
    with RedisServer(tmp_path / "small") as small:
        node = await start_node(small.url, archive_url=sqlite_url)
        player = await node.player()
        playing = (await player.new())["id"]
        streams = {f"game:{random_id()}": clock() - age for age in (7_200_000, 60_000) for _ in range(25)}
        for stream, at in streams.items():
            await node.service.store.inventory.put(stream, 0, [Entry(1, at, b"", bytes(150_000))])
        small.client.config_set("maxmemory", small.client.info()["used_memory"] - 200_000)
        await insist(player, "move", game=playing, seq=1, move=OPENING[0])

        async def has_room():
            return await memory_in_use(node.service.database) < 0.6

        await eventually(has_room)
        archived = [is_archived(small, stream) for stream in streams]
        assert all(archived[:25]) and not all(archived[25:])
        await node.stop()


async def test_the_embedded_server_archives_by_itself_and_needs_its_file_from_then_on(tmp_path):
    with ServerProcess(tmp_path / "data", "--archive-after", "0.1") as server:
        async with Remote(server.url) as remote:
            player = await remote.player()
            game = (await player.new())["id"]
            await player.play(game, *OPENING[:2])
            await eventually(lambda: "archived quiet streams" in server.log.read_text())
        server.kill()
        server.command[-2:] = ["--no-archive"]
        server.start()
        async with Remote(server.url) as remote:
            await (await remote.player(token=player.token)).ok("move", game=game, seq=3, move=OPENING[2])
        assert await admin("archive", "--idle", 0, "--data-dir", server.data_dir) == "Archived 1 stream.\n"
    file = server.data_dir / "archive.sqlite"
    assert file.stat().st_mode & 0o777 == 0o600
    file.rename(tmp_path / "moved")
    assert "cannot use the archive" in await admin("check", "--data-dir", server.data_dir, status=1)
    assert "traceback" not in server.log.read_text().lower()
