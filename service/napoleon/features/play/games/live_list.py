"""The list of games that are being played: a projection, whose places the nodes renew as play goes on."""

from collections.abc import Sequence

from napoleon.eventlog.projection import Projection
from napoleon.runtime.clock import MINUTE, SECOND
from napoleon.server.core import Core
from napoleon.store.views.index import Index
from napoleon.store.views.views import Views

from .model import GAME, GameState, begins_or_ends

IDLE_MS = 10 * MINUTE
"""A game without an event in this time is no longer live."""
_RENEWAL_MS = 30 * SECOND
"""A game's place is renewed once in this time, so that a move costs no write."""


class LiveList:
    def __init__(self, core: Core) -> None:
        self._clock = core.clock
        self._renewals: dict[str, int] = {}
        views = core.add_projection(
            Projection(name="live", version=1, source=GAME, cares=begins_or_ends, project=self._project)
        )
        self._index = Index(views, "games", "live")
        core.every(1, self.renew)

    def index(self, among: Sequence[str] | None = None) -> Index:
        return self._index if among is None else self._index.among(among)

    def oldest(self) -> int:
        """The earliest time at which a live game can have been listed."""
        return self._clock() - IDLE_MS - _RENEWAL_MS

    def note_activity(self, game_id: str, previous_at: int, at: int) -> None:
        if at // _RENEWAL_MS != previous_at // _RENEWAL_MS:
            self._renewals[game_id] = self._clock()  # Not `at`, which may be ahead of the clock.

    async def _project(self, views: Views, state: GameState) -> None:
        index = Index(views, "games", "live")
        if state.game.outcome:
            await index.remove(state.id)
        elif state.at >= self.oldest():
            await index.add({state.id: min(state.at, self._clock())})
            await index.remove_below(self.oldest())

    async def renew(self) -> None:
        if self._renewals:
            renewals, self._renewals = self._renewals, {}
            await self._index.add(renewals, may_fall=True)
            await self._index.remove_below(self.oldest())
