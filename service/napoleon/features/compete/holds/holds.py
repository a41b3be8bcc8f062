"""Screens each ended attempt, and says whether it counts.

An attempt that is to be screened counts only once its screening is stored. So whatever crashes, and in
whatever order the projections run, one that will be held is never in a table.
"""

from datetime import date
from functools import partial

from napoleon.eventlog.log import Revision
from napoleon.eventlog.policy import Policy
from napoleon.eventlog.projection import Projection
from napoleon.features.identity.players.model import Verdict
from napoleon.features.identity.players.players import Players
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.model import GAME, GameState
from napoleon.runtime.clock import SECOND
from napoleon.server.core import Core
from napoleon.store.views.ranking import Ranking
from napoleon.store.views.timers import Timers
from napoleon.store.views.views import Views

from . import first_movers
from .model import SCREENING, Appealed, Cleared, Held, Released, Screening, not_held
from .trace import FEWEST_COMMANDS, Trace

_OVERDUE_MS = 10 * SECOND
_NOT_APPEALED = 1 << 44
"""Added to the time by which a hold is queued, so that appeals come first."""


def is_screened(state: GameState) -> bool:
    """One with too few events to be held is spared the stream."""
    return state.dealt.screened and state.game.outcome is not None and state.game.seq > FEWEST_COMMANDS


def _ends_screened(before: GameState | None, after: GameState) -> bool:
    return is_screened(after)


class Holds:
    def __init__(self, core: Core, players: Players, games: Games) -> None:
        self.repository = core.registry.add(SCREENING)
        self._core = core
        self._players = players
        self._games = games
        self._first_movers = core.add_projection(
            Projection(
                name="first-movers",
                version=1,
                source=GAME,
                cares=first_movers.can_be_repeated,
                project=partial(first_movers.project, core.clock),
            )
        )
        self.screener = core.delivery.add(
            Policy(name="screen", source=GAME, cares=_ends_screened, act=self._screen)
        )
        """A projection that asks for `verdict` lists this in its `awaits`."""
        self._lists = core.add_projection(
            Projection(
                name="holds",
                version=1,
                source=GAME,
                cares=lambda before, after: False,  # A screening has its game projected.
                project=self._list,
                awaits=[self.screener],
            )
        )
        core.delivery.add(Policy(name="apply-screening", source=SCREENING, act=self._apply))
        # For an attempt that ended just as a backup was made, and has been restored without its screening.
        core.add_timers("screenings", GAME, cares=_ends_screened, schedule=self._schedule, act=self._overdue)

    async def find(self, state: GameState) -> Screening | None:
        return await self.repository.find(state.id) if is_screened(state) else None

    async def settled(self, state: GameState) -> Screening | None:
        """As `find`, for telling the player: another node may be about to screen the attempt."""
        await self._screen(state)
        return await self.find(state)

    async def verdict(self, state: GameState) -> Verdict:
        """Whether an ended game counts in tables, by its player's rulings and its own screening."""
        screening = await self.find(state)
        ruled = (await self._players.shown(state.dealt.player)).verdict(state.id)
        if screening is None:
            return Verdict(ruled.counts and not is_screened(state), ruled.version)
        return Verdict(ruled.counts and not screening.held, ruled.version + screening.seq)

    async def release(self, game_id: str) -> None:
        await self._change(game_id, Released())

    async def appeal(self, player_id: str, game_id: str) -> None:
        """Another's game is refused as one that is not held, so asking tells a stranger nothing."""
        state = await self._games.find(game_id)
        if state is None or state.dealt.player != player_id:
            raise not_held()
        await self._change(game_id, Appealed())

    async def queue(self, offset: int, limit: int) -> tuple[int, list[str]]:
        """How many holds await a moderator, and some of them: the appealed first, and then the oldest."""
        total, rows = await Ranking(self._lists, "holds").page(offset, limit)
        return total, [row.member for row in rows]

    async def of_day(self, day: date, limit: int) -> list[str]:
        """The held attempts, voided ones included, with most cards home first."""
        _, rows = await Ranking(self._lists, f"holds:{day}").page(0, limit)
        return [row.member for row in rows]

    async def trace(self, state: GameState) -> Trace:
        trace = Trace(state)
        async for steps in self._games.repository.stream(state.id).history(
            Revision(state.game.seq, state.at)
        ):
            trace.add(steps)
        return trace

    async def alike(self, trace: Trace) -> set[str]:
        """A few games whose lines may be like this one's, however many attempts there have been."""
        return await first_movers.suggested(self._first_movers, trace)

    async def judge(self, state: GameState) -> Cleared | Held:
        trace = await self.trace(state)
        others = await self._games.find_all(await self.alike(trace))
        original, overlap = trace.nearest([await self.trace(other) for other in others])
        if overlap.repeats:
            return Held("repeated", original)
        return Held("too_fast") if trace.too_fast else Cleared()

    async def _screen(self, state: GameState) -> None:
        if is_screened(state) and not await self.repository.find(state.id):
            await self._change(state.id, await self.judge(state))

    async def _change(self, game_id: str, command: Cleared | Held | Appealed | Released) -> None:
        await self.repository.execute(game_id, command)
        await self._core.delivery.caught_up(SCREENING)

    async def _apply(self, screening: Screening) -> None:
        await self._core.delivery.project(GAME.stream(screening.game))

    async def _list(self, views: Views, state: GameState) -> None:
        if (screening := await self.find(state)) and screening.hold:
            ruled = (await self._players.shown(state.dealt.player)).verdict(state.id)
            place = state.at + _NOT_APPEALED * (not screening.appealed)
            waits = screening.held and ruled.counts
            await Ranking(views, "holds").put(
                state.id, place if waits else None, ruled.version + screening.seq
            )
            missing = state.variant.cards - state.best.home if screening.held else None
            await Ranking(views, f"holds:{state.date}").put(state.id, missing, screening.seq)

    async def _schedule(self, timers: Timers, state: GameState) -> None:
        if is_screened(state):
            await (timers.cancel if await self.find(state) else timers.set)(state.id, state.at + _OVERDUE_MS)

    async def _overdue(self, game_id: str) -> None:
        if state := await self._games.find(game_id):
            await self._screen(state)
