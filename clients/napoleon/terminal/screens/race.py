"""A race: who is in, the countdown, everyone's progress, and the final ranks."""

from datetime import datetime
from math import ceil
from typing import ClassVar

from textual.binding import Binding, BindingType

from napoleon.client import BadRequest, Entry, Race

from .. import words
from ..times import EXAMPLES, typed_time
from ..widgets import Grid
from .base import ListPage, Seeking
from .dialogs import Confirmation, Question

_BAR = 10


class RaceScreen(ListPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "start", "Start"),
        Binding("j", "join", "Join"),
        Binding("l", "leave", "Leave the race"),
        Binding("x", "remove", "Remove"),
        Binding("t", "reschedule", "Move"),
        Binding("c", "cancel", "Call off"),
        Binding("f", "finish", "Finish without the absent"),
        Binding("m", "rematch", "Rematch"),
        Binding("g", "match", "Race again"),
        Binding("escape", "back", "Back"),
    ]

    def __init__(self, race: Race) -> None:
        self.grid = Grid(*words.ENTRY_COLUMNS, "")
        super().__init__(self.grid)
        self.race = race
        self._owns_club = False

    def on_mount(self) -> None:
        self.attempt(self._follow)
        self.set_interval(0.25, self._redraw)

    async def _follow(self) -> None:
        if (club := self.race.state.club) and (me := self.client.player):
            self._owns_club = any(own.id == club and own.owner == me.id for own in await self.client.clubs())
        async for _ in self.race:
            self._redraw()
            self.refresh_bindings()

    def _redraw(self) -> None:
        state, me = self.race.state, self.client.player
        variant = self.navigator.variants.get(state.variant)
        self.heading.say(
            self.titled(
                "Exhibition race" if state.exhibition else "Race",
                self.navigator.variant_name(state.variant),
                f"limit {words.clock(state.seconds * 1000)}",
                "its maker chose the deal" if state.chosen_deal else None,
                *words.race_terms(state),
            )
        )
        notes = self._news()
        if len(state.entrants) < state.total:
            notes.append(f"These are {len(state.entrants)} of {state.total} entrants.")
        if state.rated:
            notes.append(words.stakes(state))
        if state.score:
            notes.append(words.running_score(state))
        self.note.say(*notes)
        rows, host = [], None if state.rated else state.host
        for entry in words.by_rank(state):
            done = _BAR * (entry.home or 0) // (variant.cards if variant else 104)
            bar = "█" * done + "░" * (_BAR - done) if entry.game else "host" * (entry.player.id == host)
            rows.append((entry.player.id, (*words.entry_cells(entry), bar)))
        self.grid.fill(rows, me.id if me else None)

    def _news(self) -> list[str]:
        state, now = self.race.state, self.client.now()
        if state.status == "open":
            if state.scheduled and state.starts_at:
                step = f"Starts {words.local_time(state.starts_at)}, in {words.clock(state.starts_at - now)}."
            elif not self._hosting:
                step = "Waiting for the host to start."
            else:
                step = "Press s to start." if len(state.entrants) > 1 else "Waiting for a rival."
            return [f"{step} Others join in a browser, or with:", f"napoleon race {self.race.url}"]
        if state.status == "starting":
            return [f"Starting in {max(ceil(((state.starts_at or now) - now) / 1000), 0)}…"]
        if state.status == "running":
            late = (
                " Press j to join late." if state.admits(now) and not state.entry(self.client.player) else ""
            )
            return [f"{words.clock((state.closes_at or now) - now)} left. Enter opens a game.{late}"]
        if state.abandoned:
            return ["This race was called off." if state.scheduled else "This race was never started."]
        rematch = " A rematch is open." if state.rematch else ""
        return [f"Finished; it was deal #{state.deal}. Enter opens a game.{rematch}"]

    @property
    def _hosting(self) -> bool:
        return self.client.player is not None and self.client.player.id == self.race.state.host

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        state = self.race.state
        is_open, entered = state.status == "open", state.entry(self.client.player) is not None
        plans = is_open and (self._hosting or self._owns_club)
        return {
            "reschedule": plans and state.scheduled,
            "cancel": plans,
            "start": is_open and self._hosting and not state.scheduled,
            "remove": self._hosting and (is_open or (state.status == "running" and bool(state.latecomers))),
            "finish": state.status == "running" and self._hosting and not state.rated,
            "join": state.admits(self.client.now()) and not entered,
            "leave": is_open and entered,
            "rematch": state.status == "finished" and entered and not (state.abandoned or state.rated),
            "match": state.rated and entered and state.status != "starting",
        }.get(action, True)

    def action_start(self) -> None:
        self.attempt(self.race.start)

    def action_reschedule(self) -> None:
        async def move(typed: str) -> None:
            start = typed_time(typed, datetime.fromtimestamp(self.client.now() / 1000).astimezone())
            if start is None:
                raise BadRequest(f"a start is {EXAMPLES}")
            await self.race.reschedule(start)

        def answered(typed: str | None) -> None:
            if typed:
                self.attempt(lambda: move(typed))

        self.app.push_screen(Question(f"Move the race to {EXAMPLES}:"), answered)

    def action_cancel(self) -> None:
        def cancel(confirmed: bool | None) -> None:
            if confirmed:
                self.attempt(self.race.cancel)

        self.app.push_screen(Confirmation("Call off this race for everyone?"), cancel)

    def action_finish(self) -> None:
        self.attempt(self.race.finish)

    def action_join(self) -> None:
        async def join() -> None:
            late = self.race.state.status == "running"
            await self.race.join()
            if late:
                self.navigator.show(await self.race.game())

        self.attempt(join)

    def _chosen(self) -> Entry | None:
        return next((e for e in self.race.state.entrants if e.player.id == self.grid.chosen), None)

    def action_remove(self) -> None:
        if (entry := self._chosen()) is None:
            return

        def remove(confirmed: bool | None) -> None:
            if confirmed:
                self.attempt(lambda: self.race.remove(entry.player.id))

        self.app.push_screen(Confirmation(f"Remove {words.name(entry.player)} for good?"), remove)

    def action_leave(self) -> None:
        async def leave() -> None:
            await self.race.leave()
            self.action_back()

        self.attempt(leave, "open")

    def action_rematch(self) -> None:
        self.open(self.race.rematch, replace=True)

    def action_match(self) -> None:
        self.navigator.show(Seeking(self.race.state.variant), replace=True)

    def on_data_table_row_selected(self) -> None:
        if (entry := self._chosen()) and (game := entry.game):
            self.open(lambda: self.client.watch(game))
