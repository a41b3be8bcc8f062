"""A daily's table, live."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Footer

from napoleon.client import Entry, Standings

from .. import words
from ..widgets import Line, Table
from .base import Page


class StandingsScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("b", "other_table", "People or bots"),
        Binding("escape", "back", "Back"),
    ]

    def __init__(self, variant: str, date: str | None, bots: bool) -> None:
        super().__init__()
        self._variant, self._date, self._bots = variant, date, bots
        self.heading, self.note = Line(id="title"), Line(id="note")
        self.table = Table(*words.ENTRY_COLUMNS)

    def compose(self) -> ComposeResult:
        yield from (self.heading, self.note, self.table, Footer(compact=True))

    def on_screen_resume(self) -> None:
        self.attempt(self._follow, "follow")

    async def _follow(self) -> None:
        async for table in await self.client.watch_standings(self._variant, self._date, bots=self._bots):
            self._show(table)

    def _show(self, table: Standings) -> None:
        name = self.napoleon.variant_name(table.variant)
        self.heading.say(self.titled(f"Daily {table.date}", name, "bots" if table.bots else None))
        closing = f"Closed; it was deal #{table.deal}." if table.closed else f"{len(table.playing)} playing."
        self.note.say(
            f"{table.total} finished. {closing} You: {words.attempt(table.you)}.", "Enter opens a game."
        )
        playing = (Entry(s.player, None, s.id, s.status, s.home, s.moves) for s in table.playing)
        entries = (*table.standings, *table.neighbours, *playing)
        self.table.fill(
            ((e.game or "", words.entry_cells(e)) for e in entries), table.you.game if table.you else None
        )

    def action_other_table(self) -> None:
        self._bots = not self._bots
        self.attempt(self._follow, "follow")

    def on_data_table_row_selected(self) -> None:
        if game := self.table.chosen:
            self.attempt(lambda: self.napoleon.show_game(self.client.watch(game)), "open")
