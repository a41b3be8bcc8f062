"""Lists of games for anyone to see: summaries, which hold no card."""

from collections.abc import Sequence

from msgspec.structs import asdict

from napoleon.players.players import Players
from napoleon.protocol.codec import Message
from napoleon.runtime.clock import Clock
from napoleon.runtime.tasks import gather
from napoleon.store.index import Index

from .games import Games
from .presence import IDLE_MS
from .state import GameState


class Listing:
    def __init__(self, games: Games, players: Players, clock: Clock) -> None:
        self._games = games
        self._players = players
        self._clock = clock

    async def summaries(self, states: Sequence[GameState]) -> list[Message]:
        players = await self._players.public(state.dealt.player for state in states)
        return [asdict(state.summary()) | {"player": players[state.dealt.player]} for state in states]

    async def unfinished(self, index: Index, offset: int, limit: int, since: int = 0) -> list[GameState]:
        """The games in an index, newest first. One that ended as it was being listed is dropped here."""
        states = await self._games.find_all(await index.highest(offset, limit, least=since))
        await index.remove(*(state.id for state in states if state.game.outcome))
        return [state for state in states if not state.game.outcome]

    async def live(self, offset: int, limit: int) -> list[Message]:
        presence = self._games.presence
        listed = await self.unfinished(presence.live, offset, limit, presence.oldest_listing())
        states = [state for state in listed if self._clock() - state.at < IDLE_MS]
        counts = await gather(presence.count(state.id) for state in states)
        return [
            summary | {"watchers": n} for summary, n in zip(await self.summaries(states), counts, strict=True)
        ]

    async def project(self, state: GameState) -> None:
        presence = self._games.presence
        if state.game.outcome:
            await presence.live.remove(state.id)
        else:
            await presence.live.add({state.id: state.at})
            await presence.live.remove_below(presence.oldest_listing())
