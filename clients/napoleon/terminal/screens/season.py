"""A season's table, live."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Footer

from napoleon.client import Season
from napoleon.protocol.limits import DEFAULT_PAGE

from .. import words
from ..widgets import Line, Table
from .base import Page


class SeasonScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "page(-1)", show=False, priority=True),
        Binding("right", "page(1)", "Pages", key_display="←→", priority=True),
        Binding("comma", "turn(-1)", show=False),
        Binding("full_stop", "turn(1)", "Earlier, later", key_display=",."),
        Binding("m", "other_length", "Week/month"),
        Binding("v", "next_variant", "Games"),
        Binding("b", "other_table", "Bots"),
        Binding("escape", "back", "Back"),
    ]

    def __init__(self, shown: Season) -> None:
        super().__init__()
        self._shown = shown
        self._season, self._variant, self._bots, self._page = shown.season, shown.variant, shown.bots, 1
        self.heading, self.note = Line(id="title"), Line(id="note")
        self.table = Table("Rank", "Player", "Points", "Days", "Won")

    def compose(self) -> ComposeResult:
        yield from (self.heading, self.note, self.table, Footer(compact=True))

    def on_screen_resume(self) -> None:
        self._reload(self._page)

    def _reload(self, page: int = 1) -> None:
        self._page = page
        self.attempt(self._follow, "follow")

    async def _follow(self) -> None:
        variant, bots, club = self._variant, self._bots, self._shown.club
        async for table in await self.client.watch_season(
            self._season, variant=variant, bots=bots, club=club
        ):
            # Only the first page is pushed, so another is read again.
            if offset := (self._page - 1) * DEFAULT_PAGE:
                self._show(
                    await self.client.season(
                        table.season, variant=variant, bots=bots, club=club, offset=offset
                    )
                )
            else:
                self._show(table)

    def _show(self, table: Season) -> None:
        self._shown, you, pages = table, table.you, words.page_count(table.total)
        scopes = {None: "All games", "featured": "Deals of the day"}
        scope = scopes.get(table.variant) or self.navigator.variant_name(table.variant or "")
        self.heading.say(
            self.titled(
                f"Season {table.season}", scope, table.club and "your club", "bots" if table.bots else None
            )
        )
        self.note.say(
            f"{table.first_day} to {table.last_day}{', finished' if table.finished else ''}. "
            + (f"You: rank {you.rank} of {table.total}. " if you else f"{table.total} ranked. ")
            + (f"Page {self._page} of {pages}." if pages > 1 else ""),
            words.POINTS,
        )
        entries = (*table.standings, *table.neighbours) if self._page == 1 else table.standings
        self.table.fill(
            (
                (e.player.id, (str(e.rank), words.name(e.player), *map(str, (e.points, e.days, e.won))))
                for e in entries
            ),
            you.player.id if you else None,
        )

    def action_page(self, step: int) -> None:
        if 1 <= self._page + step <= words.page_count(self._shown.total):
            self._reload(self._page + step)

    def action_turn(self, step: int) -> None:
        if season := self._shown.next if step > 0 else self._shown.previous:
            self._season = season
            self._reload()

    def action_other_length(self) -> None:
        self._season = "month" if "W" in self._season.upper() else "week"
        self._reload()

    def action_next_variant(self) -> None:
        scopes = [None, "featured", *self.navigator.variants]
        self._variant = scopes[(scopes.index(self._variant) + 1) % len(scopes)]
        self._reload()

    def action_other_table(self) -> None:
        self._bots = not self._bots
        self._reload()
