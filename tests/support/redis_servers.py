"""Real Redis servers for tests: one alone, a primary with a replica, or a cluster of three shards."""

import signal
import socket
import subprocess
import sys
from collections import deque
from contextlib import contextmanager
from pathlib import Path

import redis

from napoleon.store.embedded.binaries import find_server
from tests.support.waiting import blocking, eventually

SLOTS = 16384


_reserved = deque()


def free_port():
    """On Linux the port stays bound, unlistening: a server can take it, but no other test is handed it."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port = holder.getsockname()[1]
    _reserved.append(holder)
    if sys.platform != "linux" or len(_reserved) > 200:
        _reserved.popleft().close()
    return port


class RedisServer:
    """On a loopback port. `options` are Redis's own, with `_` for `-`. Restartable on the same data."""

    def __init__(self, folder, binary=None, sentinel=False, **options):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.binary = binary or find_server()
        self.options = {"bind": "127.0.0.1", "port": self.port, "dir": self.folder, "save": "", **options}
        self._mode = []
        if sentinel:
            del self.options["save"]
            (self.folder / "sentinel.conf").touch()
            self._mode = [self.folder / "sentinel.conf", "--sentinel"]
        self.client = redis.Redis(
            "127.0.0.1", self.port, password=options.get("requirepass"), retry=None, protocol=2
        )
        self.process = None

    def start(self):
        arguments = [
            str(p) for name, value in self.options.items() for p in (f"--{name.replace('_', '-')}", value)
        ]
        with (self.folder / "output.log").open("ab") as output:
            self.process = subprocess.Popen(
                [self.binary, *self._mode, *arguments], stdout=output, stderr=output
            )
        blocking(eventually(self._answers))
        return self

    def _answers(self):
        assert self.process.poll() is None, (self.folder / "output.log").read_text()
        try:
            return self.client.ping()
        except redis.RedisError:
            return False

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()
        self.client.connection_pool.disconnect()

    def cluster(self, *arguments):
        return self.client.execute_command("CLUSTER", *arguments)

    def cut_off(self, primary):
        """As a replica, it gets nothing more from its primary until `rejoin`."""
        self.client.config_set("masteruser", "nobody", "masterauth", "wrong")
        primary.client.client_kill_filter(_type="replica")

    def rejoin(self):
        self.client.config_set("masteruser", "", "masterauth", "")

    def is_following(self):
        info = self.client.info()
        # After a full copy, a replica's data is not on its disk until its append-only file is rewritten.
        rewriting = info["aof_rewrite_in_progress"] or info["aof_rewrite_scheduled"]
        return info.get("master_link_status") == "up" and not rewriting

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def flush(self):
        self.client.flushall()

    def owner_of(self, key):
        return self

    def client_for(self, key):
        return self.client

    def healthy(self):
        return self._answers()

    @property
    def shards(self):
        return [self]

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *_):
        self.kill()


class ReplicatedRedis:
    """A primary and its replica. The URL always leads to the primary, as a hosted service's does."""

    def __init__(self, folder, **options):
        self.primary, self.replica = (
            RedisServer(Path(folder) / name, **{"repl_diskless_sync_delay": 0} | options) for name in "ab"
        )
        self.url = self.primary.url

    @property
    def shards(self):
        return [self.primary]

    def client_for(self, key):
        return self.primary.client

    def healthy(self):
        return self.primary.healthy()

    def start_replica(self):
        self.replica.start().client.replicaof("127.0.0.1", self.primary.port)
        blocking(eventually(self.replica.is_following))
        # After a full copy, the primary may take another second to send what follows.
        self.primary.client.pipeline(transaction=False).publish("any", "").wait(1, 30_000).execute()

    def fail_over(self):
        """Kills the primary. The replica is promoted with what it has, and the two swap ports."""
        old, new = self.primary, self.replica
        old.kill()
        new.client.replicaof("NO", "ONE")
        new.client.config_set("port", old.port)
        new.client.connection_pool.disconnect()
        for name in "port", "url", "client":
            vars(old)[name], vars(new)[name] = vars(new)[name], vars(old)[name]
        old.options["port"], new.options["port"] = old.port, new.port
        self.primary, self.replica = new, old

    def __enter__(self):
        try:
            self.primary.start()
            self.start_replica()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.primary.kill()
        self.replica.kill()


class RedisCluster:
    def __init__(self, folder, tls=False, **options):
        self.shards = []
        for number in range(3):
            own = {"tls_port": free_port(), "tls_cluster": "yes"} if tls else {}
            own |= {"cluster_enabled": "yes", "cluster_port": free_port()}
            self.shards.append(RedisServer(Path(folder) / str(number), **own, **options))
        self.url = self.shards[0].url
        self._folder, self._options = Path(folder), options
        self._servers = list(self.shards)
        self._owners = [self.shards[slot * 3 // SLOTS] for slot in range(SLOTS)]

    def start(self):
        for epoch, shard in enumerate(self.shards, 1):
            shard.start()
            slots = [slot for slot, owner in enumerate(self._owners) if owner is shard]
            shard.cluster("ADDSLOTSRANGE", slots[0], slots[-1])
            shard.cluster("SET-CONFIG-EPOCH", epoch)
        for shard in self.shards[1:]:
            self.shards[0].cluster("MEET", "127.0.0.1", shard.port, shard.options["cluster_port"])
        blocking(eventually(self.healthy))
        return self

    def healthy(self):
        reports = (shard.cluster("INFO") for shard in self.shards)
        return all(b"cluster_state:ok" in report for report in reports)

    def owner_of(self, key):
        return self._owners[redis.crc.key_slot(key.encode())]

    def client_for(self, key):
        return self.owner_of(key).client

    def add_replica(self, primary):
        """Returns once the replica holds the primary's data, and every shard knows its role."""
        folder = self._folder / str(len(self._servers))
        options = {"cluster_enabled": "yes", "cluster_port": free_port()} | self._options
        replica = RedisServer(folder, **options)
        self._servers.append(replica)
        replica.start()
        primary.client.config_set("repl-diskless-sync-delay", 0)
        for shard in self.shards:
            replica.cluster("MEET", "127.0.0.1", shard.port, shard.options["cluster_port"])
        primary_id = primary.cluster("MYID")
        blocking(eventually(lambda: primary_id in replica.cluster("NODES")))
        replica.cluster("REPLICATE", primary_id)
        blocking(eventually(lambda: replica.client.info("replication")["master_link_status"] == "up"))
        follows = b" %b " % primary_id
        blocking(eventually(lambda: all(follows in shard.cluster("NODES") for shard in self.shards)))
        return replica

    def promote(self, replica, primary, *how):
        """`how` is nothing for an orderly failover, or TAKEOVER when the primary is gone."""
        replica.cluster("FAILOVER", *how)
        self.await_promotion(replica, primary)

    def await_promotion(self, replica, primary):
        blocking(eventually(lambda: replica.client.info("replication")["role"] == "master"))
        self.shards[self.shards.index(primary)] = replica
        self._owners = [replica if owner is primary else owner for owner in self._owners]

    def move_slot(self, key, between_keys=lambda: None):
        """Moves the slot of `key` to the next shard, one key at a time."""
        with self.migrating(key, between_keys):
            pass

    @contextmanager
    def migrating(self, key, between_keys=lambda: None):
        """Gives a function that moves a key of the slot. The remaining keys move when the block ends."""
        # A target that has not heard the latest epochs takes the slot with too low a one, and loses it again.
        blocking(eventually(self._agrees))
        slot = redis.crc.key_slot(key.encode())
        source = self._owners[slot]
        target = self.shards[(self.shards.index(source) + 1) % len(self.shards)]
        source_id, target_id = (shard.cluster("MYID") for shard in (source, target))
        target.cluster("SETSLOT", slot, "IMPORTING", source_id)
        source.cluster("SETSLOT", slot, "MIGRATING", target_id)

        def migrate(key):
            source.client.execute_command("MIGRATE", "127.0.0.1", target.port, "", 0, 5000, "KEYS", key)

        yield migrate
        while keys := source.cluster("GETKEYSINSLOT", slot, 1):
            migrate(*keys)
            between_keys()
        for shard in (target, source, *(s for s in self.shards if s not in (source, target))):
            shard.cluster("SETSLOT", slot, "NODE", target_id)
        self._owners[slot] = target
        blocking(eventually(self._agrees))

    def _agrees(self):
        """Whether all shards have the same picture of every primary's epoch and slots."""

        def picture(shard):
            nodes = (line.split() for line in shard.cluster("NODES").splitlines())
            return frozenset((node[0], node[6], *node[8:]) for node in nodes if node[8:])

        return len(set(map(picture, self.shards))) == 1

    def flush(self):
        for shard in self.shards:
            shard.flush()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *_):
        for server in self._servers:
            server.kill()
