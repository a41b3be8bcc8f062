"""Ended games in bulk, a page at a time."""

from collections.abc import AsyncIterator

from napoleon.protocol.limits import MAX_PAGE
from napoleon.protocol.profiles import PastSummary
from napoleon.protocol.results import MAX_WAIT_SECONDS, Export, ExportedGame, Results

from .connection import Connection
from .routes import fetch_json

_EXPORT_PAGE = 200


class ResultFeed:
    """Made by `Client.results`. `async for` gives each ended game at least once."""

    def __init__(self, connection: Connection, after: str | None, follow: bool) -> None:
        self.cursor = after
        """Save it after handling a game. From there, no later game is missed, though some may come again."""
        self._connection = connection
        self._follow = follow

    async def __aiter__(self) -> AsyncIterator[PastSummary]:
        patience = self._connection.patience
        seconds = min(MAX_WAIT_SECONDS, patience / 2) if patience else MAX_WAIT_SECONDS
        wait = f"{seconds:.3f}" if self._follow else None
        while True:
            page = await fetch_json(
                self._connection, Results, "results", after=self.cursor, wait=wait, limit=MAX_PAGE
            )
            for game in page.results[:-1]:
                yield game
            self.cursor = page.cursor
            if page.results:
                yield page.results[-1]
            elif not self._follow:
                return


class GameExport:
    """Made by `Client.export_games`. `async for` gives ended games with their moves."""

    def __init__(self, connection: Connection, player_id: str | None) -> None:
        self.total: int | None = None
        """How many there are, once the first has come."""
        self._connection = connection
        self._player_id = player_id

    async def __aiter__(self) -> AsyncIterator[ExportedGame]:
        cursor, more = None, True
        while more:
            page = await fetch_json(
                self._connection, Export, "export", player=self._player_id, after=cursor, limit=_EXPORT_PAGE
            )
            cursor, more, self.total = page.cursor, page.more, page.total
            for game in page.games:
                yield game
