"""`napoleon serve` on its embedded Redis, as a host meets it."""

import asyncio
import socket
import subprocess
import sys

import psutil
import pytest

from tests.support.games import OPENING
from tests.support.nodes import Remote
from tests.support.outages import insist
from tests.support.servers import NAPOLEON, ServerProcess, clean_environment
from tests.support.waiting import eventually


def redis_of(server):
    (child,) = (p for p in psutil.Process(server.process.pid).children() if p.name().endswith("-server"))
    return child


def one_line_reason(*flags):
    command = [*NAPOLEON, "serve", *map(str, flags)]
    result = subprocess.run(command, capture_output=True, text=True, env=clean_environment(), timeout=60)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1), result
    return result.stderr


async def test_every_acknowledged_move_outlives_the_service_and_its_redis(tmp_path):
    with ServerProcess(tmp_path / "data", "--no-rate-limit") as server:
        async with Remote(server.url) as remote:
            player = await remote.player()
            game = (await player.new())["id"]

            async def play_on():
                while True:
                    await player.play(game, OPENING[0], "undo")

            playing = asyncio.create_task(play_on())
            await eventually(lambda: player.seq[game] > 50)
            # Frozen, it stands for a Redis that misses its service's death, as it would outside Linux.
            (orphan := redis_of(server)).suspend()
            server.kill()
            with pytest.raises(ConnectionError):
                await playing

            server.start()
            assert not orphan.is_running() or orphan.status() == psutil.STATUS_ZOMBIE
            again = await remote.player(token=player.token)
            stored = (await again.ok("watch", game=game, after=1))["events"]
            acknowledged = [event for message in player.messages for event in message.get("events", ())]
            assert stored[: len(acknowledged)] == acknowledged

            redis_of(server).kill()
            reply = await insist(again, "resign", game=game, seq=again.seq[game], key="k")
            assert [event["seq"] for event in reply["events"]] == [len(stored) + 2]

            assert "another Napoleon is using" in one_line_reason("--port", 0, "--data-dir", server.data_dir)
            assert (await remote.get(f"/v1/games/{game}"))["status"] == "resigned"

        if sys.platform == "linux":
            child = redis_of(server)
            server.kill()
            await eventually(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE)
    assert "traceback" not in server.log.read_text().lower()


def test_a_busy_port_gets_one_line_and_no_data_folder(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        assert f"port {port} is in use" in one_line_reason("--port", port, "--data-dir", tmp_path / "data")
    assert not (tmp_path / "data").exists()
