"""The faults. Each is done, and then mended as an init system or a host would: nobody helps the nodes."""

import asyncio
import random
import signal
from typing import NamedTuple

from napoleon.store.keys import PARTITIONS, outbox_key
from tests.support.waiting import blocking, eventually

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
)
_LONG_FREEZE_SECONDS = 4.5
"""Long enough for nodes to give up on writes that Redis then carries out after all."""


class Fault(NamedTuple):
    kind: str
    target: int
    seconds: float


def schedule(seed, count, cluster):
    """Rounds in which every kind comes once, in a seeded order."""
    rng, faults = random.Random(seed), []
    kinds = KINDS + ("move_slots",) * cluster
    while len(faults) < count:
        for kind in rng.sample(kinds, len(kinds)):
            long = kind == "freeze_redis" and len(faults) >= len(kinds) and rng.random() < 0.5
            faults.append(
                Fault(kind, rng.randrange(60), _LONG_FREEZE_SECONDS if long else rng.uniform(0.1, 0.6))
            )
    return faults[:count]


class Saboteur:
    def __init__(self, storage, nodes, tap):
        self._storage = storage
        self._nodes = nodes
        self._tap = tap
        self._restarts = {}

    async def inflict(self, fault):
        await getattr(self, f"_{fault.kind}")(fault)

    async def mended(self):
        """Nodes start again in the background, while the next faults strike."""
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
        """Its clients resend to other nodes, and then it wakes with their first tries still in hand."""
        node = await self._node(fault)
        node.process.send_signal(signal.SIGSTOP)
        try:
            await asyncio.sleep(0.1)
            self._cut(line for line in self._tap.lines if line.node_url == node.url)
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

    async def _fill_redis(self, fault):
        self._shard(fault).client.config_set("maxmemory", 1)
        await asyncio.sleep(fault.seconds)
        self._shard(fault).client.config_set("maxmemory", 0)

    def _cut(self, lines):
        for line in list(lines):
            line.transport.abort()

    async def _cut_sockets(self, fault):
        self._cut(self._tap.lines[fault.target % 2 :: 2])

    async def _lose_replies(self, fault):
        lines = list(self._tap.lines)
        for line in lines:
            line.deaf = True
        await asyncio.sleep(fault.seconds)
        self._cut(lines)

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
