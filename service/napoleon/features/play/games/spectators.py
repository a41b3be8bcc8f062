"""How many watch each game. Counts are shared and pushed once a second, however many come and go."""

from collections.abc import Callable

from napoleon.live.presence import Presence
from napoleon.runtime.tasks import gather
from napoleon.store.redis.transient import Transient

from .model import GAME

_LAPSE_SECONDS = 45


class Spectators:
    def __init__(self, transient: Transient) -> None:
        self.presence = Presence(transient, "spectators", int, _LAPSE_SECONDS)
        self.to_recount: dict[str, Callable[[int], None]] = {}
        """The games whose count may have changed, each with the function that shows it."""

    async def count(self, game_id: str) -> int:
        return sum(await self.presence.parts(GAME.stream(game_id)))

    async def share(self) -> None:
        await self.presence.share_due()
        await gather(map(self._recount, list(self.to_recount)))

    async def _recount(self, game_id: str) -> None:
        show = self.to_recount.pop(game_id)
        try:
            show(await self.count(game_id))
        except Exception:
            self.to_recount.setdefault(game_id, show)
            raise
