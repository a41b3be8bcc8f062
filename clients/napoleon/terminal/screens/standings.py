"""A daily's leaderboard, live."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from napoleon.client import Entry, Feed, Standings

from .. import words
from ..widgets import Row
from .leaderboard import LeaderboardScreen


def _row(entry: Entry, par: int | None) -> Row:
    points = "" if entry.points is None else str(entry.points)
    return entry.game or "", (
        *words.entry_cells(entry),
        points,
        words.to_par(entry, par).removeprefix("par "),
    )


class StandingsScreen(LeaderboardScreen[Standings]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "page(-1)", "Previous", priority=True),
        Binding("right", "page(1)", "Next page", priority=True),
        Binding("b", "people_or_bots", "People or bots"),
        Binding("w", "winning_line", "Winning line"),
        Binding("escape", "back", "Back"),
    ]

    def __init__(self, shown: Standings) -> None:
        super().__init__(shown, *words.ENTRY_COLUMNS, "Points", "Par")

    async def follow_first_page(self) -> Feed[Standings]:
        shown = self.shown
        return await self.client.watch_standings(shown.variant, shown.date, bots=self.bots, club=shown.club)

    async def read_page(self, first: Standings, offset: int) -> Standings:
        return await self.client.standings(
            first.variant, first.date, bots=first.bots, club=first.club, offset=offset
        )

    def draw(self, shown: Standings) -> None:
        self.show_title(f"Daily {shown.date}", self.navigator.variant_name(shown.variant))
        closing = f"Closed; it was deal #{shown.deal}." if shown.closed else f"{len(shown.playing)} playing."
        self.note.say(
            f"{shown.total} finished. {closing} You: {words.attempt(shown.you)}.",
            f"{self.page_note()}Enter opens a game. {words.par(shown.par)}",
            *(words.unranked(shown.you, shown.variant, shown.date) or [words.POINTS]),
        )
        self.refresh_bindings()
        playing = (Entry(s.player, None, s.id, s.status, s.home, s.moves) for s in shown.playing)
        entries = (*shown.standings, *shown.neighbours, *playing) if self.page == 1 else shown.standings
        self.grid.fill((_row(entry, shown.par) for entry in entries), shown.you.game if shown.you else None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "winning_line" or bool(self.shown.line)

    def action_winning_line(self) -> None:
        self.open(lambda: self.client.daily_replay(self.shown.variant, self.shown.date))

    def on_data_table_row_selected(self) -> None:
        if game := self.grid.chosen:
            self.open(lambda: self.client.watch(game))
