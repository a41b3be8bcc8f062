"""What the rows of one run share: its settings, its scratch folder, and the first thing that went wrong."""

import asyncio
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from .contestant import Contestant, say
from .floor import Floor
from .service import Napoleon

C = TypeVar("C", bound=Contestant)
T = TypeVar("T")

_CACHE = Path(__file__).with_name(".dailies_cache")


def _copy_data(source: Path, target: Path) -> None:
    shutil.copytree(source, target, ignore=shutil.ignore_patterns("*.sock"))


class Stage:
    def __init__(self, folder: Path, rounds: int, seconds: float, peers: Sequence[type[Contestant]]) -> None:
        self.rounds = rounds
        self.seconds = seconds
        self.contestants: tuple[type[Contestant], ...] = (Napoleon, Floor, *peers)
        self.failure: asyncio.Future[Exception] = asyncio.get_running_loop().create_future()
        self._folder = folder
        self._prepared = _CACHE / str(datetime.now(UTC).date())

    async def prepare(self) -> str:
        """Draws the dailies once a day, for every later server to start with. Gives the Redis's name."""
        say("Preparing the dailies")
        server = self.server(Napoleon)
        try:
            await server.start()
            await server.dailies_drawn()
            await server.quiet()
            info = await server.redis.info("server")
        finally:
            await server.stop()
        if not self._prepared.exists():
            shutil.rmtree(_CACHE, ignore_errors=True)
            _copy_data(server.data, _CACHE / "incomplete")
            (_CACHE / "incomplete").rename(self._prepared)
        valkey = info.get("valkey_version")
        return f"Valkey {valkey}" if valkey else f"Redis {info['redis_version']}"

    def server(self, kind: type[C]) -> C:
        """A server that nothing has used yet. Entering it starts it."""
        server = kind(Path(tempfile.mkdtemp(dir=self._folder)), self._fail)
        if isinstance(server, Napoleon) and self._prepared.exists():
            _copy_data(self._prepared, server.data)
        return server

    def turns(self, entries: Sequence[T], rounds: int | None = None) -> Iterator[T]:
        """Every entry once a round, with another of them first each time."""
        for number in range(rounds or self.rounds):
            first = number % len(entries)
            yield from (*entries[first:], *entries[:first])

    def _fail(self, error: Exception) -> None:
        if not self.failure.done():
            self.failure.set_result(error)
