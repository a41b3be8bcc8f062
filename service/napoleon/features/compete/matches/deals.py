"""Winnable deals that a node keeps in hand, so that a pairing never waits for the solver."""

import secrets

from napoleon.features.play.games.dealer import Dealer
from napoleon.rules import VARIANTS
from napoleon.runtime.tasks import Tasks
from napoleon.runtime.workers import Asker

_SHORT_GAMES = [variant.id for variant in VARIANTS.values() if variant.decks == 1]
"""For those who will play any game."""

Deal = tuple[str, str, tuple[str, ...]]
"""A variant, a deal's number as text, since it may not fit 64 bits, and a line that wins it."""


class Deals:
    """Holds at most one deal for each choice of game, None among them."""

    def __init__(self, dealer: Dealer, tasks: Tasks) -> None:
        self._dealer = dealer
        self._tasks = tasks
        self._ready: dict[str | None, Deal] = {}
        self._sought: set[str | None] = set()

    def take(self, choice: str | None, asker: Asker) -> Deal | None:
        """If there is none, a search begins, out of the asker's share of the solver."""
        if choice not in self._ready and choice not in self._sought:
            self._sought.add(choice)
            self._tasks.spawn(self._search(choice, asker))
        return self._ready.pop(choice, None)

    def put_back(self, choice: str | None, deal: Deal) -> None:
        self._ready[choice] = deal

    async def _search(self, choice: str | None, asker: Asker) -> None:
        variant = choice or secrets.choice(_SHORT_GAMES)
        try:
            number, line = await self._dealer.winnable_deal(VARIANTS[variant], asker)
            self._ready[choice] = variant, str(number), line
        finally:
            self._sought.remove(choice)
