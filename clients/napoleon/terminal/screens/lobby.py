"""Where to begin: the variants, the dailies, live games, open races, and your own games."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Footer, TabbedContent, TabPane

from napoleon.client import BadRequest, DailySummary, Race, RaceState, Summary, VariantInfo

from .. import words
from ..files import read_file
from ..widgets import Grid, Line, Row
from .base import Opening, Page, Reviewed, Seeking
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
    "match": ("play", "races"),
    "puzzle": ("play",),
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
        Binding("m", "match", "Race now"),
        Binding("z", "puzzle", "Puzzle"),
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
        self.grids = {name: Grid(*columns) for name, (_, columns, _) in _TABS.items()}
        self._streak = 0
        self._open_races: tuple[RaceState, ...] = ()
        self._own_races: tuple[RaceState, ...] = ()
        self._begun_races: tuple[RaceState, ...] = ()

    def compose(self) -> ComposeResult:
        yield self.heading
        with TabbedContent(initial=self.tab):
            for name, (title, _, _) in _TABS.items():
                yield TabPane(title, self.grids[name], id=name)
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
        self.grids[tab].focus()
        self.refresh_bindings()
        self._redraw()

    def _redraw(self) -> None:
        me = self.client.player
        streak = f"streak {self._streak}" if self._streak else None
        self.heading.say(
            self.titled("Napoleon", words.name(me) if me else "only watching", streak, self.client.server)
        )
        self.note.say(_TABS[self.tab][2] if self.grids[self.tab].row_count else _EMPTY.get(self.tab, ""))

    def _fill_variants(self, results: dict[str, tuple[int, int]]) -> None:
        def row(variant: VariantInfo) -> Row:
            label, figures = variant.guide.label if variant.guide else "", results.get(variant.id, (0, 0))
            return variant.id, (variant.name, str(variant.cards), variant.layout, label, *map(str, figures))

        self.grids["play"].fill(map(row, self.navigator.variants.values()))

    def _daily(self, daily: DailySummary, featured: str) -> Row:
        name = self.navigator.variant_name(daily.variant) + " (deal of the day)" * (daily.variant == featured)
        return daily.variant, (name, str(daily.total), words.attempt(daily.you), str(daily.par or ""))

    async def _load(self) -> None:
        today = await self.client.today()
        self.grids["daily"].fill(self._daily(daily, today.featured) for daily in words.featured_first(today))
        self.grids["clubs"].fill((c.id, (c.name, str(c.size))) for c in await self.client.clubs())
        if self.client.player:
            profile = await self.client.profile()
            self._streak = profile.streak.current
            self._fill_variants({variant: (f.played, f.won) for variant, f in profile.statistics.items()})
            self.grids["mine"].fill(map(self._own_game, (*profile.resumable, *profile.history)))
        self._redraw()

    def _own_game(self, game: Summary) -> Row:
        name, mode = self.navigator.variant_name(game.variant), "practice" if game.practice else game.mode
        return game.id, (name, mode, game.status, str(game.home), str(game.moves))

    async def _follow(self) -> None:
        name = self.navigator.variant_name
        async for lobby in await self.client.watch_lobby():
            self.grids["watch"].fill(
                (g.id, (words.name(g.player), name(g.variant), g.mode, str(g.home), str(g.watchers)))
                for g in lobby.games
            )
            earlier, self._open_races = self._open_races, lobby.races
            if {race.id for race in earlier} - {race.id for race in lobby.races}:
                self.attempt(self._load_begun_races, "races")
            self._fill_races()

    async def _load_begun_races(self) -> None:
        self._own_races = await self.client.own_races() if self.client.player else ()
        running = await self.client.races(status="running", limit=_BEGUN_RACES)
        self._begun_races = running + await self.client.races(status="finished", limit=_BEGUN_RACES)
        self._fill_races()

    def _fill_races(self) -> None:
        def row(race: RaceState) -> tuple[str, ...]:
            host = next((words.name(e.player) for e in race.entrants if e.player.id == race.host), "")
            variant, limit = self.navigator.variant_name(race.variant), words.clock(race.seconds * 1000)
            return host, variant, str(race.total), limit, words.race_time(race)

        # A race may be in two lists.
        races = *self._own_races, *self._open_races, *self._begun_races
        self.grids["races"].fill({race.id: row(race) for race in races}.items())
        self._redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.tab in _OFFERED_IN.get(action, _TABS)

    def _open_chosen(self, fetch: Callable[[str], Awaitable[Opening]]) -> None:
        if chosen := self.grids[self.tab].chosen:
            self.open(lambda: fetch(chosen))

    async def _ask(self, question: str, act: Callable[[str], None]) -> None:
        await self.app.push_screen(Question(question), lambda answer: act(answer) if answer else None)

    def on_data_table_row_selected(self) -> None:
        client = self.client
        by_tab: dict[str, Callable[[str], Awaitable[Opening]]] = {
            "races": self._enter_race,
            "clubs": client.club,
            "play": client.new,
            "daily": client.daily,
        }
        self._open_chosen(by_tab.get(self.tab, client.watch))

    async def action_numbered(self) -> None:
        def deal(number: str) -> None:
            self._open_chosen(lambda variant: self.client.new(variant, number))

        await self._ask("Which deal? Any number from 1 to 10^20.", deal)

    def action_winnable(self) -> None:
        self.notify("Looking for a winnable deal…", timeout=2)
        self._open_chosen(partial(self.client.new, winnable=True))

    def action_host(self) -> None:
        self._open_chosen(self.client.new_race)

    def action_match(self) -> None:
        self.navigator.show(Seeking(self.grids["play"].chosen if self.tab == "play" else None))

    def action_puzzle(self) -> None:
        self.open(self.client.next_puzzle)

    async def _enter_race(self, race_id: str) -> Race:
        race = await self.client.watch_race(race_id)
        if race.state.admits(self.client.now()):
            await race.join()
        return race

    def action_view_race(self) -> None:
        self._open_chosen(self.client.watch_race)

    def action_standings(self) -> None:
        self._open_chosen(partial(self.client.standings, bots=False))

    def action_season(self) -> None:
        self.open(self.client.season)

    async def action_club(self) -> None:
        def enter(text: str) -> None:
            self.open(lambda: self.client.join_club(text) if "/club/" in text else self.client.new_club(text))

        await self._ask("An invitation's link, or a name for a new club:", enter)

    def action_rules(self) -> None:
        if variant := self.navigator.variants.get(self.grids[self.tab].chosen or ""):
            self.app.push_screen(Reading(variant.name, "", *words.rules(variant)))

    async def action_open_record(self) -> None:
        async def read(name: str) -> Reviewed:
            try:
                record = await asyncio.to_thread(read_file, os.path.expanduser(name.strip("'\"")))  # noqa: ASYNC240
            except (OSError, ValueError) as error:
                raise BadRequest(f"that file cannot be read: {getattr(error, 'strerror', error)}") from None
            return Reviewed(
                await self.client.open_record(record), partial(self.client.analyse_record, record)
            )

        question = "The file of a record, to review or play on:"
        await self._ask(question, lambda name: self.open(partial(read, name)))

    async def action_rename(self) -> None:
        question = "Your name, as others will see it:"
        await self._ask(question, lambda name: self.attempt(partial(self.client.rename, name)))
