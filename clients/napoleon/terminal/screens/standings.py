"""A daily's table, live."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Footer

from napoleon.client import Entry, Standings
from napoleon.protocol.limits import DEFAULT_PAGE

from .. import words
from ..widgets import Line, Table
from .base import Page


def _points(entry: Entry) -> str:
    return "" if entry.points is None else str(entry.points)


class StandingsScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "page(-1)", "Previous", priority=True),
        Binding("right", "page(1)", "Next page", priority=True),
        Binding("b", "other_table", "People or bots"),
        Binding("w", "winning_line", "Winning line"),
        Binding("escape", "back", "Back"),
    ]

    def __init__(self, variant: str, date: str | None, bots: bool, club: str | None) -> None:
        super().__init__()
        self._variant, self._date, self._bots, self._club = variant, date, bots, club
        self._page, self._pages = 1, 1
        self._closed_date: str | None = None
        self.heading, self.note = Line(id="title"), Line(id="note")
        self.table = Table(*words.ENTRY_COLUMNS, "Points", "Par")

    def compose(self) -> ComposeResult:
        yield from (self.heading, self.note, self.table, Footer(compact=True))

    def on_screen_resume(self) -> None:
        self.attempt(self._follow, "follow")

    async def _follow(self) -> None:
        feed = await self.client.watch_standings(self._variant, self._date, bots=self._bots, club=self._club)
        async for table in feed:
            self._pages = words.page_count(table.total)
            self._page = min(self._page, self._pages)
            # Only the first page is pushed. A new result can shift any other, so that is read again.
            self._show(table if self._page == 1 else await self._read_page(table.date))

    async def _read_page(self, date: str) -> Standings:
        offset = (self._page - 1) * DEFAULT_PAGE
        return await self.client.standings(
            self._variant, date, bots=self._bots, club=self._club, offset=offset
        )

    def _show(self, table: Standings) -> None:
        name = self.navigator.variant_name(table.variant)
        self.heading.say(
            self.titled(
                f"Daily {table.date}", name, table.club and "your club", "bots" if table.bots else None
            )
        )
        closing = f"Closed; it was deal #{table.deal}." if table.closed else f"{len(table.playing)} playing."
        page = f"Page {self._page} of {self._pages}. " if self._pages > 1 else ""
        self.note.say(
            f"{table.total} finished. {closing} You: {words.attempt(table.you)}.",
            f"{page}Enter opens a game. {words.par(table.par)}",
            words.POINTS,
        )
        self._closed_date = table.date if table.line else None
        self.refresh_bindings()
        playing = (Entry(s.player, None, s.id, s.status, s.home, s.moves) for s in table.playing)
        entries = (*table.standings, *table.neighbours, *playing) if self._page == 1 else table.standings
        self.table.fill(
            (
                (
                    e.game or "",
                    (*words.entry_cells(e), _points(e), words.to_par(e, table.par).removeprefix("par ")),
                )
                for e in entries
            ),
            table.you.game if table.you else None,
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "winning_line" or self._closed_date is not None

    def action_winning_line(self) -> None:
        if date := self._closed_date:
            self.attempt(
                lambda: self.navigator.show_replay(self.client.daily_replay(self._variant, date)), "open"
            )

    def action_page(self, step: int) -> None:
        if 1 <= self._page + step <= self._pages:
            self._page += step
            self.attempt(self._follow, "follow")

    def action_other_table(self) -> None:
        self._bots, self._page = not self._bots, 1
        self.attempt(self._follow, "follow")

    def on_data_table_row_selected(self) -> None:
        if game := self.table.chosen:
            self.attempt(lambda: self.navigator.show_game(self.client.watch(game)), "open")
