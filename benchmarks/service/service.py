"""The real `napoleon serve`, on its embedded Redis."""

import asyncio
import contextlib
import sys
from pathlib import Path
from typing import Any, Self

import psutil
from msgspec import msgpack
from redis.asyncio import Redis

from napoleon.store.embedded.server import EmbeddedRedis

from .failure import Failure
from .server import Player, Server, for_each
from .solitaire import Scripted, Solitaire
from .websocket import Socket

_UPDATE, _WATCHERS = (msgpack.encode("type") + msgpack.encode(kind) for kind in ("update", "watchers"))
_SOLVER_SECONDS = 0.3
"""More CPU than idle solver processes use while one server runs."""


class Napoleon(Server):
    name = "Napoleon"
    flags: tuple[str, ...] = ()
    socket_path = "/v1/ws?legal=false"
    """How its movers connect. They know the rules, as the browser, the terminal and the SDK do."""
    redis: Redis
    _redis_pid: int

    @property
    def data(self) -> Path:
        return self.folder / "data"

    @property
    def redis_url(self) -> str:
        return EmbeddedRedis(self.data).url

    @property
    def redis_pid(self) -> int:
        return self._redis_pid

    def program(self) -> list[str]:
        return [str(Path(sys.executable).with_name("napoleon"))]

    def command(self) -> list[str]:
        return [
            *self.program(),
            "serve",
            "--no-rate-limit",
            "--port",
            "0",
            "--data-dir",
            str(self.data),
            *self.flags,
        ]

    async def start(self) -> None:
        await super().start()
        self.redis = await self._running.enter_async_context(Redis.from_url(self.redis_url))
        self._redis_pid = (await self.redis.info("server"))["process_id"]
        if (await self.redis.config_get("appendfsync"))["appendfsync"] != "always":
            raise Failure("the embedded Redis does not run with `appendfsync always`")

    async def dailies_drawn(self) -> None:
        """Waits until the solver has found today's deals and tomorrow's, and has nothing more to do."""
        variants = len((await self.get("/v1/variants"))["variants"])
        while len({key async for key in self.redis.scan_iter("nap:{??}:day:*", 1000)}) < 2 * variants:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        await self._solver_idle()

    def _solver_cpu(self) -> float:
        server = psutil.Process(self.pid)
        seconds = server.cpu_times().children_user
        for child in server.children(recursive=True):
            if child.pid != self.redis_pid:
                with contextlib.suppress(psutil.NoSuchProcess):
                    seconds += child.cpu_times().user
        return seconds

    async def _solver_idle(self) -> None:
        before = None
        while before != (before := self._solver_cpu()):  # noqa: ASYNC110
            await asyncio.sleep(0.1)

    async def __aenter__(self) -> Self:
        await super().__aenter__()
        await self._solver_idle()
        self._solver_cpu_at_start = self._solver_cpu()
        return self

    async def __aexit__(self, *error: object) -> None:
        try:
            if error[0] is None and self._solver_cpu() - self._solver_cpu_at_start > _SOLVER_SECONDS:
                raise Failure("a solver ran during the measurement, as it does at midnight UTC; run again")
        finally:
            await self.stop()

    async def guest(self, number: int) -> tuple[Solitaire, dict[str, Any]]:
        """A new player without a game, and the answer to its `hello`."""
        player = Solitaire(await self.connect("/v1/ws"), number)
        return player, await player.ask("hello")

    async def player(self, number: int) -> Solitaire:
        player, _ = await self.guest(number)
        await player.deal()
        return player

    async def scripted(self, number: int) -> Scripted:
        """A new player without a game, on the kind of socket that is measured."""
        player = Scripted(await self.connect(self.socket_path), number)
        await player.ask("hello")
        return player

    async def mover(self, number: int) -> Scripted:
        player = await self.scripted(number)
        await player.deal()
        return player

    async def spectator(self, game: str) -> Socket:
        socket = await self.connect("/v1/ws")
        socket.send(msgpack.encode({"type": "watch", "id": 1, "game": game}))
        if (reply := msgpack.decode(await socket.receive()))["type"] != "ok":
            raise Failure(f"a watch was answered with {reply}")
        return socket

    async def audience(self, size: int) -> tuple[Player, list[Socket]]:
        player = await self.player(0)
        player.keeps_game = True
        spectators = await for_each([player.game] * size, self.spectator)
        while player.spectators != size:  # noqa: ASYNC110
            await asyncio.sleep(0.05)  # The count is pushed to all of them, which is no part of a move.
        return player, spectators

    def is_delivery(self, message: bytes) -> bool:
        if _UPDATE in message:
            return True
        if _WATCHERS in message:
            return False
        raise Failure(f"a spectator was sent {msgpack.decode(message)}")

    async def get(self, path: str, token: str | None = None) -> Any:
        headers = {"Authorization": f"Bearer {token}"} if token else None
        async with self.http.get(path, headers=headers) as response:
            return await response.json()


class ThinClients(Napoleon):
    """The same server, with movers that are sent the legal moves."""

    name = "Napoleon, thin clients"
    socket_path = "/v1/ws"
