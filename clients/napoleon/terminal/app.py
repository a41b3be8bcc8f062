"""The full-screen client, and the ways from one screen to another."""

import os
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import ClassVar, NamedTuple

from textual.app import App
from textual.binding import Binding, BindingType

from napoleon.client import (
    Analysis,
    Client,
    Club,
    Feed,
    Game,
    NapoleonError,
    Race,
    Replay,
    Season,
    Showing,
    Standings,
    VariantInfo,
)

from .screens.base import AskForReview, Page
from .screens.club import ClubScreen
from .screens.lobby import LobbyScreen
from .screens.play import PlayScreen
from .screens.race import RaceScreen
from .screens.replay import ReplayScreen
from .screens.season import SeasonScreen
from .screens.standings import StandingsScreen
from .screens.tv import TvScreen
from .screens.watch import WatchScreen


class Reviewed(NamedTuple):
    replay: Replay
    analysis: Analysis | None


Opening = Game | Race | Replay | Reviewed | Standings | Season | Club | Feed[Showing] | None


class NapoleonApp(App[None]):
    """Shows `opening` over the lobby. A replay alone needs no client."""

    TITLE = "Napoleon"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q", "quit", "Quit"),
        Binding("ctrl+c", "quit", show=False, priority=True),
    ]

    def __init__(
        self,
        client: Client | None,
        variants: Mapping[str, VariantInfo],
        opening: Opening = None,
        tab: str = "play",
    ) -> None:
        # With the terminal's own palette Textual drops colours for NO_COLOR; otherwise it only greys them.
        colourless = bool(os.environ.get("NO_COLOR"))
        super().__init__(ansi_color=colourless or None)
        if colourless:
            self.theme = "ansi-dark"
        self.client = client
        self.variants = variants
        self.played: Game | None = None
        """The user's latest game."""
        self.failure: NapoleonError | None = None
        self.chosen: tuple[Replay, int] | None = None
        """The board to play from, if the app has closed because that needs a client."""
        self._opening = opening
        self._tab = tab
        self._awaited: set[str] = set()

    def on_mount(self) -> None:
        if self.client:
            self.push_screen(LobbyScreen(self._tab))
        opening, self._opening = self._opening, None
        if isinstance(opening, Game):
            self._show_game(opening)
        elif isinstance(opening, Race):
            self.show_race(opening)
        elif isinstance(opening, Replay):
            self.push_screen(ReplayScreen(opening))
        elif isinstance(opening, Reviewed):
            self.push_screen(ReplayScreen(*opening))
        elif isinstance(opening, Standings):
            self.show_standings(opening.variant, opening.date, opening.bots, opening.club)
        elif isinstance(opening, Season):
            self._show(SeasonScreen(opening))
        elif isinstance(opening, Club):
            self._show(ClubScreen(opening))
        elif opening is not None:
            self._show(TvScreen(opening))

    def variant_name(self, variant: str) -> str:
        return self.variants[variant].name if variant in self.variants else variant

    def _show(self, page: Page, replace: bool = False) -> None:
        if replace:
            self.switch_screen(page)
        else:
            self.push_screen(page)

    def _return_to(self, wanted: Callable[[object], bool]) -> bool:
        """Goes back to a screen that is already open, if there is one."""
        if not any(map(wanted, self.screen_stack)):
            return False
        while not wanted(self.screen):
            self.pop_screen()
        return True

    async def show_game(self, opening: Awaitable[Game], *, replace: bool = False) -> None:
        self._show_game(await opening, replace)

    def _show_game(self, game: Game, replace: bool = False) -> None:
        if game.seated:
            self.played = game
        if not self._return_to(lambda screen: isinstance(screen, WatchScreen) and screen.game is game):
            self._show(
                (PlayScreen if game.seated else WatchScreen)(game, self.variants[game.variant]), replace
            )

    async def show_replay(self, opening: Awaitable[Replay], review: AskForReview | None = None) -> None:
        self._show(ReplayScreen(await opening, review))

    async def practise(self, replay: Replay, seq: int) -> None:
        if self.client:
            await self.show_game(self.client.practise(replay, seq))
        else:
            self.chosen = replay, seq
            self.exit()

    def show_standings(
        self, variant: str, date: str | None = None, bots: bool = False, club: str | None = None
    ) -> None:
        self._show(StandingsScreen(variant, date, bots, club))

    async def show_season(self, opening: Awaitable[Season]) -> None:
        self._show(SeasonScreen(await opening))

    async def show_club(self, opening: Awaitable[Club]) -> None:
        self._show(ClubScreen(await opening))

    async def open_race(self, opening: Awaitable[Race]) -> None:
        self.show_race(await opening)

    def show_race(self, race: Race, *, replace: bool = False) -> None:
        self._show(RaceScreen(race), replace)
        if race.state.status != "finished" and race.id not in self._awaited:
            self._awaited.add(race.id)
            if not (self.played and self.played.race == race.id):
                self.run_worker(self._open_game_at_start(race))

    async def _open_game_at_start(self, race: Race) -> None:
        """Shows an entrant's cards when the race begins, whichever screen is up by then."""
        with suppress(NapoleonError):
            await self.show_game(race.game())
