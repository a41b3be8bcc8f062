"""One Redis or a Redis Cluster behind one interface: routing, redirects and script loading.

On a shard with replicas, a write is answered only once a replica has it. Keys under `temp:` are excepted.
"""

import asyncio
import logging
import math
import re
import time
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot
from redis.exceptions import (
    AskError,
    ClusterCrossSlotError,
    MovedError,
    NoScriptError,
    ReadOnlyError,
    RedisError,
    ResponseError,
    TryAgainError,
)

from napoleon.runtime.errors import Refusal, StartupError
from napoleon.runtime.tasks import Tasks, gather

from .endpoint import NO_SENTINEL, Address, Argument, Command, Endpoint, pack_command
from .errors import NO_REPLICA, AcrossSlots, Unavailable
from .keys import is_temp, stream_name
from .link import Link
from .pipe import Recipient, Reply
from .replicas import Replicas
from .scripts import Script

log = logging.getLogger(__name__)

_REDIRECT_SECONDS = 3
_REMAP_SECONDS = 1
_APPEND_WITH_NOTE = ("EVALSHA", Script(__file__, "../log/append").sha, "2")
_EVEN_IF_FULL = Script(__file__, "even_if_full")
_READS = re.compile(
    r"M?GET|GETRANGE|EXISTS|TYPE|P?TTL|H(M?GET|GETALL|KEYS|VALS|EXISTS)|S(M?ISMEMBER|MEMBERS)"
    r"|Z(M?SCORE|(REV)?RANK|(LEX)?COUNT|(REV)?RANGE(BY\w+)?)|[LX](REV)?RANGE|\w+(LEN|CARD|SCAN)|SPUBLISH"
)


@cache
def _only_reads(name: str) -> bool:
    """Of a command's name or a script's hash. What is not known to be a read counts as a write."""
    return b"no-writes" in Script.sources.get(name, b"").partition(b"\n")[0] or bool(_READS.fullmatch(name))


class WrongType(Refusal):
    """A key holds another kind of value than the one that was stored there."""

    def __init__(self) -> None:
        super().__init__("internal", "the stored data is damaged; the host's log says more")


@dataclass(slots=True)
class _Write:
    """Takes the reply to a write, and leaves it with the replicas of the shard that gave it."""

    recipient: Recipient
    replicas: Replicas

    def done(self) -> bool:
        return self.recipient.done()

    def set_result(self, value: Any, /) -> None:
        self.replicas.hold(self.recipient, value)

    def set_exception(self, error: Exception, /) -> None:
        self.recipient.set_exception(error)


class Database:
    def __init__(self, url: str, replicas: int | None = None) -> None:
        """`replicas` must have each write. None asks for one, on each shard for as long as it has any."""
        self.endpoint = Endpoint(url)
        self.replicated = bool(replicas)
        """Whether any shard has had a replica to wait for."""
        self.sharded = False
        """Whether a script must keep to one slot: on a cluster, or behind a proxy that has hidden one."""
        self.replicas: dict[Address, Replicas] = {}
        self.with_replicas: set[Address] = set()
        """The primaries for which the cluster's slot map names a replica."""
        self._wanted = replicas
        self._tasks = Tasks()
        self._links: dict[Address, tuple[Link, asyncio.Task[None]]] = {}
        self._slots: list[Address] | None = None
        """The primary of each slot, or None without a cluster."""
        self._mapped: set[Address] = set()
        self.failovers = 0
        """Rises whenever a server that was a primary may be one no longer."""
        self._refusal_logged_at = -math.inf

    async def connect(self) -> None:
        info = await self.info(None, "default")
        if "sentinel" in (info.get("redis_mode"), info.get("server_mode")):
            raise StartupError(NO_SENTINEL)
        if info.get("cluster_enabled") == "1":
            self.sharded = True
            await self._map_slots(None)
            self._tasks.every(_REMAP_SECONDS, self._remap)
        elif len(self.endpoint.seeds) > 1:
            raise StartupError("the Redis URL names several hosts, which only a Redis Cluster can have")
        for address in self.primaries:
            await self._replicas_of(address).survey()

    async def close(self) -> None:
        await self._tasks.close()
        await gather(replicas.close() for replicas in self.replicas.values())

    @property
    def primaries(self) -> set[Address]:
        return {None} if self._slots is None else set(self._slots)

    def address_of(self, key: str) -> Address:
        return None if self._slots is None else self._slots[key_slot(key.encode())]

    def send(self, key: str, command: Command) -> Reply:
        """Runs a command on the server that holds `key`."""
        if not self._must_last(key, command):
            return self.send_unconfirmed(key, command)
        reply = asyncio.get_running_loop().create_future()
        self.submit(key, command, pack_command(command), reply)
        return reply

    def send_unconfirmed(self, key: str, command: Command) -> Reply:
        """As `send`, for a write that a failover may undo at no cost. It waits for no replica."""
        return self._link(self.address_of(key)).send(command, self._on_refusal)

    def submit(self, key: str, command: Command, packed: bytes, recipient: Recipient) -> None:
        """As `send`, for a writer that has packed the command and brings its own recipient."""
        address = self.address_of(key)
        if self.replicated:
            recipient = write = _Write(recipient, self._replicas_of(address))
            if write.replicas.stalled:
                write.set_exception(Unavailable(NO_REPLICA))
                return
        self._link(address).submit(command, packed, recipient, self._on_refusal)

    def before_next_write(self, submit: Callable[[], None]) -> None:
        """Calls `submit` at the end of this loop tick, in time for its commands to go with the others."""
        self._link(None).before_next_write(submit)

    def replicas_for(self, key: str) -> Replicas:
        return self._replicas_of(self.address_of(key))

    async def confirm(self, key: str) -> None:
        """Raises `Unavailable` unless all that has just been read from a key will outlast a failover."""
        if self.replicated:
            reply = asyncio.get_running_loop().create_future()
            self.replicas_for(key).hold(reply, None)
            await reply

    def call(self, command: str, key: str, *arguments: Argument) -> Reply:
        """Runs a command whose first argument is its key."""
        return self.send(key, (command, key, *arguments))

    def call_even_if_full(self, command: str, key: str, *arguments: Argument) -> Reply:
        """As `call`, for a small write that must succeed at Redis's memory ceiling too."""
        return self.run(_EVEN_IF_FULL, [key], command, *arguments)

    def run(self, script: Script, keys: Sequence[str], *arguments: Argument) -> Reply:
        return self.send(keys[0], ("EVALSHA", script.sha, len(keys), *keys, *arguments))

    async def ask(self, address: Address, *command: Argument) -> Any:
        """Runs a command without a key on one server. Raises `ResponseError` if it is refused."""
        reply = await self._link(address).send(command)
        if isinstance(reply, ResponseError):
            raise reply
        if isinstance(reply, RedisError):
            raise self.refused(reply)
        return reply

    async def info(self, address: Address, section: str) -> dict[str, str]:
        lines = (await self.ask(address, "INFO", section)).decode(errors="replace").splitlines()
        return dict(line.split(":", 1) for line in lines if ":" in line)

    async def scan(self, pattern: str, type_: str | None = None) -> AsyncIterator[list[str]]:
        """The matching keys of every shard, in batches. A key may come twice."""
        options: Command = ("MATCH", pattern, "COUNT", 1000, *(("TYPE", type_) if type_ else ()))
        for address in self.primaries:
            cursor = None
            while cursor != b"0":
                cursor, keys = await self.ask(address, "SCAN", cursor or 0, *options)
                yield [key.decode(errors="replace") for key in keys]

    def _must_last(self, key: str, command: Command) -> bool:
        return self.replicated and not (is_temp(key) or _only_reads(command[command[0] == "EVALSHA"]))

    def _replicas_of(self, address: Address) -> Replicas:
        if address not in self.replicas:
            self.replicas[address] = Replicas(self, address, self._link(address), self._wanted)
        return self.replicas[address]

    def _link(self, address: Address) -> Link:
        if address not in self._links:
            link = Link(self.endpoint, address)
            self._links[address] = link, self._tasks.spawn(link.run())
        return self._links[address][0]

    def _on_refusal(self, reply: Recipient, command: Command, error: RedisError) -> None:
        async def settle() -> None:
            try:
                value = await self._try_again(reply, command, error)
            except (Unavailable, WrongType) as failure:
                if not reply.done():
                    reply.set_exception(failure)
            else:
                if not reply.done():
                    reply.set_result(value)

        def give_up(task: asyncio.Task[None]) -> None:
            if (task.cancelled() or task.exception()) and not reply.done():
                reply.set_exception(Unavailable("the command was abandoned"))

        # Whatever else ends the task, the caller must not wait for ever.
        self._tasks.spawn(settle()).add_done_callback(give_up)

    async def _try_again(self, recipient: Recipient, command: Command, reply: Any) -> Any:
        """Only after errors which mean that the command did not run, so that nothing is doubled."""
        key = str(command[3 if command[0] == "EVALSHA" else 1])
        address = self.address_of(key)
        give_up = time.monotonic() + _REDIRECT_SECONDS
        asking, source = False, None
        while isinstance(reply, RedisError):
            if time.monotonic() > give_up:
                raise self.refused(reply)
            if isinstance(reply, NoScriptError):
                source = Script.sources[str(command[1])]
            elif isinstance(reply, AskError) and self._slots:
                address, asking = (reply.host or self._host_of(address), reply.port), True
                if isinstance(reply, MovedError):
                    self._slots[reply.slot_id], asking = address, False
            elif isinstance(reply, TryAgainError):
                if (*command[:2], str(command[2])) == _APPEND_WITH_NOTE:
                    return await self._append_and_note_apart(command)
                await asyncio.sleep(0.02)
                address, asking = self.address_of(key), False
            elif isinstance(reply, ClusterCrossSlotError):
                self.sharded = True
                raise AcrossSlots(str(reply))
            elif "WRONGTYPE" in str(reply) and stream_name(key):
                raise WrongType()  # Not logged: it may be the marker of an archived stream.
            else:
                if isinstance(reply, ReadOnlyError):
                    self.failovers += 1
                    self._link(address).reconnect()
                raise self.refused(reply)
            link = self._link(address)
            if isinstance(recipient, _Write):
                recipient.replicas = self._replicas_of(address)
            if asking:
                link.send(("ASKING",)).cancel()
            reply = await link.send(("EVAL", source, *command[2:]) if source else command)
        return reply

    async def _append_and_note_apart(self, command: Command) -> Any:
        """While a slot migrates, Redis refuses a script with two keys unless both exist on one shard.

        So the outbox gets its note separately: before the events, in case this node dies just after them,
        and again afterwards, in case the first note was handled before they were there.
        """
        stream, outbox = str(command[3]), str(command[4])
        note = ("XADD", outbox, "*", "stream", stream)
        await self.send(outbox, note)
        try:
            return await self.send(stream, (*command[:2], 1, stream, *command[5:]))
        finally:
            await self._send_until_stored(outbox, note)

    async def _send_until_stored(self, key: str, command: Command) -> None:
        """Waits for the first try only."""

        async def repeat() -> None:
            await asyncio.sleep(_REMAP_SECONDS)
            await self._send_until_stored(key, command)

        try:
            await self.send(key, command)
        except Unavailable:
            self._tasks.spawn(repeat())

    def _host_of(self, address: Address) -> str:
        """A cluster gives an empty host to mean that of the server that was asked."""
        return (address or self.endpoint.seeds[0])[0]

    def refused(self, error: RedisError) -> Exception:
        cause = self.endpoint.explain(error)
        if "WRONGTYPE" in str(error):
            log.error("a key holds the wrong kind of value", extra={"cause": cause})
            return WrongType()
        refusal = Unavailable(cause)
        if time.monotonic() > self._refusal_logged_at + 10:
            self._refusal_logged_at = time.monotonic()
            log.warning("Redis refused a command", extra={"cause": cause, "reason": refusal.message})
        return refusal

    async def _remap(self) -> None:
        """Follows failovers, which no redirect announces, and drops the links to nodes that have left."""
        for address in (*self.primaries, None):
            try:
                await self._map_slots(address)
            except (Unavailable, ResponseError):
                continue
            for gone in self._links.keys() - self.primaries - {None}:
                if self._links[gone][0].is_down:
                    self._links.pop(gone)[1].cancel()
                    if replicas := self.replicas.pop(gone, None):
                        await replicas.close()
            for primary in self.primaries:
                self._replicas_of(primary)
            return

    async def _map_slots(self, source: Address) -> None:
        slots: list[Address] = [None] * REDIS_CLUSTER_HASH_SLOTS
        with_replicas: set[Address] = set()
        for first, last, (host, port, _, *extra), *replicas in await self.ask(source, "CLUSTER", "SLOTS"):
            address = (host.decode() if host else self._host_of(source), port)
            metadata = dict(zip(extra[0][::2], extra[0][1::2], strict=True)) if extra else {}
            self.endpoint.host_names[address] = metadata.get(b"hostname", b"").decode()
            slots[first : last + 1] = [address] * (last - first + 1)
            if replicas:
                with_replicas.add(address)
        self._slots, self.with_replicas = slots, with_replicas
        earlier, self._mapped = self._mapped, self.primaries
        if earlier - self._mapped:
            self.failovers += 1
