"""Everyone on this node who follows one channel."""

import asyncio
from functools import partial

from msgspec import Struct
from msgspec.structs import astuple, replace

from napoleon.features.play.games.model import GameState
from napoleon.features.play.games.visibility import FairPlay
from napoleon.live.hub import Topic
from napoleon.protocol.frames import Push
from napoleon.protocol.tv import Showing, TvPush
from napoleon.runtime.tasks import Tasks, report
from napoleon.server.calls import Caller

from .guide import Filter, Guide
from .selection import Lineup, choose

_ROUND_SECONDS = 1
_VIEWERS_RECHECKED_A_ROUND = 30


class Viewer(Struct):
    caller: Caller
    showing: Showing


def _player_id(caller: Caller) -> str | None:
    return caller.identity.id if caller.identity else None


class Channel(Topic[Viewer]):
    """The games are read once a round for all viewers. The choice is each one's own, as fair play is."""

    def __init__(self, wanted: Filter, guide: Guide, fair_play: FairPlay, tasks: Tasks) -> None:
        super().__init__(wanted)
        self._wanted = wanted
        self._guide = guide
        self._fair_play = fair_play
        self._tasks = tasks
        self._rounds: asyncio.Task[None] | None = None
        self._reading = asyncio.Lock()
        self._next_read: asyncio.Task[Lineup] | None = None
        self._visible: dict[str | None, dict[tuple[str, str, bool], bool]] = {}
        """For each player, whether they see a contest's boards, or their own in it. The oldest first."""

    async def first_showing(self, caller: Caller) -> Showing:
        """A newcomer joins the others at their live game, unless there is a much better one."""
        lineup, player = await self._read(), _player_id(caller)
        self._visible.pop(player, None)
        latest = next(reversed(self.subscribers.values()), None)
        joined = Showing(latest.showing.game if latest and latest.showing.game in lineup.live else None)
        showing = await choose(joined, lineup, partial(self._may_see, player))
        return replace(showing, since=lineup.now) if showing.game else showing

    def opened(self) -> None:
        self._rounds = self._tasks.spawn(self._keep_choosing())

    def closed(self) -> None:
        if self._rounds:
            self._rounds.cancel()

    async def _keep_choosing(self) -> None:
        while True:
            await asyncio.sleep(_ROUND_SECONDS)
            try:
                await self.refresh()
            except Exception as error:
                report(error)

    async def refresh(self) -> None:
        # Listed first, because one who comes during the read may be shown a game that is not in it.
        viewers = [(viewer, viewer.showing) for viewer in self.subscribers.values()]
        lineup = await self._read()
        for player in list(self._visible)[:_VIEWERS_RECHECKED_A_ROUND]:
            del self._visible[player]
        pushes: dict[Showing, Push] = {}
        for viewer, before in viewers:
            showing = await choose(before, lineup, partial(self._may_see, _player_id(viewer.caller)))
            unchanged = self.subscribers.get(viewer.caller) is viewer and viewer.showing is before
            if showing is not before and unchanged:
                viewer.showing = showing
                viewer.caller.push(pushes.setdefault(showing, Push(TvPush(*astuple(showing)))))

    async def _read(self) -> Lineup:
        """Those who ask during one read share the next."""
        if self._next_read is None:
            self._next_read = self._tasks.spawn(self._read_in_turn())
        return await asyncio.shield(self._next_read)

    async def _read_in_turn(self) -> Lineup:
        async with self._reading:
            self._next_read = None
            shown = {viewer.showing.game for viewer in self.subscribers.values()}
            return await self._guide.lineup(self._wanted, filter(None, shown))

    async def _may_see(self, player: str | None, state: GameState) -> bool:
        dealt = state.dealt
        if dealt.contest is None:
            return (await self._fair_play.visibility(state, player)).board
        visible = self._visible.setdefault(player, {})
        contest = dealt.variant, dealt.contest, dealt.player == player
        if contest not in visible:
            visible[contest] = (await self._fair_play.visibility(state, player)).board
        return visible[contest]
