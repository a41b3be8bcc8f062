"""Real Redis servers for tests: one alone, or a cluster of three shards."""

import signal
import socket
import subprocess
import time
from pathlib import Path

import redis

from napoleon.store.binaries import find_server

SLOTS = 16384


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=30):
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, f"gave up waiting for {condition}"
        time.sleep(0.02)
    return result


class RedisServer:
    """On a loopback port. `options` are Redis's own, with `_` for `-`. Restartable on the same data."""

    def __init__(self, folder, binary=None, **options):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.binary = binary or find_server()
        self.options = {"bind": "127.0.0.1", "port": self.port, "dir": self.folder, "save": "", **options}
        self.client = redis.Redis(
            "127.0.0.1", self.port, password=options.get("requirepass"), retry=None, protocol=2
        )
        self.process = None

    def start(self):
        arguments = [
            str(p) for name, value in self.options.items() for p in (f"--{name.replace('_', '-')}", value)
        ]
        with (self.folder / "output.log").open("ab") as output:
            self.process = subprocess.Popen([self.binary, *arguments], stdout=output, stderr=output)
        wait_until(self._answers)
        return self

    def _answers(self):
        assert self.process.poll() is None, (self.folder / "output.log").read_text()
        try:
            return self.client.ping()
        except redis.RedisError:
            return False

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.client.connection_pool.disconnect()

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def flush(self):
        self.client.flushall()

    def client_for(self, key):
        return self.client

    @property
    def shards(self):
        return [self]

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


class RedisCluster:
    def __init__(self, folder, **options):
        self.shards = [
            RedisServer(Path(folder) / str(n), cluster_enabled="yes", cluster_port=free_port(), **options)
            for n in range(3)
        ]
        self.url = self.shards[0].url
        self._owners = [self.shards[slot * 3 // SLOTS] for slot in range(SLOTS)]

    def start(self):
        for epoch, shard in enumerate(self.shards, 1):
            shard.start()
            slots = [slot for slot, owner in enumerate(self._owners) if owner is shard]
            shard.client.execute_command("CLUSTER", "ADDSLOTSRANGE", slots[0], slots[-1])
            shard.client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", epoch)
        for shard in self.shards[1:]:
            self.shards[0].client.execute_command(
                "CLUSTER", "MEET", "127.0.0.1", shard.port, shard.options["cluster_port"]
            )
        wait_until(self.healthy)
        return self

    def healthy(self):
        reports = (shard.client.execute_command("CLUSTER", "INFO") for shard in self.shards)
        return all(b"cluster_state:ok" in report for report in reports)

    def client_for(self, key):
        return self._owners[redis.crc.key_slot(key.encode())].client

    def move_slot(self, key, between_keys=lambda: None):
        """Moves the slot of `key` to the next shard, one key at a time."""
        slot = redis.crc.key_slot(key.encode())
        source = self._owners[slot]
        target = self.shards[(self.shards.index(source) + 1) % len(self.shards)]
        source_id, target_id = (shard.client.execute_command("CLUSTER", "MYID") for shard in (source, target))
        target.client.execute_command("CLUSTER", "SETSLOT", slot, "IMPORTING", source_id)
        source.client.execute_command("CLUSTER", "SETSLOT", slot, "MIGRATING", target_id)
        while keys := source.client.execute_command("CLUSTER", "GETKEYSINSLOT", slot, 1):
            source.client.execute_command("MIGRATE", "127.0.0.1", target.port, "", 0, 5000, "KEYS", *keys)
            between_keys()
        for shard in (target, source, *(s for s in self.shards if s not in (source, target))):
            shard.client.execute_command("CLUSTER", "SETSLOT", slot, "NODE", target_id)
        self._owners[slot] = target

    def flush(self):
        for shard in self.shards:
            shard.flush()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        for shard in self.shards:
            shard.kill()
