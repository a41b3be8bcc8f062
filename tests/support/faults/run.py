"""Plays on several nodes through faults, and gathers what the checker needs. See docs/faults.md."""

import argparse
import asyncio
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path

from napoleon.admin.archive import archive
from napoleon.features.compete.dailies.model import drawn_for
from napoleon.hosting.wiring import open_service
from napoleon.rules import VARIANTS
from napoleon.server.settings import Settings
from tests.support.faults.balancer import Balancer
from tests.support.faults.checker import (
    COMMANDS,
    FORGOTTEN,
    Evidence,
    check,
    exchanges,
    read_accounts,
    read_streams,
)
from tests.support.faults.injector import KINDS_BY_SET_UP, Injector, schedule
from tests.support.faults.players import DEAL, Players
from tests.support.games import KLEINE, winning_line
from tests.support.nodes import Remote
from tests.support.postgres import PostgresServer
from tests.support.redis_servers import RedisCluster, RedisServer, ReplicatedRedis
from tests.support.servers import NAPOLEON, ServerProcess, clean_environment
from tests.support.waiting import eventually

_COMMANDS_BETWEEN_FAULTS = 30
_PATIENCE_SECONDS = 90
_ARCHIVE_AFTER_SECONDS = 0.02
"""Less than most players think, so that games are archived and woken all the time."""
_DURABLE = {"appendonly": "yes", "appendfsync": "always"}
# The replica stands only in the faults that are made for it, so that the test knows which is the primary.
_CLUSTER_OPTIONS = {"cluster_replica_no_failover": "yes", "repl_diskless_sync_delay": 0}
_STORAGE = {"single": RedisServer, "replica": ReplicatedRedis, "cluster": RedisCluster}


async def run(folder, *, faults, seed, set_up, replicas=None, node_count=3, progress=lambda line: None):
    """Gives what the checker needs, and the lines of the nodes' logs that hold a traceback."""
    options = _CLUSTER_OPTIONS if set_up == "cluster" else {}
    with (
        _STORAGE[set_up](folder / "redis", **_DURABLE, **options) as storage,
        PostgresServer() as postgres,
        ExitStack() as running,
    ):
        replica = storage.replica if set_up == "replica" else None
        if set_up == "cluster":
            replica = await asyncio.to_thread(storage.add_replica, storage.shards[0])
        # A zone in which it is about noon, so that the run has one daily.
        zone = f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"
        await plant_dailies(Settings(timezone=zone), storage)
        async with open_service(Settings(archive_url=postgres.url), storage.url) as service:
            await archive(service, 0)
        flags = "--redis-url", storage.url, "--timezone", zone, "--no-rate-limit"
        flags += () if replicas is None else ("--replicas", str(replicas))
        flags += "--archive-after", str(_ARCHIVE_AFTER_SECONDS), "--archive-url"
        nodes = [
            ServerProcess(folder / "node", *flags, f"{postgres.url}?application_name={number}")
            for number in range(node_count)
        ]
        for node in nodes:
            running.callback(lambda node=node: node.process and node.kill())
        await asyncio.gather(*(asyncio.to_thread(node.start) for node in nodes))

        async with Balancer([node.url for node in nodes], random.Random(seed)) as balancer:
            players = Players(balancer.url, seed, winning_line(KLEINE, DEAL))
            injector = Injector(storage, replica, postgres, nodes, balancer, nodes_wait=replicas is None)
            try:
                await _play_through(faults, players, injector, progress)
            finally:
                await injector.repaired()

        streams = await read_streams(storage, postgres)
        evidence = Evidence(streams, balancer.conversations, players.watched, players.races)
        evidence.failures = players.failures
        await _compare_with_a_rebuild(evidence, storage, postgres, nodes[0])
        if (checked := await asyncio.to_thread(_admin, "check", storage, postgres)).returncode:
            evidence.failures.append(f"check: {checked.stdout}{checked.stderr}")
    logs = [line for node in nodes for line in node.log.read_text().splitlines()]
    evidence.archivings = sum(
        json.loads(line)["streams"] for line in logs if "archived quiet streams" in line
    )
    evidence.wakings = sum("woke an archived stream" in line for line in logs)
    return evidence, [line for line in logs if "traceback" in line.lower()]


async def plant_dailies(settings, storage):
    """Known cards let players win, and spare the nodes from searching for deals."""
    async with open_service(settings, storage.url) as service:
        for day in (service.calendar.today() + timedelta(days=n) for n in (0, 1)):
            for variant in VARIANTS:
                drawn = drawn_for(service.calendar, day, DEAL, ())
                await service.dailies.repository.execute(f"{variant}:{day}", drawn)


async def _play_through(faults, players, injector, progress):
    async def play_resumes():
        enough = players.commands + _COMMANDS_BETWEEN_FAULTS
        await eventually(lambda: players.commands >= enough, _PATIENCE_SECONDS)

    async with asyncio.TaskGroup() as group:
        playing = group.create_task(players.play())
        for number, fault in enumerate(faults, 1):
            await play_resumes()
            progress(f"{time.strftime('%X')} {number}/{len(faults)} {fault.kind}")
            await injector.inject(fault)
        await play_resumes()
        players.leaving = True
        if (await asyncio.wait([playing], timeout=_PATIENCE_SECONDS))[1]:
            players.failures.append("client: some never saw their game end")
            playing.cancel()


def _keys(storage, pattern):
    return [key.decode() for shard in storage.shards for key in shard.client.scan_iter(pattern, count=1000)]


def _admin(name, storage, postgres):
    command = [*NAPOLEON, "admin", name, "--redis-url", storage.url, "--archive-url", postgres.url]
    return subprocess.run(command, capture_output=True, text=True, env=clean_environment(), timeout=300)


async def _compare_with_a_rebuild(evidence, storage, postgres, node):
    def projected():
        return not any(storage.client_for(key).xlen(key) for key in _keys(storage, "nap:{??}:outbox"))

    await eventually(projected, _PATIENCE_SECONDS)
    evidence.accounts = read_accounts(storage)
    attempts = sum("daily" in entries[0][3] for entries in evidence.streams.values())
    tables = [f"/v1/daily/{KLEINE}/today?limit=500&offset={n}" for n in range(0, attempts + 1, 500)]
    profiles = [f"/v1/players/{id_}" for id_, events in evidence.accounts.items() if FORGOTTEN not in events]
    paths = [*tables, *profiles, "/v1/daily", f"/v1/daily/{KLEINE}", "/v1/games", "/v1/races", "/v1/ratings"]

    async with Remote(node.url) as remote:
        evidence.pages = {path: await remote.get(path) for path in paths}
        for key in _keys(storage, "nap:{??}:view:*"):
            storage.client_for(key).delete(key)
        if (rebuilt := await asyncio.to_thread(_admin, "rebuild", storage, postgres)).returncode:
            evidence.failures.append(f"rebuild: {rebuilt.stdout}{rebuilt.stderr}")
        evidence.rebuilt_pages = {path: await remote.get(path) for path in paths}
    evidence.standings = [row for path in tables for row in evidence.pages[path]["standings"]]


def figures(evidence):
    commands = [pair for pair in exchanges(evidence.conversations) if pair[0]["type"] in COMMANDS]
    sends = Counter(request["key"] for request, _ in commands)
    acknowledged = Counter(request["key"] for request, reply in commands if reply and reply.get("events"))
    codes = Counter(reply.get("code") for _, reply in commands if reply)
    received = [m for said in evidence.conversations for m in said if not m.get("sent")]
    return {
        "games": len(evidence.streams),
        "daily attempts": len(evidence.standings),
        "races": len({race.id for race in evidence.races}),
        "matches": len({race.id for race in evidence.races if race.rated}),
        "players": len(evidence.accounts),
        "players deleted": sum(FORGOTTEN in events for events in evidence.accounts.values()),
        "events stored": sum(map(len, evidence.streams.values())),
        "times that a stream was archived": evidence.archivings,
        "times that a stream was woken": evidence.wakings,
        "guests' moves stored": sum(
            e[3][0] == "mb" for entries in evidence.streams.values() for e in entries
        ),
        "commands acknowledged": len(acknowledged),
        "commands sent more than once": sum(count > 1 for count in sends.values()),
        "commands acknowledged more than once": sum(count > 1 for count in acknowledged.values()),
        "commands answered unavailable": codes["unavailable"],
        "commands answered stale": codes["stale"],
        "sockets": len(evidence.conversations),
        "events in frames": sum(len(message.get("events", ())) for message in received),
        "spectators' histories": len(evidence.watched),
        "pages compared with a rebuild": len(evidence.pages),
    }


def main():
    parser = argparse.ArgumentParser(
        description="Plays on several nodes through faults, then checks the result."
    )
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    for flag, set_up, help_ in (
        ("--cluster", "cluster", "use a Redis Cluster of three shards and a replica"),
        ("--with-replica", "replica", "use one primary with a replica"),
    ):
        parser.add_argument(
            flag, dest="set_up", action="store_const", const=set_up, default="single", help=help_
        )
    parser.add_argument("--replicas", type=int, choices=[0], help="have the nodes wait for no replica")
    parser.add_argument("--only", action="append", metavar="KIND", help="inject just these kinds of fault")
    options = vars(parser.parse_args())
    possible = KINDS_BY_SET_UP[options["set_up"]]
    if not set(only := options.pop("only") or possible) <= set(possible):
        parser.error(f"this set-up has the faults {', '.join(possible)}")
    options["faults"] = schedule(options["seed"], options["faults"], only)
    folder, began = Path(tempfile.mkdtemp(prefix="napoleon-faults-")), time.monotonic()
    print(f"Data and logs are kept in {folder}", file=sys.stderr)
    evidence, tracebacks = asyncio.run(
        run(folder, **options, progress=lambda line: print(line, file=sys.stderr))
    )
    seconds = round(time.monotonic() - began)
    problems = check(evidence) + tracebacks
    kinds = Counter(fault.kind for fault in options["faults"])
    print(
        json.dumps({"seconds": seconds, "faults": kinds, **figures(evidence), "problems": problems}, indent=2)
    )
    return bool(problems)
