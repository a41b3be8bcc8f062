"""What every screen needs: the app, and a way to ask the server without a refusal ending the program."""

from collections.abc import Awaitable, Callable, Mapping
from typing import NamedTuple, Protocol, cast

from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Footer

from napoleon import client as sdk
from napoleon.client import Analysis, BadRequest, Client, NapoleonError, Replay, Unavailable, VariantInfo

from ..widgets import Grid, Line
from ..words import sentence

AskForReview = Callable[[], Awaitable[Analysis]]


class Reviewed(NamedTuple):
    replay: Replay
    analysis: Analysis | AskForReview | None


class Seeking(NamedTuple):
    """A wait for a match, in one game or in any."""

    variant: str | None


Opening = (
    Seeking
    | sdk.Game
    | sdk.Race
    | sdk.Puzzle
    | Replay
    | Reviewed
    | sdk.Standings
    | sdk.Season
    | sdk.Club
    | sdk.Feed[sdk.Showing]
)
"""Anything that has a screen."""


class Navigator(Protocol):
    """The app as its screens see it. They open one another only through this."""

    client: Client | None
    variants: Mapping[str, VariantInfo]
    failure: NapoleonError | None

    def variant_name(self, variant: str) -> str: ...
    def show(self, opening: Opening, *, replace: bool = False) -> None: ...
    async def practise(self, replay: Replay, seq: int) -> None: ...


class Page(Screen[None]):
    @property
    def navigator(self) -> Navigator:
        return cast(Navigator, self.app)

    @property
    def client(self) -> Client:
        assert self.navigator.client, "only a replay works without a server"
        return self.navigator.client

    def attempt(self, work: Callable[[], Awaitable[object]], group: str | None = None) -> None:
        """Runs in the background while the screen lives. It replaces earlier work of the same group."""

        async def guarded() -> None:
            try:
                await work()
            except NapoleonError as error:
                client = self.navigator.client
                if client is None or client.connected or isinstance(error, Unavailable | BadRequest):
                    self.refused(error)
                else:
                    # The client has stopped for good: the player is banned, or the token replaced.
                    self.navigator.failure = error
                    self.app.exit()

        self.run_worker(guarded, group=group or "default", exclusive=group is not None)  # type: ignore[arg-type]

    def open(self, fetch: Callable[[], Awaitable[Opening]], *, replace: bool = False) -> None:
        """Shows the screen of whatever `fetch` gives."""

        async def show() -> None:
            self.navigator.show(await fetch(), replace=replace)

        self.attempt(show, "open")

    def refused(self, error: NapoleonError) -> None:
        self.notify(sentence(error.message), severity="error", markup=False)

    def titled(self, *parts: str | None) -> str:
        offline = self.navigator.client is not None and not self.client.connected
        return " · ".join(filter(None, ("Reconnecting…" if offline else None, *parts)))

    def action_back(self) -> None:
        if len(self.app.screen_stack) > 2:
            self.app.pop_screen()
        else:
            self.app.exit()


class ListPage(Page):
    """A title and a note above lists."""

    def __init__(self, *grids: Grid) -> None:
        super().__init__()
        self.heading, self.note, self._grids = Line(id="title"), Line(id="note"), grids

    def compose(self) -> ComposeResult:
        yield from (self.heading, self.note, *self._grids, Footer(compact=True))
