"""The full-screen client, and the ways from one screen to another."""

import os
from collections.abc import Mapping
from contextlib import suppress
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType

from napoleon.client import (
    Client,
    Club,
    Game,
    NapoleonError,
    Puzzle,
    Race,
    Replay,
    Season,
    Standings,
    VariantInfo,
)

from .screens.base import Opening, Page, Reviewed, Seeking
from .screens.club import ClubScreen
from .screens.lobby import LobbyScreen
from .screens.match import MatchScreen
from .screens.play import PlayScreen
from .screens.puzzle import PuzzleScreen
from .screens.race import RaceScreen
from .screens.replay import ReplayScreen
from .screens.season import SeasonScreen
from .screens.standings import StandingsScreen
from .screens.tv import TvScreen
from .screens.watch import WatchScreen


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
        opening: Opening | None = None,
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
        if opening is not None:
            self.show(opening)

    def variant_name(self, variant: str) -> str:
        return self.variants[variant].name if variant in self.variants else variant

    def show(self, opening: Opening, *, replace: bool = False) -> None:
        if isinstance(opening, Game):
            if opening.seated:
                self.played = opening
            if self._return_to(opening):
                return
        elif isinstance(opening, Race):
            self._await_start(opening)
        if replace:
            self.switch_screen(self._screen_of(opening))
        else:
            self.push_screen(self._screen_of(opening))

    def _screen_of(self, opening: Opening) -> Page:
        match opening:
            case Game():
                return (PlayScreen if opening.seated else WatchScreen)(
                    opening, self.variants[opening.variant]
                )
            case Race():
                return RaceScreen(opening)
            case Seeking():
                return MatchScreen(opening.variant)
            case Puzzle():
                return PuzzleScreen(opening, self.variants[opening.variant])
            case Replay():
                return ReplayScreen(opening)
            case Reviewed():
                return ReplayScreen(*opening)
            case Standings():
                return StandingsScreen(opening)
            case Season():
                return SeasonScreen(opening)
            case Club():
                return ClubScreen(opening)
        return TvScreen(opening)

    def _return_to(self, game: Game) -> bool:
        """Goes back to the game's screen, if that is open already."""
        for screen in self.screen_stack:
            if isinstance(screen, WatchScreen) and screen.game is game:
                while self.screen is not screen:
                    self.pop_screen()
                return True
        return False

    async def practise(self, replay: Replay, seq: int) -> None:
        if self.client:
            self.show(await self.client.practise(replay, seq))
        else:
            self.chosen = replay, seq
            self.exit()

    def _await_start(self, race: Race) -> None:
        if race.state.status != "finished" and race.id not in self._awaited:
            self._awaited.add(race.id)
            if not (self.played and self.played.race == race.id):
                self.run_worker(self._open_game_at_start(race))

    async def _open_game_at_start(self, race: Race) -> None:
        """Shows an entrant's cards when the race begins, whichever screen is up by then."""
        with suppress(NapoleonError):
            self.show(await race.game())
            self.bell()
