"""What projections and policies share: both follow from the changes of one kind of stream."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic
from typing import Any, Generic

from napoleon.runtime.histogram import Histogram

from .aggregate import Aggregate, S

WAIT_SECONDS = 1.0
"""How long after an append a reader waits for its consumers."""


@dataclass(eq=False, kw_only=True)
class Consumer(Generic[S]):
    """It is given a stream's whole state: perhaps twice, late, on two nodes at once, or without caring."""

    name: str
    source: Aggregate[S, Any, Any]
    cares: Callable[[S | None, S], bool] = lambda before, after: True
    """Whether a change of state concerns it. This is asked at every append, so it must be cheap."""

    lag: Histogram = field(default_factory=Histogram, init=False)
    errors: int = field(default=0, init=False)
    pending: dict[asyncio.Task[bool], float] = field(default_factory=dict, init=False)
    """Its unfinished work on this node, with the time of the append that caused each piece."""

    async def handle(self, state: S) -> None:
        raise NotImplementedError

    async def caught_up(self) -> None:
        """Waits until it has handled this node's recent appends, so that a client reads what it caused."""
        if asyncio.current_task() in self.pending:
            return  # It is reading its own views, and would wait for itself.
        now = monotonic()
        if recent := {task: at for task, at in self.pending.items() if now < at + WAIT_SECONDS}:
            await asyncio.wait(recent, timeout=max(recent.values()) + WAIT_SECONDS - now)
