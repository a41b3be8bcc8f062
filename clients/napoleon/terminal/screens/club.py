"""A club's page, live: its races, and what each member has done today."""

from collections.abc import Iterator
from typing import ClassVar

from textual.binding import Binding, BindingType

from napoleon.client import Club, ClubHome, Forbidden, NotFound

from .. import words
from ..widgets import Grid, Row
from .base import ListPage


class ClubScreen(ListPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "play", "Play the day's deal"),
        Binding("s", "standings", "Standings"),
        Binding("e", "season", "Season"),
        Binding("escape", "back", "Back"),
    ]

    def __init__(self, club: Club) -> None:
        self.members, self.races = Grid("Member", "Today", "Playing now"), Grid("Race", "When")
        super().__init__(self.members, self.races)
        self._club = club
        self._home: ClubHome | None = None

    def on_screen_resume(self) -> None:
        self.attempt(self._follow, "follow")

    async def _follow(self) -> None:
        try:
            async for home in await self._club.watch():
                self._show(home)
        except (Forbidden, NotFound):
            if not self.client.connected:
                raise
            self._home = None
            self.members.fill([])
            self.races.display = False
            self.note.say("You are no longer in this club.")

    def _show(self, home: ClubHome) -> None:
        self._home, self._club.state, name = home, home.club, self.navigator.variant_name
        size, me = len(home.club.members), self.client.player
        self.heading.say(self.titled(home.club.name, words.count(size, "member")))
        self.note.say(
            f"Deal of the day: {name(home.featured)}. {len(home.played)} of {size} have played today.",
            words.POINTS,
            f"Invite with {self._club.url}",
            "Enter watches a member's game" + (" or enters a race; Tab changes list." if home.races else "."),
        )
        self.members.fill(self._members(home), me.id if me else None)
        self.races.fill((race.id, (name(race.variant), words.race_time(race))) for race in home.races)
        self.races.display = bool(home.races)

    def _members(self, home: ClubHome) -> Iterator[Row]:
        points = {played.player.id: played.points for played in home.played}
        games = {
            g.player.id: f"{self.navigator.variant_name(g.variant)}, {g.home} home" for g in home.playing
        }
        for member in sorted(home.club.members, key=lambda member: -points.get(member.id, -1)):
            today = words.count(points[member.id], "point") if member.id in points else ""
            owner = " (owner)" if member.id == home.club.owner else ""
            yield member.id, (words.name(member) + owner, today, games.get(member.id, ""))

    def on_data_table_row_selected(self, event: Grid.RowSelected) -> None:
        home, chosen, client = self._home, event.row_key.value, self.client
        if game := home and next((g for g in home.playing if g.player.id == chosen), None):
            self.open(lambda: client.watch(game.id))
        elif race := home and next((race for race in home.races if race.id == chosen), None):
            enter = client.join_race if race.admits(client.now()) else client.watch_race
            self.open(lambda: enter(race.id))

    def action_play(self) -> None:
        if home := self._home:
            self.open(lambda: self.client.daily(home.featured))

    def action_standings(self) -> None:
        if home := self._home:
            self.open(lambda: self.client.standings(home.featured, bots=False, club=self._club.id))

    def action_season(self) -> None:
        self.open(lambda: self.client.season(club=self._club.id))
