"""Closing a day. It is stored before the deal is shown, so a clock that is set back cannot reopen the day.

A day is closed by the first request that would show its deal, and not by a timer. So a clock that runs ahead
for a moment costs only the days that somebody looked at meanwhile.
"""

from contextlib import suppress

from napoleon.eventlog.errors import UnreadableStream
from napoleon.eventlog.policy import Policy
from napoleon.eventlog.repository import Repository
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.model import GAME, Expire, GameState
from napoleon.runtime.tasks import gather
from napoleon.server.core import Core
from napoleon.store.redis.errors import Unavailable
from napoleon.store.views.index import Index
from napoleon.store.views.views import Views

from .model import DAY, Closed, Day, Event
from .standings import Leaderboard, begins_or_ends_an_attempt

_BATCH = 200


class Closing:
    def __init__(
        self, core: Core, days: Repository[Day, Event, Event], games: Games, standings: Views
    ) -> None:
        self._standings = standings
        self._core = core
        self._days = days
        self._games = games
        core.delivery.add(Policy(name="close-day", source=DAY, act=self._end_open_attempts))
        core.delivery.add(
            Policy(
                name="end-late-attempt",
                source=GAME,
                cares=begins_or_ends_an_attempt,
                act=self._end_if_too_late,
            )
        )

    async def find(self, day_id: str) -> Day | None:
        """The day, closed now if its time has come. While nothing can be stored, it stays open."""
        day = await self._days.find(day_id)
        if day and not day.closed and self._core.clock() >= day.drawn.closes_at:
            with suppress(Unavailable):
                day, _ = await self._days.execute(day_id, Closed(), at=day.drawn.closes_at)
                await self._core.delivery.caught_up(DAY)
        return day

    async def is_over(self, attempt: GameState) -> bool:
        """Whether an attempt's day has closed. For a day that is lost or damaged, the clock decides."""
        day_id = f"{attempt.dealt.variant}:{attempt.date}"
        with suppress(UnreadableStream):
            cached = self._days.stream(day_id).state
            if day := cached if cached and cached.closed else await self.find(day_id):
                return day.closed
        return self._core.clock() >= (attempt.dealt.closes_at or 0)

    async def _end_open_attempts(self, day: Day) -> None:
        """Ends a closed day's attempts. Their own timers would not, if the clock has been set back."""
        if not day.closed:
            return
        for bots in (False, True):
            playing = Index(self._standings, Leaderboard(day.variant, str(day.date), bots).owner, "playing")
            ids: list[str] = []
            # Listed before any is ended, since ending one takes it off the list.
            while batch := await playing.highest(len(ids), _BATCH):
                ids += batch
            for start in range(0, len(ids), _BATCH):
                await gather(map(self._expire, await self._games.find_all(ids[start : start + _BATCH])))

    async def _end_if_too_late(self, state: GameState) -> None:
        """Ends an attempt that began just as another node, whose clock is ahead, closed its day."""
        if state.date and not state.game.outcome:
            day = await self._days.find_readable(f"{state.dealt.variant}:{state.date}")
            if day and day.closed:
                await self._expire(state)

    async def _expire(self, attempt: GameState) -> None:
        await self._games.repository.execute(attempt.id, Expire(), at=attempt.dealt.closes_at)
