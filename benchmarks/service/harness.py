"""What the rows of one run share: its settings, its scratch folder, and the first thing that went wrong."""

import asyncio
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from .floor import Floor
from .server import Server, say
from .service import Napoleon

C = TypeVar("C", bound=Server)
T = TypeVar("T")

_CACHE = Path(__file__).with_name(".dailies_cache")


def _copy_data(source: Path, target: Path) -> None:
    shutil.copytree(source, target, ignore=shutil.ignore_patterns("*.sock"), dirs_exist_ok=True)


class Harness:
    def __init__(
        self,
        folder: Path,
        runs: int,
        rounds: int,
        seconds: float,
        against: Sequence[type[Napoleon]],
        peers: Sequence[type[Server]],
    ) -> None:
        self.runs = runs
        self.rounds = rounds
        self.seconds = seconds
        self.against = against
        """The commit of `--against`, if there is one."""
        self.builds: tuple[type[Napoleon], ...] = (Napoleon, *against)
        self.servers: tuple[type[Server], ...] = (*self.builds, Floor, *peers)
        self.failure: asyncio.Future[Exception] = asyncio.get_running_loop().create_future()
        self._folder = folder
        self._today = _CACHE / str(datetime.now(UTC).date())

    async def prepare(self) -> str:
        """Draws the dailies, once a day. Gives the Redis's name."""
        say("Preparing the dailies")
        if not self._today.exists():
            shutil.rmtree(_CACHE, ignore_errors=True)
        # An earlier commit goes first: this tree opens its data, and draws only what is missing.
        for kind in reversed(self.builds):
            if kind in self.against and self._prepared(kind).exists():
                continue
            async with AsyncExitStack() as running:
                server = self.server(kind)
                server.draws_ahead = True
                running.push_async_callback(server.stop)
                await server.start()
                await server.dailies_drawn()
                await server.quiet()
                info = await server.redis.info("server")
            shutil.rmtree(self._prepared(kind), ignore_errors=True)
            _copy_data(server.data, self._today / "incomplete")
            (self._today / "incomplete").rename(self._prepared(kind))
        valkey = info.get("valkey_version")
        return f"Valkey {valkey}" if valkey else f"Redis {info['redis_version']}"

    def _prepared(self, kind: type[Server]) -> Path:
        return self._today / kind.name

    def server(self, kind: type[C]) -> C:
        """A server that nothing has used yet. Entering it starts it."""
        server = kind(Path(tempfile.mkdtemp(dir=self._folder)), self._fail)
        if isinstance(server, Napoleon):
            kinds: list[type[Server]] = [kind, Napoleon, *self.against]
            for prepared in map(self._prepared, kinds):
                if prepared.exists():
                    _copy_data(prepared, server.data)
                    break
        return server

    def rotate(self, entries: Sequence[T], rounds: int | None = None) -> Iterator[T]:
        """Every entry once a round, with another of them first each time."""
        for number in range(rounds or self.rounds):
            first = number % len(entries)
            yield from (*entries[first:], *entries[:first])

    def _fail(self, error: Exception) -> None:
        if not self.failure.done():
            self.failure.set_result(error)
