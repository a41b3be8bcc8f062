"""The way to one projection's keys in Redis."""

from collections.abc import Sequence
from typing import Any

from napoleon.eventlog.projection import Projection
from napoleon.runtime.errors import Refusal
from napoleon.runtime.tasks import gather
from napoleon.store.redis.database import Database
from napoleon.store.redis.endpoint import Argument
from napoleon.store.redis.pipe import Reply
from napoleon.store.redis.scripts import Script

from .catalog import Catalog

Keys = str | Sequence[str]
"""From `view_key`: one for a command, or a script's."""


class Views:
    """One generation of views, whatever the catalog says. A rebuild fills the next one through this."""

    def __init__(self, database: Database, generation: str) -> None:
        self._database = database
        self._generation = generation

    async def read(self, command: str | Script, keys: Keys, *arguments: Argument) -> Any:
        return await self._send(self._generation, command, keys, arguments)

    async def write(self, command: str | Script, keys: Keys, *arguments: Argument) -> Any:
        return await self._send(self._generation, command, keys, arguments)

    async def generation(self) -> str:
        """The one that reads go to."""
        return self._generation

    async def tidy(self, command: str, key: str, *arguments: Argument) -> None:
        """A reader's removal of something out of date. Losing it is harmless, so it awaits no replica."""
        key += await self.generation()
        await self._database.send_unconfirmed(key, (command, key, *arguments))

    def _send(
        self, generation: str, command: str | Script, keys: Keys, arguments: Sequence[Argument]
    ) -> Reply:
        if isinstance(command, Script):
            return self._database.run(command, [key + generation for key in keys], *arguments)
        return self._database.call(command, f"{keys}{generation}", *arguments)


class CurrentViews(Views):
    """Reads the current generation, and writes to that and to any that a rebuild has beside it."""

    def __init__(self, database: Database, catalog: Catalog, projection: Projection[Any, Any]) -> None:
        self._database = database
        self._catalog = catalog
        self._projection = projection

    async def read(self, command: str | Script, keys: Keys, *arguments: Argument) -> Any:
        for consumer in (*self._projection.awaits, self._projection):
            if consumer.pending:
                await consumer.caught_up()
        while True:
            generation = await self.generation()
            reply = await self._send(generation, command, keys, arguments)
            # A read that was held up may have reached a generation that has been deleted since.
            if generation == await self.generation():
                return reply

    async def write(self, command: str | Script, keys: Keys, *arguments: Argument) -> Any:
        """Gives the reply of one of the generations, or None if there is none yet."""
        written = (await self._catalog.generations(self._projection.name)).written
        replies = [self._send(generation, command, keys, arguments) for generation in written]
        return await replies[0] if len(replies) == 1 else next(iter(await gather(replies)), None)

    async def generation(self) -> str:
        generation = (await self._catalog.generations(self._projection.name)).current
        if generation is None:
            raise Refusal("unavailable", "the server is still building its tables and lists; try again soon")
        return generation
