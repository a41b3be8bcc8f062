"""`napoleon serve --workers N`, as real processes."""

import asyncio
import json
import signal
import subprocess
from contextlib import suppress

import psutil
from prometheus_client.parser import text_string_to_metric_families

from tests.support.games import OPENING
from tests.support.nodes import Remote
from tests.support.redis_servers import RedisServer
from tests.support.servers import NAPOLEON, ServerProcess, clean_environment
from tests.support.waiting import blocking, eventually


def worker_pids(server):
    lines = [json.loads(line) for line in server.log.read_text().splitlines() if line.startswith("{")]
    return {line["worker"]: line["pid"] for line in lines if line["message"] == "worker started"}


def alive(processes):
    def running(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    return list(filter(running, processes))


async def figures(remote, name):
    families = text_string_to_metric_families(await remote.get("/metrics"))
    return {s.labels.get("worker"): s.value for family in families for s in family.samples if s.name == name}


def refusal(*flags):
    command = [*NAPOLEON, "serve", "--workers", "2", *map(str, flags)]
    done = subprocess.run(command, env=clean_environment(), capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (1, "")
    [line] = done.stderr.splitlines()
    return line


async def test_workers_share_a_port_are_replaced_and_stop_in_time(tmp_path):
    with ServerProcess(tmp_path / "data", "--workers", "2") as server:
        async with Remote(server.url) as remote:
            player = await remote.player()
            game = (await player.new())["id"]
            watchers = [await remote.connect() for _ in range(59)]
            for watcher in watchers:
                await watcher.ok("watch", game=game)
            await player.play(game, OPENING[0])
            await eventually(lambda: all(watcher.pushed_events(game) for watcher in watchers))
            connections = await figures(remote, "napoleon_connections")
            assert connections.keys() == {"1", "2"} and sum(connections.values()) == 60
            if psutil.LINUX:
                assert min(connections.values()) >= 10

            busy = await asyncio.to_thread(refusal, "--port", server.port, "--data-dir", tmp_path / "other")
            assert f"port {server.port} is in use" in busy

        victim = psutil.Process(worker_pids(server)[1])
        victim.kill()
        await eventually(lambda: not victim.is_running())
        async with Remote(server.url) as remote:
            player = await remote.player(token=player.token)
            await player.ok("move", game=game, seq=2, move=OPENING[1])
            await eventually(lambda: worker_pids(server)[1] != victim.pid)
            assert await figures(remote, "napoleon_worker_restarts_total") == {None: 1}
            assert await figures(remote, "napoleon_workers") == {None: 2}

            children = psutil.Process(server.process.pid).children()
            family = [child for child in children if "resource_tracker" not in str(child.cmdline())]
            assert len(family) == 3
            assert await asyncio.to_thread(server.stop) == 0
            await player.reader
            assert player.socket.close_code == 1001
            assert not alive(family)
    assert "Traceback" not in server.log.read_text()


def test_secrets_stay_with_the_parent_and_workers_end_with_it(tmp_path):
    with RedisServer(tmp_path / "redis", requirepass="sesame") as storage:
        url = storage.url.replace("//", "//:sesame@")
        flags = "--redis-url", url, "--invite", "sesame-too"
        with ServerProcess(tmp_path / "unused", *flags, env={"NAPOLEON_WORKERS": "2"}) as server:
            workers = [psutil.Process(pid) for pid in worker_pids(server).values()]
            assert len(workers) == 2
            assert "sesame" not in str([(worker.cmdline(), worker.environ()) for worker in workers])
            family = psutil.Process(server.process.pid).children(recursive=True)
            server.kill()
            blocking(eventually(lambda: not alive(family)))
    assert "sesame" not in server.log.read_text()


def test_a_frozen_worker_does_not_hold_up_the_stop(tmp_path, storage):
    with ServerProcess(tmp_path / "unused", "--workers", "2", "--redis-url", storage.url) as server:
        frozen = psutil.Process(worker_pids(server)[2])
        frozen.send_signal(signal.SIGSTOP)
        assert server.stop() == 0
        assert not alive([frozen])


def test_a_reason_that_only_the_workers_find_is_one_line(tmp_path):
    with RedisServer(tmp_path, maxmemory_policy="allkeys-lru") as storage:
        assert "could drop games" in refusal("--port", 0, "--redis-url", storage.url)
