"""The faults. Each is injected and then repaired as an init system would. Nodes must recover unaided."""

import asyncio
import random
import signal
from typing import NamedTuple

from napoleon.store.redis.keys import PARTITIONS, outbox_key
from tests.support.faults.archiving import ARCHIVING, WAKING, holding_up
from tests.support.nodes import Remote
from tests.support.redis_servers import RedisCluster
from tests.support.waiting import blocking, eventually

_WORK = {"archiving": ARCHIVING, "waking": WAKING}
KINDS = (
    "kill_node",
    "stop_node",
    "freeze_node",
    "kill_redis",
    "freeze_redis",
    "fill_redis",
    "cut_sockets",
    "lose_replies",
    "cut_redis_links",
    "cut_subscriptions",
    "flush_scripts",
    "freeze_archive",
    *(f"kill_{victim}_while_{work}" for victim in ("node", "redis", "archive") for work in _WORK),
)
_FAILOVERS = ("fail_over", "fail_over_lagging")
KINDS_BY_SET_UP = {
    "single": KINDS,
    "replica": KINDS + _FAILOVERS,
    "cluster": (*KINDS, *_FAILOVERS, "move_slots"),
}
_MAY_BE_LONG = ("freeze_redis", "freeze_archive", "fail_over_lagging")
_LONG_SECONDS = 4
"""Long enough for nodes to give up on writes that the store then carries out after all."""


class Fault(NamedTuple):
    kind: str
    target: int
    seconds: float


def schedule(seed, count, kinds):
    """Rounds in which every kind comes once, in a seeded order."""
    rng, faults = random.Random(seed), []
    while len(faults) < count:
        for kind in rng.sample(kinds, len(kinds)):
            long = kind in _MAY_BE_LONG and len(faults) >= len(kinds) and rng.random() < 0.25
            faults.append(Fault(kind, rng.randrange(60), _LONG_SECONDS if long else rng.uniform(0.05, 0.35)))
    return faults[:count]


class Injector:
    def __init__(self, storage, replica, postgres, nodes, balancer, *, nodes_wait):
        self._nodes_wait = nodes_wait
        self._postgres = postgres
        self._storage = storage
        self._nodes = nodes
        self._balancer = balancer
        self._replica = replica
        self._restarts = {}

    async def inject(self, fault):
        kind, _, work = fault.kind.partition("_while_")
        inject = getattr(self, f"_{kind}")
        if not work:
            await inject(fault)
            return
        await self.repaired()
        async with holding_up(self._postgres, _WORK[work]) as (node, let_go):
            # Half of the time the work gets past SQL, and is held again at its write to Redis.
            if fault.target // 6 % 2:
                for shard in self._storage.shards:
                    shard.client.client_pause(150, all=False)
                let_go()
                await asyncio.sleep(0.03)
            await inject(fault._replace(target=node) if kind == "kill_node" else fault)

    async def repaired(self):
        """Nodes start again in the background, while the next faults are injected."""
        await asyncio.gather(*self._restarts.values())

    async def _node(self, fault):
        node = self._nodes[fault.target % len(self._nodes)]
        if restart := self._restarts.pop(node, None):
            await restart
        return node

    def _shard(self, fault):
        return self._storage.shards[fault.target % len(self._storage.shards)]

    def _restart(self, node):
        def start():
            # A node refuses to start while Redis is away, as it may be for the next fault.
            for tries_left in reversed(range(10)):
                try:
                    return node.start()
                except AssertionError:
                    if not tries_left or node.process.poll() is None:
                        raise
            return None

        self._restarts[node] = asyncio.ensure_future(asyncio.to_thread(start))

    async def _kill_node(self, fault):
        node = await self._node(fault)
        await asyncio.to_thread(node.kill)
        self._restart(node)

    async def _stop_node(self, fault):
        node = await self._node(fault)
        assert await asyncio.to_thread(node.stop) == 0, node.log.read_text()
        self._restart(node)

    async def _freeze_node(self, fault):
        """Its clients resend to other nodes. It then wakes, and handles their first tries too."""
        node = await self._node(fault)
        node.process.send_signal(signal.SIGSTOP)
        try:
            await asyncio.sleep(0.1)
            self._cut(socket for socket in self._balancer.sockets if socket.node_url == node.url)
            await asyncio.sleep(fault.seconds)
        finally:
            node.process.send_signal(signal.SIGCONT)

    async def _kill_redis(self, fault):
        shard = self._shard(fault)
        await asyncio.to_thread(shard.kill)
        await asyncio.sleep(fault.seconds)
        await asyncio.to_thread(shard.start)
        await asyncio.to_thread(blocking, eventually(self._storage.healthy))

    async def _freeze_redis(self, fault):
        self._shard(fault).freeze()
        await asyncio.sleep(fault.seconds)
        self._shard(fault).thaw()

    async def _kill_archive(self, fault):
        await asyncio.to_thread(self._postgres.kill)
        await asyncio.sleep(fault.seconds)
        await asyncio.to_thread(self._postgres.start)

    async def _freeze_archive(self, fault):
        self._postgres.freeze()
        await asyncio.sleep(fault.seconds)
        self._postgres.thaw()

    async def _fill_redis(self, fault):
        self._shard(fault).client.config_set("maxmemory", 1)
        await asyncio.sleep(fault.seconds)
        self._shard(fault).client.config_set("maxmemory", 0)

    def _cut(self, sockets):
        for socket in list(sockets):
            socket.transport.abort()

    async def _cut_sockets(self, fault):
        self._cut(self._balancer.sockets[fault.target % 2 :: 2])

    async def _lose_replies(self, fault):
        sockets = list(self._balancer.sockets)
        for socket in sockets:
            socket.losing_replies = True
        await asyncio.sleep(fault.seconds)
        self._cut(sockets)

    async def _cut_redis_links(self, fault):
        """While writes are held, so that there are commands under way to lose."""
        client = self._shard(fault).client
        client.client_pause(50, all=False)
        await asyncio.sleep(0.05)
        client.client_kill_filter(_type="normal")

    async def _cut_subscriptions(self, fault):
        for shard in self._storage.shards:
            shard.client.client_kill_filter(_type="pubsub")

    async def _flush_scripts(self, fault):
        for shard in self._storage.shards:
            shard.client.script_flush()

    async def _move_slots(self, fault):
        for partition in range(fault.target % 8, PARTITIONS, 8):
            await asyncio.to_thread(self._storage.move_slot, outbox_key(partition))

    async def _fail_over_lagging(self, fault):
        await self._fail_over(fault, lagging=True)

    async def _fail_over(self, fault, lagging=False):
        """The primary dies in the midst of play. If `lagging`, its replica has been cut off for a while."""
        primary, replica = self._storage.shards[0], self._replica
        await self.repaired()
        await eventually(replica.is_following)
        if self._nodes_wait:
            await eventually(lambda: self._replica_is_awaited(primary))
        if lagging:
            replica.cut_off(primary)
            await asyncio.sleep(fault.seconds)
        await (self._elect if isinstance(self._storage, RedisCluster) else self._promote)(primary, replica)
        replica.rejoin()
        self._replica = primary

    async def _replica_is_awaited(self, primary):
        """Nodes learn of a new replica within a second."""
        line = f'napoleon_replicas_awaited{{redis="127.0.0.1:{primary.port}"}} 1'
        for node in self._nodes:
            async with Remote(node.url) as remote:
                if line not in await remote.get("/metrics"):
                    return False
        return True

    async def _promote(self, primary, replica):
        await asyncio.to_thread(self._storage.fail_over)
        await asyncio.to_thread(self._storage.start_replica)

    async def _elect(self, primary, replica):
        """The other shards vote."""
        cluster = self._storage

        def set_timeout(milliseconds):
            for server in (*cluster.shards[1:], replica):
                server.client.config_set("cluster-node-timeout", milliseconds)

        await asyncio.to_thread(primary.kill)
        replica.client.config_set("cluster-replica-no-failover", "no")
        set_timeout(500)
        await asyncio.to_thread(cluster.await_promotion, replica, primary)
        replica.client.config_set("cluster-replica-no-failover", "yes")
        set_timeout(15_000)
        await asyncio.to_thread(primary.start)
        await eventually(lambda: primary.client.info("replication")["role"] == "slave" and cluster.healthy())
