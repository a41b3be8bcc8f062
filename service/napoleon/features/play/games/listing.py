"""Lists of games for anyone to see: summaries, which hold no card."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from napoleon.eventlog.repository import Repository
from napoleon.features.identity.players.players import Players
from napoleon.protocol.games import LiveSummary, Summary
from napoleon.protocol.limits import MAX_PAGE
from napoleon.runtime.clock import TOLERANCE_MS, Clock, recency
from napoleon.runtime.turns import Turns
from napoleon.store.views.index import Index

from .live_list import IDLE_MS, LiveList
from .model import Command, Event, GameState
from .spectators import Spectators
from .views import summary

_SCAN = 100


@dataclass
class Listing:
    _games: Repository[GameState, Event, Command]
    _live: LiveList
    _spectators: Spectators
    _players: Players
    _clock: Clock
    _turns: Turns

    async def public(
        self, states: Sequence[GameState], viewer: str | None = None, *, races: Container[str] = ()
    ) -> list[GameState]:
        """The games that a list may hold: none of a private race, or of a player who is not listed.

        The viewer's own games stay in. `races` are private ones that the list's readers know already.
        """
        players = await self._players.all_shown({state.dealt.player for state in states})
        listed = {player.id for player in players if player.listed}
        return [
            state
            for state in states
            if state.plays(viewer)
            or (state.dealt.player in listed and (not state.dealt.private or state.race in races))
        ]

    async def summaries(self, states: Sequence[GameState]) -> tuple[Summary, ...]:
        players = await self._players.public(state.dealt.player for state in states)
        return tuple(Summary(**summary(state), player=players[state.dealt.player]) for state in states)

    async def unfinished(self, index: Index, offset: int, limit: int, since: int = 0) -> list[GameState]:
        """The games in an index, newest first. One that ended as it was being listed is dropped here."""
        ids = await index.highest(offset, limit, most=self._clock() + TOLERANCE_MS, least=since)
        states = await self._games.find_all(ids, within_reach=True)
        await index.tidy(*(state.id for state in states if state.game.outcome))
        return [state for state in states if not state.game.outcome]

    async def recent(self, offset: int, limit: int, among: Sequence[str] | None = None) -> list[GameState]:
        """Unfinished games with a recent event, private ones included."""
        return await self.unfinished(self._live.index(among), offset, limit, self._live.oldest())

    async def live(self, offset: int, limit: int) -> tuple[LiveSummary, ...]:
        return await self._turns.shared(("live", offset, limit), lambda: self._read_live(offset, limit))

    async def _read_live(self, offset: int, limit: int) -> tuple[LiveSummary, ...]:
        states = await self.listed(offset, limit)
        counts = await self._turns.map(self._spectators.count, [state.id for state in states])
        players = await self._players.public(state.dealt.player for state in states)
        return tuple(
            LiveSummary(**summary(state), player=players[state.dealt.player], watchers=count)
            for state, count in zip(states, counts, strict=True)
        )

    async def listed(self, offset: int, limit: int) -> list[GameState]:
        """Each player's latest public game among the newest `MAX_PAGE`, but no untouched deal."""
        latest: dict[str, GameState] = {}
        start, now = 0, self._clock()
        while start < MAX_PAGE and len(latest) < offset + limit:
            states = await self.recent(start, _SCAN)
            for state in await self.shown_live(states):
                earlier = latest.get(state.dealt.player)
                if not state.untouched and (not earlier or recency(state.at, now) > recency(earlier.at, now)):
                    latest[state.dealt.player] = state
            if not states:
                break
            start += len(states)
        return list(latest.values())[offset:][:limit]

    async def shown_live(self, states: Sequence[GameState], races: Container[str] = ()) -> list[GameState]:
        """The games that a list of live games may hold."""
        now = self._clock()
        return [state for state in await self.public(states, races=races) if now - state.at < IDLE_MS]
