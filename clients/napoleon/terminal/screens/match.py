"""The wait for an opponent, above the best ratings."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from .. import words
from ..widgets import Grid
from .base import ListPage


class MatchScreen(ListPage):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back", "Stop waiting")]

    def __init__(self, variant: str | None) -> None:
        self.grid = Grid("Rank", "Player", "Rating", "Races")
        super().__init__(self.grid)
        self._variant = variant

    def on_mount(self) -> None:
        game = self.navigator.variant_name(self._variant) if self._variant else "any game"
        self.heading.say(self.titled("Race now", game))
        self.note.say(words.SEEKING)
        self.open(lambda: self.client.match(self._variant), replace=True)
        self.attempt(self._load)

    async def _load(self) -> None:
        rows = [
            (row.player.id, (str(row.rank), words.name(row.player), str(row.value), str(row.games)))
            for row in (await self.client.ratings()).standings
        ]
        self.grid.fill(rows, self.client.player.id if self.client.player else None)
