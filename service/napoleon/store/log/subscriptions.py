"""Sharded pub/sub, treated as a hint: subscribers are told whenever they may have missed something."""

import asyncio
import logging
from collections import Counter
from typing import Any, Protocol

from redis.exceptions import NoPermissionError, RedisError

from napoleon.runtime.tasks import Tasks, report
from napoleon.store.redis.database import Database
from napoleon.store.redis.endpoint import Address, pack_command
from napoleon.store.redis.pipe import Pipe, open_pipe

log = logging.getLogger(__name__)

_RETRY_SECONDS = 0.25
_FORBIDDEN_RETRY_SECONDS = 10
_PING_SECONDS = 3
_SWEEP_SECONDS = 3
_SWEEP_BATCH, _SWEEP_PAUSE = 50, 0.1


class Subscriber(Protocol):
    def hear(self, message: bytes) -> None: ...

    def resync(self, routine: bool) -> None:
        """Messages may have been lost: read the stream. `routine` for the periodic sweep."""


class Subscriptions:
    """At most one subscriber a channel, over one connection a shard. Callers name a channel by its key."""

    def __init__(self, database: Database, tasks: Tasks) -> None:
        self._database = database
        self._tasks = tasks
        self._suffix = database.endpoint.channel_suffix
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
            shard.send("SUNSUBSCRIBE", channel + self._suffix)

    def _place(self, channel: str) -> None:
        address = self._database.address_of(channel)
        if address not in self._shards:
            self._shards[address] = _Shard()
            self._tasks.spawn(self._serve(address, self._shards[address]))
        shard = self._shard_of[channel] = self._shards[address]
        shard.send("SSUBSCRIBE", channel + self._suffix)

    async def _serve(self, address: Address, shard: "_Shard") -> None:
        """Listens to one shard until anything goes wrong, then places all its channels afresh."""
        try:
            await self._listen(address, shard)
        except (RedisError, OSError) as error:
            log.debug("subscriptions lost", extra={"cause": self._database.endpoint.explain(error)})
        except Exception as error:
            report(error)
        self.confirmed.difference_update(self._channels_of(shard))
        await asyncio.sleep(_FORBIDDEN_RETRY_SECONDS if shard.forbidden else _RETRY_SECONDS)
        del self._shards[address]
        for channel in self._channels_of(shard):
            self._place(channel)

    async def _listen(self, address: Address, shard: "_Shard") -> None:
        """Raises the reason why the connection is of no more use."""
        failovers = self._database.failovers
        pipe = await open_pipe(self._database.endpoint, address)
        try:
            pipe.on_push = lambda push: self._receive(shard, push)
            shard.attach(pipe)
            while pipe.heard:
                pipe.heard = False
                shard.send("PING")
                for _ in range(round(_PING_SECONDS / _RETRY_SECONDS)):
                    await asyncio.wait([pipe.broken], timeout=_RETRY_SECONDS)
                    if pipe.broken.done():
                        raise pipe.broken.result()
                    # A demoted primary keeps its subscribers. The new one counts none, so it stays silent.
                    if self._database.failovers != failovers:
                        raise ConnectionResetError("a primary has been replaced")
            raise TimeoutError("Redis stopped answering")
        finally:
            pipe.abort()

    def _channels_of(self, shard: "_Shard") -> list[str]:
        return [channel for channel, home in self._shard_of.items() if home is shard]

    def _receive(self, shard: "_Shard", push: Any) -> None:
        if isinstance(push, RedisError) and not str(push).startswith("MISCONF"):
            shard.forbidden = isinstance(push, NoPermissionError)
            raise ConnectionResetError(str(push))
        if not isinstance(push, list) or len(push) != 3:
            return
        kind, channel = push[0], push[1].decode().removesuffix(self._suffix)
        if kind == b"sunsubscribe":
            shard.confirm_leaving(channel)
        elif self._shard_of.get(channel) is shard and channel not in shard.leaving:
            try:
                if kind == b"smessage":
                    self._subscribers[channel].hear(push[2])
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
    """The sending side of one subscription connection. Commands are kept until it is open."""

    def __init__(self) -> None:
        self.leaving: Counter[str] = Counter()
        """For each channel, the SUNSUBSCRIBE commands that Redis has yet to confirm."""
        self.forbidden = False
        self._unsent: list[bytes] = []
        self._pipe: Pipe | None = None

    def attach(self, pipe: Pipe) -> None:
        self._pipe = pipe
        self._flush()

    def send(self, *command: str) -> None:
        if not self._unsent:
            asyncio.get_running_loop().call_soon(self._flush)
        self._unsent.append(pack_command(command))

    def confirm_leaving(self, channel: str) -> None:
        if channel not in self.leaving:
            raise ConnectionResetError("a channel's slot has moved to another shard")
        self.leaving[channel] -= 1
        if not self.leaving[channel]:
            del self.leaving[channel]

    def _flush(self) -> None:
        if self._pipe and self._unsent:
            self._pipe.write(b"".join(self._unsent))
            self._unsent.clear()
