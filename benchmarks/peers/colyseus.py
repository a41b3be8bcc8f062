"""The load client for colyseus.js."""

import asyncio
import subprocess
from typing import Any

from msgspec.msgpack import encode

from benchmarks.service.failure import Failure
from benchmarks.service.server import Player, Server, end_process
from benchmarks.service.websocket import Socket
from napoleon.store.embedded.binaries import find_server

from .cards import CardsPlayer
from .runtime import FOLDER, node

_JOIN, _DATA, _STATE, _PATCH = b"\x0a", b"\x0d", b"\x0e", b"\x0f"
_MOVE = _DATA + encode("move")


def _expect(code: bytes, message: bytes) -> None:
    if not message.startswith(code):
        raise Failure(f"Colyseus sent {message[:200]!r}")


class _Player(CardsPlayer):
    def move(self) -> None:
        source, target = self.choose()
        self.socket.send(_MOVE + encode({"seq": self.seq, "from": source, "to": target}))

    def hear(self, message: bytes) -> None:
        _expect(_PATCH, message)
        self.seq += 1
        self.on_answer(self, len(message))


class Colyseus(Server):
    name = "Colyseus"

    def command(self) -> list[str]:
        return [node(), str(FOLDER / "colyseus.js")]

    async def player(self, number: int) -> Player:
        socket, room = await self._join("create/cards")
        return _Player(socket, room, number)

    async def spectator(self, game: str) -> Socket:
        return (await self._join(f"joinById/{game}"))[0]

    def is_delivery(self, message: bytes) -> bool:
        _expect(_PATCH, message)
        return True

    async def _join(self, route: str) -> tuple[Socket, str]:
        async with self.http.post(f"/matchmake/{route}", json={}) as response:
            seat: dict[str, Any] = await response.json()
        socket = await self.connect(f"/{seat['processId']}/{seat['roomId']}?sessionId={seat['sessionId']}")
        _expect(_JOIN, await socket.receive())
        socket.send(_JOIN)
        _expect(_STATE, await socket.receive())
        return socket, seat["roomId"]


class DurableColyseus(Colyseus):
    """Keeps Napoleon's promise: a move is synced to disk before its patch goes out."""

    name = "Colyseus on Redis"

    @property
    def redis_pid(self) -> int:
        return self._redis.pid

    def command(self) -> list[str]:
        return [*super().command(), str(self.folder / "redis.sock")]

    async def start(self) -> None:
        self._start_redis()
        while not (self.folder / "redis.sock").exists():
            if self._redis.poll() is not None:
                raise Failure(f"the Redis of {self.name} did not start")
            await asyncio.sleep(0.02)
        await super().start()

    def _start_redis(self) -> None:
        command = [find_server(), "--port", "0", "--unixsocket", "redis.sock", "--save", ""]
        command += ["--appendonly", "yes", "--appendfsync", "always"]
        self._redis = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        self._running.push_async_callback(asyncio.to_thread, end_process, self._redis)
