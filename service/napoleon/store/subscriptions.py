"""Sharded pub/sub, treated as a hint: subscribers are told whenever they may have missed something."""

import asyncio
import logging
from collections import Counter
from typing import Protocol

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError

from napoleon.runtime.tasks import Tasks, report, until_one_fails

from .database import Database
from .endpoint import Address, pack_command
from .link import CONNECT_SECONDS

log = logging.getLogger(__name__)

_RETRY_SECONDS = 0.25
_PING_SECONDS = 3
_SWEEP_SECONDS = 3
_SWEEP_BATCH, _SWEEP_PAUSE = 50, 0.1


class Subscriber(Protocol):
    def hear(self, message: bytes) -> None: ...

    def resync(self, routine: bool) -> None:
        """Messages may have been lost: read the stream. `routine` if only the slow timer suspects it."""


class Subscriptions:
    """At most one subscriber a channel, over one connection a shard."""

    def __init__(self, database: Database, tasks: Tasks) -> None:
        self._database = database
        self._tasks = tasks
        self._subscribers: dict[str, Subscriber] = {}
        self._shard_of: dict[str, _Shard] = {}
        self._shards: dict[Address, _Shard] = {}
        self.confirmed: set[str] = set()
        """The channels on which Redis counts this node as a listener."""
        tasks.every(_SWEEP_SECONDS, self._sweep)

    def subscribe(self, channel: str, subscriber: Subscriber) -> None:
        self._subscribers[channel] = subscriber
        if channel not in self._shard_of:
            self._place(channel)

    def unsubscribe(self, channel: str) -> None:
        self._subscribers.pop(channel, None)
        self.confirmed.discard(channel)
        if shard := self._shard_of.pop(channel, None):
            shard.leaving[channel] += 1
            shard.send("SUNSUBSCRIBE", channel)

    def _place(self, channel: str) -> None:
        address = self._database.address_of(channel)
        if address not in self._shards:
            self._shards[address] = _Shard()
            self._tasks.spawn(self._serve(address, self._shards[address]))
        shard = self._shard_of[channel] = self._shards[address]
        shard.send("SSUBSCRIBE", channel)

    async def _serve(self, address: Address, shard: "_Shard") -> None:
        """Listens to one shard until anything is amiss, then places all its channels afresh."""
        connection = self._database.endpoint.connection(address)
        failovers = self._database.failovers
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                await connection.connect()  # type: ignore[no-untyped-call]
            await until_one_fails(
                shard.write(connection), shard.ping(), self._read(connection, shard), self._outlast(failovers)
            )
        except (RedisError, OSError) as error:
            log.debug("subscriptions lost", extra={"cause": self._database.endpoint.explain(error)})
        except Exception as error:
            report(error)
        finally:
            await connection.disconnect(nowait=True)
        self.confirmed.difference_update(self._channels_of(shard))
        await asyncio.sleep(_RETRY_SECONDS)
        del self._shards[address]
        for channel in self._channels_of(shard):
            self._place(channel)

    async def _outlast(self, failovers: int) -> None:
        """A demoted primary keeps its subscribers, but the new one does not count them, and stays silent."""
        while self._database.failovers == failovers:  # noqa: ASYNC110
            await asyncio.sleep(_RETRY_SECONDS)
        raise ConnectionResetError("a primary has been replaced")

    def _channels_of(self, shard: "_Shard") -> list[str]:
        return [channel for channel, home in self._shard_of.items() if home is shard]

    async def _read(self, connection: AbstractConnection, shard: "_Shard") -> None:
        while True:
            reply = await connection.read_response()
            shard.heard = True
            if not isinstance(reply, list) or len(reply) != 3:
                continue
            kind, channel = reply[0], reply[1].decode()
            if kind == b"sunsubscribe":
                shard.confirm_leaving(channel)
            elif self._shard_of.get(channel) is shard and channel not in shard.leaving:
                try:
                    if kind == b"smessage":
                        self._subscribers[channel].hear(reply[2])
                    else:
                        self.confirmed.add(channel)
                        self._subscribers[channel].resync(routine=False)
                except Exception as error:
                    report(error)

    async def _sweep(self) -> None:
        """Catches a lost last message, which no later one would reveal. Paced, to bound its cost."""
        for count, channel in enumerate(list(self._subscribers), 1):
            if subscriber := self._subscribers.get(channel):
                subscriber.resync(routine=True)
            if count % _SWEEP_BATCH == 0:
                await asyncio.sleep(_SWEEP_PAUSE)


class _Shard:
    """The sending side of one subscription connection."""

    def __init__(self) -> None:
        self.leaving: Counter[str] = Counter()
        self.heard = True
        self._unsent: list[bytes] = []
        self._wake = asyncio.Event()

    def send(self, *command: str) -> None:
        self._unsent.append(pack_command(command))
        self._wake.set()

    def confirm_leaving(self, channel: str) -> None:
        if channel not in self.leaving:
            raise ConnectionResetError("a channel's slot has moved to another shard")
        self.leaving[channel] -= 1
        if not self.leaving[channel]:
            del self.leaving[channel]

    async def write(self, connection: AbstractConnection) -> None:
        while True:
            await self._wake.wait()
            self._wake.clear()
            batch, self._unsent = b"".join(self._unsent), []
            await connection.send_packed_command(batch, check_health=False)

    async def ping(self) -> None:
        while self.heard:
            self.heard = False
            self.send("PING")
            await asyncio.sleep(_PING_SECONDS)
        raise TimeoutError("Redis stopped answering")
