"""The shapes of load. Each drives any server in the same way."""

import asyncio
import gc
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Sequence
from time import perf_counter

from .meters import percentile
from .results import BUSY, BYTES, CPU, LOAD_CPU, P50, P99, RATE, REDIS_CPU, TOTAL_CPU
from .server import Player, Server
from .websocket import Socket


class Load(ABC):
    settles = False
    """Whether a round's CPU includes what the server does in the background after its last answer."""

    def __init__(self, server: Server, players: Sequence[Player]) -> None:
        self.server = server
        self.players = players
        self.latencies: list[float] = []
        self._bytes = 0
        self._ends_at = 0.0
        self._drained = asyncio.Event()

    async def measure(self, seconds: float) -> dict[str, float]:
        """One round. Nothing is in flight at either end, so the CPU is that of the operations counted."""
        gc.disable()  # A collection here would pass for the server's latency.
        try:
            before, own, began = self.server.cpu(), time.process_time(), perf_counter()
            await self.run(seconds)
            own, took = time.process_time() - own, perf_counter() - began
            if self.settles:
                await self.server.quiet()
            after = self.server.cpu()
        finally:
            gc.enable()
        ordered, count = sorted(self.latencies), len(self.latencies)
        figures = {
            CPU: (after[0] - before[0]) / count * 1e6,
            RATE: count / took,
            P50: percentile(ordered, 0.5) * 1e3,
            P99: percentile(ordered, 0.99) * 1e3,
            BYTES: self._bytes / count,
            BUSY: (after[0] - before[0]) / took * 100,
            LOAD_CPU: own / count * 1e6,
        }
        if self.server.redis_pid:
            figures[REDIS_CPU] = (after[1] - before[1]) / count * 1e6
            figures[TOTAL_CPU] = figures[CPU] + figures[REDIS_CPU]
        return figures

    async def run(self, seconds: float) -> None:
        self.latencies, self._bytes = [], 0
        self._ends_at = perf_counter() + seconds
        self._drained.clear()
        await self._drive()
        await self._drained.wait()

    async def warm_up(self, seconds: float) -> None:
        await self.run(seconds)
        if self.settles:
            await self.server.quiet()

    def stop(self) -> None:
        self._ends_at = 0

    @abstractmethod
    async def _drive(self) -> None: ...


class FlatOut(Load):
    """`window` moves in flight, made by the players in turn."""

    def __init__(self, server: Server, players: Sequence[Player], window: int) -> None:
        super().__init__(server, players)
        self._idle = deque(players)
        self._window = window
        for player in players:
            player.on_answer = self._answered

    async def _drive(self) -> None:
        for _ in range(self._window):
            self._move(perf_counter())

    def _move(self, due_at: float) -> None:
        player = self._idle.popleft()
        player.due_at = due_at
        player.move()

    def _answered(self, player: Player, size: int) -> None:
        now = perf_counter()
        self.latencies.append(now - player.due_at)
        self._bytes += size
        self._idle.append(player)
        self._go_on(now)

    def _go_on(self, now: float) -> None:
        if now < self._ends_at:
            self._move(now)
        elif len(self._idle) == len(self.players):
            self._drained.set()


class FirstMovesToo(FlatOut):
    """Only `window` games are warmed up, so the first move of every other game is measured."""

    settles = True

    async def warm_up(self, seconds: float) -> None:
        await FlatOut(self.server, self.players[: self._window], self._window).run(seconds)
        for player in self.players:
            player.on_answer = self._answered
        await self.server.quiet()


class Paced(FlatOut):
    """Moves at an even rate. One that finds every player waiting counts that wait as latency."""

    def __init__(self, server: Server, players: Sequence[Player], rate: int) -> None:
        super().__init__(server, players, len(players))
        self._rate = rate
        self._overdue: deque[float] = deque()
        self._unanswered = 0

    async def _drive(self) -> None:
        began, made = perf_counter(), 0
        self._unanswered = total = max(1, round((self._ends_at - began) * self._rate))
        while made < total:
            now = perf_counter()
            while made < total and made <= (now - began) * self._rate:
                made += 1
                if self._idle:
                    self._move(now)
                else:
                    self._overdue.append(now)
            await asyncio.sleep(0.001)

    def _go_on(self, now: float) -> None:
        self._unanswered -= 1
        if self._overdue:
            self._move(self._overdue.popleft())
        elif not self._unanswered:
            self._drained.set()


class Broadcast(Load):
    """One player moves again as soon as every spectator has the last move. An operation is one delivery."""

    def __init__(self, server: Server, player: Player, spectators: Sequence[Socket]) -> None:
        super().__init__(server, [player])
        self._player = player
        self._audience = len(spectators)
        self._is_delivery = server.is_delivery
        self._awaited = 0
        player.on_answer = lambda _player, _size: self._count()
        for spectator in spectators:
            spectator.on_message = self._heard

    async def _drive(self) -> None:
        self._move()

    def _move(self) -> None:
        self._awaited = self._audience + 1
        self._player.due_at = perf_counter()
        self._player.move()

    def _heard(self, message: bytes) -> None:
        if self._is_delivery(message):
            self.latencies.append(perf_counter() - self._player.due_at)
            self._bytes += len(message)
            self._count()

    def _count(self) -> None:
        self._awaited -= 1
        if not self._awaited:
            if perf_counter() < self._ends_at:
                self._move()
            else:
                self._drained.set()
