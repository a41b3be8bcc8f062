"""Everyone on this node who follows one channel."""

from functools import partial

from msgspec.structs import astuple, replace

from napoleon.features.play.games.model import GameState
from napoleon.features.play.games.visibility import FairPlay
from napoleon.live.hub import Viewer
from napoleon.live.polled import PolledTopic
from napoleon.protocol.frames import Push
from napoleon.protocol.tv import Showing, TvPush
from napoleon.runtime.coalescing import Coalescer
from napoleon.runtime.tasks import Tasks

from .guide import Filter, Guide
from .selection import Lineup, choose

_PLAYERS_RECHECKED_A_POLL = 30


class Channel(PolledTopic[Showing]):
    """The games are read once for all viewers. The choice is each one's own, as fair play is."""

    limit = 1

    def __init__(self, wanted: Filter, tasks: Tasks, guide: Guide, fair_play: FairPlay) -> None:
        super().__init__(wanted, tasks)
        self._guide = guide
        self._fair_play = fair_play
        self._reads = Coalescer()
        self._visible: dict[str | None, dict[tuple[str, str, bool], bool]] = {}
        """For each player, whether they see a contest's boards, or their own in it. The oldest first."""

    async def follow(self, viewer: Viewer) -> Showing:
        """A newcomer joins the others at their live game, unless there is a much better one."""
        lineup = await self._reads.run(self._lineup)
        self._visible.pop(viewer.player, None)
        latest = next(reversed(self.viewers.values()), None)
        joined = Showing(latest.game if latest and latest.game in lineup.live else None)
        showing = await choose(joined, lineup, partial(self._may_see, viewer.player))
        self.add(viewer, showing := replace(showing, since=lineup.now) if showing.game else showing)
        return showing

    async def refresh(self) -> None:
        # Listed first, because one who comes during the read may be shown a game that is not in it.
        earlier = list(self.viewers.items())
        lineup = await self._reads.run(self._lineup)
        for player in list(self._visible)[:_PLAYERS_RECHECKED_A_POLL]:
            del self._visible[player]
        pushes: dict[Showing, Push] = {}
        for viewer, before in earlier:
            showing = await choose(before, lineup, partial(self._may_see, viewer.player))
            if showing is not before and self.viewers.get(viewer) is before:
                self.viewers[viewer] = showing
                viewer.push(pushes.setdefault(showing, Push(TvPush(*astuple(showing)))))

    async def _lineup(self) -> Lineup:
        return await self._guide.lineup(
            self.id, {shown.game for shown in self.viewers.values() if shown.game}
        )

    async def _may_see(self, player: str | None, state: GameState) -> bool:
        dealt = state.dealt
        if dealt.contest is None:
            return (await self._fair_play.visibility(state, player)).board
        visible = self._visible.setdefault(player, {})
        contest = dealt.variant, dealt.contest, dealt.player == player
        if contest not in visible:
            visible[contest] = (await self._fair_play.visibility(state, player)).board
        return visible[contest]
