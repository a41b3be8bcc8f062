"""Where to begin: the variants, the dailies, live games, open races, and your own games."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Footer, TabbedContent, TabPane

from napoleon.client import BadRequest, Game, RaceState, Summary

from .. import words
from ..files import read_file
from ..widgets import Line, Row, Table
from .base import Page
from .dialogs import Question, Reading

_TABS = {
    "play": (
        "Play",
        ("Variant", "Cards", "Layout", "Difficulty", "Played", "Won"),
        "Enter deals a new game.",
    ),
    "daily": (
        "Daily",
        ("Variant", "Finished", "You", "Par"),
        "Enter begins your one attempt, and its clock.",
    ),
    "clubs": ("Clubs", ("Club", "Members"), "Enter opens a club."),
    "watch": ("Watch", ("Player", "Variant", "Mode", "Home", "Watching"), "Enter watches a game."),
    "races": (
        "Races",
        ("Host", "Variant", "Entrants", "Limit", "When"),
        "Enter joins a race if it can, and v only views it.",
    ),
    "mine": ("My games", ("Variant", "Mode", "Status", "Home", "Moves"), "Enter resumes or shows a game."),
}
_BEGUN_RACES = 10
_EMPTY = {
    "watch": "Nobody is playing now.",
    "races": "No race is open. To open one, choose a variant under Play and press r.",
    "clubs": "You are in no club. Press c to found one, or to join with a link.",
    "mine": "You have not played yet.",
}
_OFFERED_IN = {
    "numbered": ("play",),
    "winnable": ("play",),
    "host": ("play",),
    "rules": ("play", "daily"),
    "standings": ("daily",),
    "season": ("daily",),
    "club": ("clubs",),
    "open_record": ("mine",),
    "view_race": ("races",),
}


class LobbyScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "switch_tab(-1)", show=False, priority=True),
        Binding("right", "switch_tab(1)", "Tabs", key_display="←→", priority=True),
        # A priority binding opens its dialog before the next key is read, so fast typing reaches the dialog.
        Binding("d", "numbered", "Deal no.", priority=True),
        Binding("w", "winnable", "Winnable"),
        Binding("r", "host", "Race"),
        Binding("s", "standings", "Standings"),
        Binding("e", "season", "Season"),
        Binding("c", "club", "Found or join", priority=True),
        Binding("v", "view_race", "View"),
        Binding("o", "open_record", "Open a record", priority=True),
        Binding("question_mark", "rules", "Rules"),
        Binding("n", "rename", "Name", priority=True),
    ]

    def __init__(self, tab: str = "play") -> None:
        super().__init__()
        self.tab = tab
        self.heading, self.note = Line(id="title"), Line(id="note")
        self.tables = {name: Table(*columns) for name, (_, columns, _) in _TABS.items()}
        self._streak = 0
        self._open_races: tuple[RaceState, ...] = ()
        self._begun_races: tuple[RaceState, ...] = ()

    def compose(self) -> ComposeResult:
        yield self.heading
        with TabbedContent(initial=self.tab):
            for name, (title, _, _) in _TABS.items():
                yield TabPane(title, self.tables[name], id=name)
        yield self.note
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._fill_variants({})
        self.set_interval(0.5, self._redraw)

    def on_screen_resume(self) -> None:
        self.attempt(self._follow, "follow")
        self.attempt(self._load, "load")

    def on_screen_suspend(self) -> None:
        self.workers.cancel_group(self, "follow")

    def on_tabbed_content_tab_activated(self, event: TabbedContent.TabActivated) -> None:
        self._enter(event.tabbed_content.active)

    def action_switch_tab(self, step: int) -> None:
        names = list(_TABS)
        tab = names[(names.index(self.tab) + step) % len(names)]
        self.set_focus(None)
        self.query_one(TabbedContent).active = tab
        self.tab = tab

    def _enter(self, tab: str) -> None:
        self.tab = tab
        if tab == "races":
            self.attempt(self._load_begun_races, "races")
        self.tables[tab].focus()
        self.refresh_bindings()
        self._redraw()

    def _redraw(self) -> None:
        me = self.client.player
        streak = f"streak {self._streak}" if self._streak else None
        self.heading.say(
            self.titled("Napoleon", words.name(me) if me else "only watching", streak, self.client.server)
        )
        self.note.say(_TABS[self.tab][2] if self.tables[self.tab].row_count else _EMPTY.get(self.tab, ""))

    def _fill_variants(self, results: dict[str, tuple[int, int]]) -> None:
        self.tables["play"].fill(
            (
                v.id,
                (
                    v.name,
                    str(v.cards),
                    v.layout,
                    v.guide.label if v.guide else "",
                    *map(str, results.get(v.id, (0, 0))),
                ),
            )
            for v in self.navigator.variants.values()
        )

    async def _load(self) -> None:
        name = self.navigator.variant_name
        today = await self.client.today()
        self.tables["daily"].fill(
            (
                d.variant,
                (
                    name(d.variant) + " (deal of the day)" * (d.variant == today.featured),
                    str(d.total),
                    words.attempt(d.you),
                    str(d.par or ""),
                ),
            )
            for d in sorted(today.dailies, key=lambda d: d.variant != today.featured)
        )
        self.tables["clubs"].fill((c.id, (c.name, str(c.size))) for c in await self.client.clubs())
        if self.client.player:
            profile = await self.client.profile()
            self._streak = profile.streak.current
            self._fill_variants({variant: (f.played, f.won) for variant, f in profile.statistics.items()})
            self.tables["mine"].fill(map(self._own_game, (*profile.resumable, *profile.history)))
        self._redraw()

    def _own_game(self, game: Summary) -> Row:
        return game.id, (
            self.navigator.variant_name(game.variant),
            "practice" if game.practice else game.mode,
            game.status,
            str(game.home),
            str(game.moves),
        )

    async def _follow(self) -> None:
        name = self.navigator.variant_name
        async for lobby in await self.client.watch_lobby():
            self.tables["watch"].fill(
                (g.id, (words.name(g.player), name(g.variant), g.mode, str(g.home), str(g.watchers)))
                for g in lobby.games
            )
            earlier, self._open_races = self._open_races, lobby.races
            if {race.id for race in earlier} - {race.id for race in lobby.races}:
                self.attempt(self._load_begun_races, "races")
            self._fill_races()

    async def _load_begun_races(self) -> None:
        running = await self.client.races(status="running", limit=_BEGUN_RACES)
        self._begun_races = running + await self.client.races(status="finished", limit=_BEGUN_RACES)
        self._fill_races()

    def _fill_races(self) -> None:
        def row(race: RaceState) -> tuple[str, ...]:
            host = next((words.name(e.player) for e in race.entrants if e.player.id == race.host), "")
            variant, limit = self.navigator.variant_name(race.variant), words.clock(race.seconds * 1000)
            return host, variant, str(words.size(race)), limit, words.race_time(race)

        # A race that has just moved on may be in two lists.
        self.tables["races"].fill({r.id: row(r) for r in (*self._open_races, *self._begun_races)}.items())
        self._redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.tab in _OFFERED_IN.get(action, _TABS)

    def _with_chosen(self, work: Callable[[str], Awaitable[object]]) -> None:
        if chosen := self.tables[self.tab].chosen:
            self.attempt(lambda: work(chosen), "open")

    def _open_game(self, opener: Callable[[str], Awaitable[Game]]) -> None:
        self._with_chosen(lambda chosen: self.navigator.show_game(opener(chosen)))

    def on_data_table_row_selected(self) -> None:
        if self.tab == "races":
            self._with_chosen(self._enter_race)
        elif self.tab == "clubs":
            self._with_chosen(lambda club: self.navigator.show_club(self.client.club(club)))
        elif self.tab == "play":
            self._open_game(self.client.new)
        else:
            self._open_game(self.client.daily if self.tab == "daily" else self.client.watch)

    async def action_numbered(self) -> None:
        def deal(number: str | None) -> None:
            if number:
                self._open_game(lambda variant: self.client.new(variant, number))

        await self.app.push_screen(Question("Which deal? Any number from 1 to 10^20."), deal)

    def action_winnable(self) -> None:
        self.notify("Looking for a winnable deal…", timeout=2)
        self._open_game(lambda variant: self.client.new(variant, winnable=True))

    def action_host(self) -> None:
        self._with_chosen(lambda variant: self.navigator.open_race(self.client.new_race(variant)))

    async def _enter_race(self, race_id: str) -> None:
        race = await self.client.watch_race(race_id)
        if race.state.admits(self.client.now()):
            await race.join()
        self.navigator.show_race(race)

    def action_view_race(self) -> None:
        self._with_chosen(lambda race: self.navigator.open_race(self.client.watch_race(race)))

    def action_standings(self) -> None:
        if variant := self.tables[self.tab].chosen:
            self.navigator.show_standings(variant)

    def action_season(self) -> None:
        self.attempt(lambda: self.navigator.show_season(self.client.season()), "open")

    async def action_club(self) -> None:
        def enter(text: str | None) -> None:
            if text:
                begin = self.client.join_club if "/club/" in text else self.client.new_club
                self.attempt(lambda: self.navigator.show_club(begin(text)), "open")

        await self.app.push_screen(Question("An invitation's link, or a name for a new club:"), enter)

    def action_rules(self) -> None:
        if variant := self.navigator.variants.get(self.tables[self.tab].chosen or ""):
            self.app.push_screen(Reading(variant.name, "", *variant.rules, *words.guide(variant)))

    async def action_open_record(self) -> None:
        async def show(name: str) -> None:
            try:
                record = await asyncio.to_thread(read_file, name)
            except (OSError, ValueError) as error:
                raise BadRequest(f"that file cannot be read: {getattr(error, 'strerror', error)}") from None
            review = partial(self.client.analyse_record, record)
            await self.navigator.show_replay(self.client.open_record(record), review)

        def chosen(name: str | None) -> None:
            if name:
                self.attempt(partial(show, os.path.expanduser(name.strip("'\""))), "open")

        await self.app.push_screen(Question("The file of a record, to review or play on:"), chosen)

    async def action_rename(self) -> None:
        def rename(name: str | None) -> None:
            if name:
                self.attempt(lambda: self.client.rename(name))

        await self.app.push_screen(Question("Your name, as others will see it:"), rename)
