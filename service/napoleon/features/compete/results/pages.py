"""Reads the games of a page from their streams, a few at a time, so that play goes on meanwhile."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from aiohttp import web

from napoleon.eventlog.errors import UnreadableStream
from napoleon.eventlog.log import Revision
from napoleon.features.identity.players.players import Players
from napoleon.features.play.games.games import EVENTS_A_ROW, Games
from napoleon.features.play.games.model import GameState
from napoleon.features.play.games.views import played, summary
from napoleon.protocol.messages import MAX_INTEGER
from napoleon.protocol.profiles import PastSummary
from napoleon.protocol.results import ExportedGame
from napoleon.runtime.clock import MINUTE, Clock
from napoleon.runtime.errors import Refusal
from napoleon.runtime.tasks import gather
from napoleon.runtime.turns import charge

from .index import Ending, Endings

T = TypeVar("T", bound=PastSummary)
Source = Callable[[str], Awaitable[Endings]]
"""Gives what follows a cursor."""

_AT_ONCE = 4
_MOST_MOVES = 100_000
"""A page of long games ends early, once it holds this many moves."""
_UPGRADE_MS = 10 * MINUTE
"""So long after its end, a game that this node cannot read may be a newer node's, and is not passed over."""
_WHOLE = Revision(MAX_INTEGER, 0)


class Pages:
    def __init__(self, players: Players, games: Games, clock: Clock) -> None:
        self._players = players
        self._games = games
        self._clock = clock

    async def read(
        self, request: web.Request, source: Source, cursor: str, show: Callable[[Ending], Awaitable[T | None]]
    ) -> tuple[tuple[T, ...], Endings]:
        """The games after a cursor, and where they end. There are none only if nothing follows."""
        shown: list[T] = []
        while True:
            async with self._games.turn_to_fold(request):
                page = await source(cursor)
            await charge(len(page.endings))
            for start in range(0, len(page.endings), _AT_ONCE):
                if sum(game.moves for game in shown) >= _MOST_MOVES:
                    return tuple(shown), page._replace(cursor=page.endings[start - 1].cursor, more=True)
                async with self._games.turn_to_fold(request):
                    shown += filter(None, await gather(map(show, page.endings[start : start + _AT_ONCE])))
            if shown or not page.more:
                return tuple(shown), page
            cursor = page.cursor

    async def summary(self, ending: Ending) -> PastSummary | None:
        state = self._games.repository.stream(ending.game).state
        if not _ends_at(state, ending):
            state, _ = await self._fold(ending)
        if state is None or not await self._games.listing.public([state]):
            return None
        return PastSummary(**await self._fields(state))

    async def exported(self, ending: Ending, viewer: str | None = None) -> ExportedGame | None:
        state, made = await self._fold(ending)
        if state is None or not await self._games.listing.public([state], viewer):
            return None
        fields = await self._fields(state)
        with suppress(UnreadableStream):  # If its contest cannot be read, the deal stays secret.
            if (await self._games.fair_play.visibility(state, None)).deal:
                moves, times, makers = zip(*made, strict=True) if made else ((), (), ())
                by = makers if state.seating else None
                fields |= {"deal": state.dealt.deal, "played": moves, "times": times, "by": by}
        return ExportedGame(**fields)

    async def _fold(self, ending: Ending) -> tuple[GameState | None, list[tuple[str, int, str]]]:
        """Reads a game and its moves without caching them, so that a long export evicts no live game."""
        state, made = None, []
        try:
            async for steps in self._games.repository.stream(ending.game).history(_WHOLE):
                state = steps[-1][2]
                made += played(steps)
        except UnreadableStream:
            if abs(self._clock() - ending.at) < _UPGRADE_MS:
                raise Refusal("unavailable", "this node cannot read the next game; try again") from None
            return None, []
        await charge(len(made) // EVENTS_A_ROW)
        return state if _ends_at(state, ending) else None, made

    async def _fields(self, state: GameState) -> dict[str, Any]:
        player = await self._players.shown(state.dealt.player)
        return {**summary(state), "player": player.public(), "voided": state.id in player.voided}


def _ends_at(state: GameState | None, ending: Ending) -> bool:
    """After a failover a game may be open again, or have ended anew, which is another entry."""
    return bool(state and state.game.outcome and state.at == ending.at)
