"""Lists of games for anyone to see: summaries, which hold no card."""

from collections.abc import Sequence

from napoleon.eventlog.repository import Repository
from napoleon.players.players import Players
from napoleon.protocol.games import LiveSummary, Summary
from napoleon.runtime.clock import Clock
from napoleon.runtime.tasks import gather
from napoleon.store.index import Index

from .model import Command, Event, GameState
from .presence import IDLE_MS, Presence
from .views import summary

LIVE_GAMES = "games:live"
"""The subject of the projection that keeps the list of live games."""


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

    async def live(self, offset: int, limit: int) -> tuple[LiveSummary, ...]:
        presence = self._presence
        listed = await self.unfinished(presence.live, offset, limit, presence.oldest_listing())
        states = [state for state in listed if self._clock() - state.at < IDLE_MS]
        counts = await gather(presence.count(state.id) for state in states)
        players = await self._players.public(state.dealt.player for state in states)
        return tuple(
            LiveSummary(**summary(state), player=players[state.dealt.player], watchers=count)
            for state, count in zip(states, counts, strict=True)
        )

    async def project(self, state: GameState) -> None:
        presence = self._presence
        if state.game.outcome:
            await presence.live.remove(state.id)
        else:
            await presence.live.add({state.id: state.at})
            await presence.live.remove_below(presence.oldest_listing())
