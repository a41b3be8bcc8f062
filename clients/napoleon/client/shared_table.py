"""Who is at a shared game now, and what they hold."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from napoleon.protocol.codec import Message
from napoleon.protocol.tables import Hold, TableHold, TableUnwatch, TableWatch
from napoleon.protocol.tables import Table as TableState

from .connection import AUTO_ID
from .errors import BadRequest, NapoleonError
from .following import Feed, Following
from .models import parse

_LINK = re.compile(r"/table/(\w+)/?(?:\?[^#]*)?#code=(\w+)")


def table_link(server: str, game_id: str, code: str) -> str:
    """The code is in the fragment, which a browser sends to no server or proxy."""
    return f"{server}/table/{game_id}#code={code}"


def read_table_link(link: str) -> tuple[str, str]:
    """The game's id and the code."""
    if found := _LINK.search(link):
        return found[1], found[2]
    raise BadRequest("a link to a table ends in /table/GAME#code=CODE")


def _read(message: Message) -> TableState:
    return parse(message["table"], TableState)


class Table(Feed[TableState]):
    """While you follow a table at which you have a seat, the others see you as present."""

    def __init__(self, following: Following, first: Message) -> None:
        game = _read(first).game
        super().__init__(
            following, TableWatch(AUTO_ID, game), TableUnwatch(AUTO_ID, game), _read, first, game
        )

    @asynccontextmanager
    async def holding(self, pile: str, card: str, size: int = 1) -> AsyncIterator[None]:
        """Meanwhile the others see you hold the top `size` cards of a pile, of which `card` is the lowest."""
        await self._hold(Hold(pile, card, size))
        try:
            yield
        finally:
            # Without a seat or a socket, nothing is held any more.
            if self._connection.connected:
                with suppress(NapoleonError):
                    await self._hold(None)

    async def _hold(self, holding: Hold | None) -> None:
        async def prepare() -> TableHold:
            await self._caught_up()
            return TableHold(AUTO_ID, self.state.game, holding)

        await self._connection.request(prepare)


async def open_table(following: Following, game_id: str) -> Table:
    """A client has one `Table` for each game."""

    def accept(reply: Message) -> Table:
        table = following.get(("table", game_id))
        return table if isinstance(table, Table) else Table(following, reply)

    await following.unwatch_unused()
    table: Table = await following.connection.request(TableWatch(AUTO_ID, game_id), accept)
    return table
