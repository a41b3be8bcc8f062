"""A season's leaderboard, live."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from napoleon.client import Feed, Season, SeasonEntry

from .. import words
from ..widgets import Row
from .leaderboard import LeaderboardScreen


def _row(entry: SeasonEntry) -> Row:
    figures = map(str, (entry.points, entry.days, entry.won))
    return entry.player.id, (str(entry.rank), words.name(entry.player), *figures)


class SeasonScreen(LeaderboardScreen[Season]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "page(-1)", show=False, priority=True),
        Binding("right", "page(1)", "Pages", key_display="←→", priority=True),
        Binding("comma", "turn(-1)", show=False),
        Binding("full_stop", "turn(1)", "Earlier, later", key_display=",."),
        Binding("m", "other_length", "Week/month"),
        Binding("v", "next_variant", "Games"),
        Binding("b", "people_or_bots", "Bots"),
        Binding("escape", "back", "Back"),
    ]

    def __init__(self, shown: Season) -> None:
        super().__init__(shown, "Rank", "Player", "Points", "Days", "Won")
        self._season, self._variant = shown.season, shown.variant

    async def follow_first_page(self) -> Feed[Season]:
        club = self.shown.club
        return await self.client.watch_season(self._season, variant=self._variant, bots=self.bots, club=club)

    async def read_page(self, first: Season, offset: int) -> Season:
        return await self.client.season(
            first.season, variant=first.variant, bots=first.bots, club=first.club, offset=offset
        )

    def draw(self, shown: Season) -> None:
        you, scopes = shown.you, {None: "All games", "featured": "Deals of the day"}
        scope = scopes.get(shown.variant) or self.navigator.variant_name(shown.variant or "")
        self.show_title(f"Season {shown.season}", scope)
        self.note.say(
            f"{shown.first_day} to {shown.last_day}{', finished' if shown.finished else ''}. "
            + (f"You: rank {you.rank} of {shown.total}. " if you else f"{shown.total} ranked. ")
            + self.page_note(),
            words.POINTS,
        )
        entries = (*shown.standings, *shown.neighbours) if self.page == 1 else shown.standings
        self.grid.fill(map(_row, entries), you.player.id if you else None)

    def action_turn(self, step: int) -> None:
        if season := self.shown.next if step > 0 else self.shown.previous:
            self._season = season
            self.turn_to(1)

    def action_other_length(self) -> None:
        self._season = "month" if "W" in self._season.upper() else "week"
        self.turn_to(1)

    def action_next_variant(self) -> None:
        scopes = [None, "featured", *self.navigator.variants]
        self._variant = scopes[(scopes.index(self._variant) + 1) % len(scopes)]
        self.turn_to(1)
