"""What every screen needs: the app, and a way to ask the server without a refusal ending the program."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Protocol, cast

from textual.screen import Screen

from napoleon.client import (
    Analysis,
    BadRequest,
    Client,
    Club,
    Game,
    NapoleonError,
    Race,
    Replay,
    Season,
    Unavailable,
    VariantInfo,
)

from ..words import sentence

AskForReview = Callable[[], Awaitable[Analysis]]


class Navigator(Protocol):
    """The app as its screens see it. They open one another only through this."""

    client: Client | None
    variants: Mapping[str, VariantInfo]
    failure: NapoleonError | None

    def variant_name(self, variant: str) -> str: ...
    async def show_game(self, opening: Awaitable[Game], *, replace: bool = False) -> None: ...
    def show_standings(
        self, variant: str, date: str | None = None, bots: bool = False, club: str | None = None
    ) -> None: ...
    async def show_season(self, opening: Awaitable[Season]) -> None: ...
    async def show_club(self, opening: Awaitable[Club]) -> None: ...
    async def show_replay(self, opening: Awaitable[Replay], review: AskForReview | None = None) -> None: ...
    async def practise(self, replay: Replay, seq: int) -> None: ...
    async def open_race(self, opening: Awaitable[Race]) -> None: ...
    def show_race(self, race: Race, *, replace: bool = False) -> None: ...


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
