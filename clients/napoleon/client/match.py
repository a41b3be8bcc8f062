"""Waiting for an opponent."""

import asyncio
from contextlib import suppress

from napoleon.protocol.codec import Message
from napoleon.protocol.matches import MatchJoin, MatchLeave
from napoleon.protocol.messages import Request
from napoleon.protocol.races import RaceWatch
from napoleon.protocol.service import Ping

from .connection import AUTO_ID
from .errors import Closed, NapoleonError
from .following import Follower, Following
from .game import Game
from .race import Race, open_race, read_race


class _Search(Follower):
    """It hears every race push. After a lost socket it joins again, and the server finds any match it had."""

    def __init__(self, following: Following, variant: str | None) -> None:
        super().__init__(following, ("match", ""), MatchLeave(AUTO_ID))
        self.found: str | None = None
        self._join = MatchJoin(AUTO_ID, variant)

    async def _resume(self) -> None:
        async def prepare() -> Request:
            return Ping(AUTO_ID) if self._stopped or self.found else self._join

        await self._connection.request_until_answered(prepare)

    def _push(self, push: Message) -> None:
        race = read_race(push)
        own = race.entry(self._connection.player)
        unfinished = race.status != "finished" and own and own.status in (None, "playing", "blocked")
        if race.rated and unfinished and not self._has_ended(own.game if own else None):
            self.found = race.id
            self._notify()

    def _has_ended(self, game_id: str | None) -> bool:
        """A push of the last match may have been on its way when the player's game in it ended."""
        game = self._following.get(("game", game_id or ""))
        return isinstance(game, Game) and game.over


async def find_match(following: Following, variant: str | None) -> Race:
    await following.unwatch_unused()
    following.add(search := _Search(following, variant))
    try:
        search._resync()
        while search.found is None:
            if search._stopped:
                raise Closed("the client has begun to wait for another match")
            await search._next_change()
        return await open_race(following, RaceWatch(AUTO_ID, search.found))
    finally:
        with suppress(NapoleonError):
            await asyncio.shield(search.unwatch())
