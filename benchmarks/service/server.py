"""A server under test, in a process of its own, and the clients that load it."""

import asyncio
import contextlib
import os
import re
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable
from pathlib import Path
from typing import ClassVar, Self, TypeVar

import aiohttp

from .failure import Failure
from .meters import cpu_seconds
from .websocket import Socket

T = TypeVar("T")
U = TypeVar("U")

_AT_ONCE = 100
_QUIET_SECONDS, _QUIET_SHARE = 0.2, 0.05
_SERVING = re.compile(rb"serving at http://127\.0\.0\.1:(\d+)\n")


def say(news: str) -> None:
    print(news, file=sys.stderr, flush=True)


def end_process(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    try:
        process.wait(10)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


async def for_each(items: Iterable[T], work: Callable[[T], Awaitable[U]]) -> list[U]:
    """The results in order, with no more under way than a listening socket's backlog takes."""
    waiting = enumerate(items)
    results: dict[int, U] = {}

    async def worker() -> None:
        for place, item in waiting:
            results[place] = await work(item)

    async with asyncio.TaskGroup() as group:
        for _ in range(_AT_ONCE):
            group.create_task(worker())
    return [results[place] for place in sorted(results)]


class Player(ABC):
    """One connection with one game, and at most one move unanswered."""

    on_answer: Callable[["Player", int], None]
    """Called with the size of the answer to a move, once the next can be made."""

    def __init__(self, socket: Socket, game: str) -> None:
        self.socket = socket
        self.game = game
        self.due_at = 0.0
        socket.on_message = self.hear

    @abstractmethod
    def move(self) -> None: ...

    @abstractmethod
    def hear(self, message: bytes) -> None: ...

    async def play(self, moves: int) -> None:
        done = asyncio.Event()

        def go_on(_player: Player, _size: int) -> None:
            nonlocal moves
            moves -= 1
            if moves:
                self.move()
            else:
                done.set()

        self.on_answer = go_on
        self.move()
        await done.wait()


class Server(ABC):
    name: ClassVar[str]
    http: aiohttp.ClientSession
    start_seconds: float
    _process: subprocess.Popen[bytes]

    def __init__(self, folder: Path, fail: Callable[[Exception], None]) -> None:
        self.folder = folder
        self._fail = fail
        self._sockets: list[Socket] = []
        self._port = 0
        self.draws_ahead = False
        self._running = contextlib.AsyncExitStack()

    @abstractmethod
    def command(self) -> list[str]:
        """Starts a server on a free port of loopback, which prints its address."""

    def environment(self) -> dict[str, str]:
        return {}

    def whole_environment(self) -> dict[str, str]:
        # A NAPOLEON_REDIS_URL left in the shell must not aim the load at somebody's real data.
        env = {name: value for name, value in os.environ.items() if not name.startswith("NAPOLEON_")}
        # With nothing to draw ahead, a node makes no puzzles either, which would take the other core.
        quiet = {"NAPOLEON_NO_HOLDS": "1", "NAPOLEON_NO_DRAW_AHEAD": str(int(not self.draws_ahead))}
        return env | {"NODE_ENV": "production", "NAPOLEON_PUZZLES": "0"} | quiet | self.environment()

    @abstractmethod
    async def player(self, number: int) -> Player: ...

    async def mover(self, number: int) -> Player:
        """A player for the rows that measure a move."""
        return await self.player(number)

    @abstractmethod
    async def spectator(self, game: str) -> Socket: ...

    @abstractmethod
    def is_delivery(self, message: bytes) -> bool:
        """Whether a message to a spectator tells of a move."""

    async def audience(self, size: int) -> tuple[Player, list[Socket]]:
        player = await self.player(0)
        return player, await for_each([player.game] * size, self.spectator)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self._port}"

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def redis_pid(self) -> int | None:
        return None

    def cpu(self) -> tuple[float, float]:
        """Seconds that the server and its Redis have used."""
        return cpu_seconds(self.pid), cpu_seconds(self.redis_pid) if self.redis_pid else 0

    async def quiet(self) -> None:
        """Waits for the end of whatever the server does in the background."""
        while True:
            before = sum(self.cpu())
            await asyncio.sleep(_QUIET_SECONDS)
            if sum(self.cpu()) - before < _QUIET_SECONDS * _QUIET_SHARE:
                return

    async def connect(self, path: str) -> Socket:
        socket = Socket(path, lambda error: self._fail(Failure(f"{self.name}: {error}\n{self._log_tail()}")))
        await asyncio.get_running_loop().create_connection(lambda: socket, "127.0.0.1", self._port)
        self._sockets.append(socket)
        await socket.upgraded()
        return socket

    def disconnect_all(self) -> None:
        while self._sockets:
            self._sockets.pop().close()

    async def start(self) -> None:
        began = time.perf_counter()
        self._spawn()
        while not (serving := _SERVING.search(self._log.read_bytes())):
            if self._process.poll() is not None:
                raise Failure(f"{self.name} did not start:\n{self._log_tail()}")
            await asyncio.sleep(0.02)
        self.start_seconds = time.perf_counter() - began
        self._port = int(serving[1])
        session = aiohttp.ClientSession(self.url, raise_for_status=True)
        self.http = await self._running.enter_async_context(session)
        say(f"  {self.name}: pid {self.pid}")

    async def stop(self) -> None:
        self.disconnect_all()
        await self._running.aclose()

    async def __aenter__(self) -> Self:
        try:
            await self.start()
        except BaseException:
            await self.stop()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop()

    @property
    def _log(self) -> Path:
        return self.folder / "server.log"

    def _log_tail(self) -> str:
        return self._log.read_text(errors="replace")[-2000:]

    def _spawn(self) -> None:
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                self.command(),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=self.whole_environment(),
            )
        self._running.push_async_callback(asyncio.to_thread, end_process, self._process)
