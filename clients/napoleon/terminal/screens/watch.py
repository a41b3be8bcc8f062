"""A live game, with the standings or the rivals above it."""

from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from napoleon.client import Event, Feed, Game, NapoleonError, Race, Standings, VariantInfo

from .. import words
from ..canvas import Marks
from ..seats import Seats
from .base import Reviewed
from .board import BoardPage, arrival, narrate


class WatchScreen(BoardPage):
    KEY_HELP: tuple[str, ...] = (
        "s shows the standings, e steps through the game so far, Esc goes back, and q quits.",
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "standings", "Standings"),
        Binding("e", "replay", "Replay"),
        Binding("question_mark", "rules", "Rules"),
        Binding("escape", "back", "Back"),
    ]

    def __init__(self, game: Game, variant: VariantInfo) -> None:
        super().__init__(variant)
        self.game = game
        self.last: Event | None = None
        self.remark = ""
        self.seats = Seats(game)
        self._race: Race | None = None
        self._standings: Feed[Standings] | None = None

    def on_mount(self) -> None:
        self.attempt(self._follow_game)
        self.set_interval(0.5, self.redraw)
        self.redraw()

    def on_screen_resume(self) -> None:
        # A connection follows one leaderboard at a time, and the screen above may have taken it.
        self.attempt(self._follow_contest, "contest")

    async def _follow_game(self) -> None:
        if self.game.shared and not self.game.over:
            self._follow_seats()
        async for event in self.game:
            self.last = event
            if event.kind == "opened":
                self._follow_seats()
            self.happened(event)
            self.redraw()

    def _follow_seats(self) -> None:
        self.attempt(lambda: self.seats.follow(self.redraw), "seats")

    async def _follow_contest(self) -> None:
        game = self.game
        if game.race:
            self._race = await self.client.watch_race(game.race)
            async for race in self._race:
                self.redraw()
                won = any(
                    each.player == self.client.player and each.status == "won" for each in race.entrants
                )
                if game.veiled and won:
                    await game.refresh()
            if game.veiled:
                await game.refresh()
        elif game.mode == "daily":
            self._standings = await self.client.watch_standings(game.variant, game.date, bots=game.player.bot)
            async for standings in self._standings:
                self.redraw()
                if game.veiled and (standings.closed or (standings.you and standings.you.status == "won")):
                    await game.refresh()

    def happened(self, event: Event) -> None:
        self.remark = ""
        if event.kind == "ended" and self.game.veiled:
            self.attempt(self.game.refresh)
        if event.kind == "ended" and self.game.mine and self.game.date:
            self.attempt(self._tell_if_unranked)

    async def _tell_if_unranked(self) -> None:
        daily = await self.client.standings(self.game.variant, self.game.date, limit=1)
        if told := words.unranked(daily.you, daily.variant, daily.date):
            self.remark = told[0]
            self.redraw()

    def refused(self, error: NapoleonError) -> None:
        self.remark = words.sentence(error.message)
        self.redraw()

    def redraw(self) -> None:
        game, now = self.game, self.client.now()
        if game.mode == "race" and game.closes_at and not game.over:
            time = f"{words.clock(game.closes_at - now)} left"
        else:
            time = words.clock((game.at if game.over else now) - game.started_at)
        figures = f"{game.home}/{self.variant.cards} home", words.count(game.moves, "move"), time
        player = None if game.mine else words.name(game.player)
        watchers = f"{game.watchers} watching" if game.watchers else None
        self.heading.say(self.titled(player, self.variant.name, *figures, watchers))
        self.ticker.say(self.ticker_line())
        self.view.show(None if game.veiled else game.board, self.marks())
        self.message.say(*self.lines())

    def marks(self) -> Marks:
        return Marks(arrived=arrival(self.last))

    def lines(self) -> list[str]:
        if self.game.over:
            return [f"The game is over: {self.game.status}. Press e to replay it.", self.remark]
        told = narrate(self.last, self.game.maker(self.last)) if self.last else "Watching live."
        return [told, self.remark]

    def ticker_line(self) -> str:
        game = self.game
        if self._race:
            state = self._race.state
            entries, me = words.by_rank(state), self.client.player
            own = next((entry for entry in entries if me and entry.player.id == me.id), None)
            # The line is cut at the screen's edge, so one's own place comes first.
            parts = [f"you are {own.rank or '-'} of {state.total} ({own.home} home)"] if own else []
            parts += [words.score(entry) for entry in entries if entry is not own]
            return f"{'Final' if state.status == 'finished' else 'Race'}: {' · '.join(parts)}"
        if self._standings:
            daily = self._standings.state
            parts = [f"Daily {daily.date}", f"{daily.total} finished"]
            parts += [f"par {daily.par}"] if daily.par else []
            parts += [f"you: rank {daily.you.rank}"] if daily.you and daily.you.rank else []
            parts += [f"{e.rank}. {words.name(e.player)} ({e.home} home)" for e in daily.standings[:3]]
            return " · ".join(parts)
        if seats := self.seats.line(self.last.by if self.last else None):
            return seats
        return f"{'Practice · ' * game.practice}Deal #{game.deal} · game {game.id}" if game.deal else ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "standings" or self.game.mode != "casual"

    def action_standings(self) -> None:
        game = self.game
        if self._race:
            self.navigator.show(self._race)
        elif game.mode == "daily":
            self.open(lambda: self.client.standings(game.variant, game.date, bots=game.player.bot))

    def action_replay(self) -> None:
        game = self.game
        review = partial(self.client.analysis, game.id) if game.over and game.deal else None

        async def reviewed() -> Reviewed:
            return Reviewed(await self.client.replay(game.id), review)

        self.open(reviewed)
