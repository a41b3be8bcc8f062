"""Brings each change to the projections and policies that care about it.

An append that concerns any of them also leaves a note in the outbox. The node that appended runs them at
once, and deletes the note if all succeed. Every node sweeps the outbox for what a failure or a crash left.
"""

import asyncio
from collections.abc import Collection, Sequence
from time import monotonic
from typing import Any, TypeVar

from napoleon.runtime.errors import Refusal
from napoleon.runtime.parking import Parked
from napoleon.runtime.tasks import report

from .aggregate import Aggregate
from .consumer import WAIT_SECONDS, Consumer
from .errors import UnreadableStream
from .log import Outbox, Revision
from .policy import Policy
from .projection import Projection
from .registry import Registry

SomeConsumer = TypeVar("SomeConsumer", bound=Consumer[Any])
_RETRY_SECONDS = 30
"""After a fault in a consumer's code or in the data. An outage is tried again at every sweep."""
_SWEEP_PATIENCE_SECONDS = 30
"""How long a sweep waits for one stream's consumers. They then run on, and a later sweep sees how it went."""


class Delivery:
    def __init__(self, registry: Registry, outbox: Outbox) -> None:
        self.consumers: dict[str, Consumer[Any]] = {}
        self._registry = registry
        self._outbox = outbox
        self._environment = registry.environment
        self._environment.on_append = self._appended
        self._running: set[asyncio.Task[None]] = set()
        self._parked = Parked(_RETRY_SECONDS)
        self._overdue: dict[str, tuple[Revision, list[asyncio.Task[bool]]]] = {}

    @property
    def projections(self) -> dict[str, Projection[Any, Any]]:
        return {name: each for name, each in self.consumers.items() if isinstance(each, Projection)}

    @property
    def is_stuck(self) -> bool:
        """Whether a stream awaits another try, after a fault in a consumer or in its data."""
        return bool(self._parked)

    def add(self, consumer: SomeConsumer) -> SomeConsumer:
        if self.consumers.setdefault(consumer.name, consumer) is not consumer:
            raise ValueError(f"two projections or policies are called {consumer.name}")
        self._environment.consumers[consumer.source.kind].append(consumer)
        return consumer

    async def sweep(self) -> int:
        """Runs every consumer of each stream that has a note, and says how many notes that cleared."""
        return await self._outbox.sweep(self._take_up)

    async def project(self, stream: str) -> None:
        """Projects a stream that has not changed, because something else that its projections read has."""
        repository, id_ = self._registry.locate(stream)
        if (state := await repository.find(id_)) is not None:
            own = [each for each in self.projections.values() if each.source is repository.aggregate]
            if not await _all_succeed(self._begin(stream, state, own, monotonic())):
                raise Refusal("unavailable", "a view could not be written; try again shortly")

    async def caught_up(self, aggregate: Aggregate[Any, Any, Any]) -> None:
        """For the sender of a command, whose reply should come after all that follows from it."""
        for consumer in self._environment.consumers[aggregate.kind]:
            await consumer.caught_up()

    async def drained(self) -> None:
        """Waits for all that this node's appends have set off."""
        while self._running:
            await asyncio.wait(self._running)

    def _appended(self, stream: str, state: object, consumers: Sequence[Consumer[Any]], note: object) -> None:
        work = self._begin(stream, state, consumers, monotonic())

        async def delete_note() -> None:
            if await _all_succeed(work):
                await self._outbox.delete(stream, note)

        self._running.add(task := self._environment.tasks.spawn(delete_note()))
        task.add_done_callback(self._running.discard)

    async def _take_up(self, stream: str, age: float) -> bool:
        if stream in self._parked:
            return False
        try:
            repository, id_ = self._registry.locate(stream)
            state = await repository.find(id_)
        except UnreadableStream:
            self._parked.add(stream)
            return False
        if state is None:
            return True
        revision = repository.stream(id_).revision
        if stream in self._overdue:
            handled, work = self._overdue[stream]
            if not all(task.done() for task in work):
                return False
            del self._overdue[stream]
            if handled == revision:
                return await _all_succeed(work)
        consumers = self._environment.consumers[repository.aggregate.kind]
        work = self._begin(stream, state, consumers, monotonic() - age)
        if work and (await asyncio.wait(work, timeout=_SWEEP_PATIENCE_SECONDS))[1]:
            self._overdue[stream] = revision, work
            return False
        return await _all_succeed(work)

    def _begin(
        self, stream: str, state: object, consumers: Sequence[Consumer[Any]], appended_at: float
    ) -> list[asyncio.Task[bool]]:
        """Each consumer has a task of its own, so one that fails or hangs costs the others nothing."""

        async def run(consumer: Consumer[Any], after: Collection[asyncio.Task[bool]]) -> bool:
            try:
                if unfinished := [task for task in after if not task.done()]:
                    await asyncio.wait(unfinished, timeout=WAIT_SECONDS)
                await consumer.handle(state)
            except Exception as error:
                consumer.errors += 1
                error.add_note(f"in {consumer.name}, for {stream}")
                report(error)
                if not (isinstance(error, Refusal) and error.code == "unavailable"):
                    self._parked.add(stream)
                return False
            finally:
                del consumer.pending[tasks[consumer]]
            consumer.lag.observe(monotonic() - appended_at)
            return True

        tasks: dict[Consumer[Any], asyncio.Task[bool]] = {}
        for stage in (Projection, Policy):
            earlier = list(tasks.values())
            for consumer in consumers:
                if isinstance(consumer, stage):
                    task = tasks[consumer] = self._environment.tasks.spawn(run(consumer, earlier))
                    consumer.pending[task] = appended_at
        return list(tasks.values())


async def _all_succeed(work: Sequence[asyncio.Task[bool]]) -> bool:
    return all([await task for task in work])
