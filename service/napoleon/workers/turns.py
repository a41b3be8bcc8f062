"""Decides whose job runs next."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from napoleon.protocol.errors import Refusal

MAX_JOBS_AN_OWNER = 4
MAX_WAITING_A_WORKER = 32
RETRY_AFTER_SECONDS = 2


@dataclass(eq=False)
class _Ticket:
    owner: str
    background: bool
    called: asyncio.Event = field(default_factory=asyncio.Event)


class Turns:
    """Shares `size` places round-robin between owners. Background jobs queue apart, and go last."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._waiting: list[_Ticket] = []
        self._running: list[_Ticket] = []
        self._last_turn: Counter[str] = Counter()
        self._turn = 0

    @property
    def queued(self) -> int:
        return len(self._waiting)

    @asynccontextmanager
    async def take(self, owner: str, background: bool) -> AsyncIterator[None]:
        ticket = _Ticket(owner, background)
        self._admit(ticket)
        try:
            self._call_next()
            await ticket.called.wait()
            yield
        finally:
            (self._running if ticket.called.is_set() else self._waiting).remove(ticket)
            if all(other.owner != owner for other in self._waiting + self._running):
                del self._last_turn[owner]
            self._call_next()

    def _admit(self, ticket: _Ticket) -> None:
        own = sum(t.owner == ticket.owner and not t.background for t in self._waiting + self._running)
        alike = sum(t.background == ticket.background for t in self._waiting)
        if own >= MAX_JOBS_AN_OWNER and not ticket.background:
            message = "the solver is still working on your earlier requests; try again in a moment"
        elif alike >= MAX_WAITING_A_WORKER * self._size:
            message = "the solver is busy; try again in a moment"
        else:
            self._waiting.append(ticket)
            # A newcomer goes ahead of whoever had the latest turn, but behind all who waited through it.
            self._last_turn.setdefault(ticket.owner, self._turn - 1)
            return
        raise Refusal("rate_limited", message, retry_after=RETRY_AFTER_SECONDS)

    def _call_next(self) -> None:
        while free := self._size - len(self._running):
            candidates = [ticket for ticket in self._waiting if not ticket.background] or self._waiting
            if free == 1:
                # The last place is kept for an owner who has none, so that one cannot make all others wait.
                busy = {ticket.owner for ticket in self._running}
                candidates = [ticket for ticket in candidates if ticket.owner not in busy]
            if not candidates:
                return
            ticket = min(candidates, key=lambda ticket: self._last_turn[ticket.owner])
            self._turn += 1
            self._last_turn[ticket.owner] = self._turn
            self._waiting.remove(ticket)
            self._running.append(ticket)
            ticket.called.set()
