"""Lists of games for anyone to see: summaries, which hold no card."""

from collections.abc import Sequence

from napoleon.eventlog.repository import Repository
from napoleon.players.players import Players
from napoleon.protocol.games import LiveSummary, Summary
from napoleon.protocol.limits import MAX_PAGE
from napoleon.runtime.clock import Clock
from napoleon.runtime.tasks import gather
from napoleon.store.index import Index

from .model import Command, Event, GameState
from .presence import IDLE_MS, Presence
from .views import summary

LIVE_GAMES = "games:live"
"""The subject of the projection that keeps the list of live games."""
_SCAN = 100


class Listing:
    def __init__(
        self, games: Repository[GameState, Event, Command], presence: Presence, players: Players, clock: Clock
    ) -> None:
        self._games = games
        self._presence = presence
        self._players = players
        self._clock = clock

    async def summaries(self, states: Sequence[GameState]) -> tuple[Summary, ...]:
        players = await self._players.public(state.dealt.player for state in states)
        return tuple(Summary(**summary(state), player=players[state.dealt.player]) for state in states)

    async def unfinished(self, index: Index, offset: int, limit: int, since: int = 0) -> list[GameState]:
        """The games in an index, newest first. One that ended as it was being listed is dropped here."""
        states = await self._games.find_all(await index.highest(offset, limit, least=since))
        await index.remove(*(state.id for state in states if state.game.outcome))
        return [state for state in states if not state.game.outcome]

    async def live(self, offset: int, limit: int, *, distinct: bool = False) -> tuple[LiveSummary, ...]:
        """With `distinct`, only each player's latest game, and no untouched deal."""
        states = await (self._distinct if distinct else self._recent)(offset, limit)
        counts = await gather(self._presence.count(state.id) for state in states)
        players = await self._players.public(state.dealt.player for state in states)
        return tuple(
            LiveSummary(**summary(state), player=players[state.dealt.player], watchers=count)
            for state, count in zip(states, counts, strict=True)
        )

    async def _recent(self, offset: int, limit: int) -> list[GameState]:
        listed = await self.unfinished(self._presence.live, offset, limit, self._presence.oldest_listing())
        return [state for state in listed if self._clock() - state.at < IDLE_MS]

    async def _distinct(self, offset: int, limit: int) -> list[GameState]:
        latest: dict[str, GameState] = {}
        for start in range(0, MAX_PAGE, _SCAN):
            states = await self._recent(start, _SCAN)
            for state in states:
                known = latest.get(state.dealt.player)
                if not state.untouched and (known is None or state.at > known.at):
                    latest[state.dealt.player] = state
            if not states or len(latest) >= offset + limit:
                break
        return list(latest.values())[offset : offset + limit]

    async def project(self, state: GameState) -> None:
        presence = self._presence
        if state.game.outcome:
            await presence.live.remove(state.id)
        else:
            await presence.live.add({state.id: state.at})
            await presence.live.remove_below(presence.oldest_listing())
