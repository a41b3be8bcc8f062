"""What every screen needs: the app, and a way to ask the server without a refusal ending the program."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, cast

from textual.screen import Screen

from napoleon.client import BadRequest, Client, NapoleonError, Unavailable

from ..words import sentence

if TYPE_CHECKING:
    from ..app import NapoleonApp


class Page(Screen[None]):
    @property
    def napoleon(self) -> "NapoleonApp":
        return cast("NapoleonApp", self.app)

    @property
    def client(self) -> Client:
        assert self.napoleon.client, "only a replay works without a server"
        return self.napoleon.client

    def attempt(self, work: Callable[[], Awaitable[object]], group: str | None = None) -> None:
        """Runs in the background while the screen lives. It replaces earlier work of the same group."""

        async def guarded() -> None:
            try:
                await work()
            except NapoleonError as error:
                if self.client.connected or isinstance(error, Unavailable | BadRequest):
                    self.refused(error)
                else:
                    # The client has stopped for good: the player is banned, or the token replaced.
                    self.napoleon.failure = error
                    self.app.exit()

        self.run_worker(guarded, group=group or "default", exclusive=group is not None)  # type: ignore[arg-type]

    def refused(self, error: NapoleonError) -> None:
        self.notify(sentence(error.message), severity="error", markup=False)

    def titled(self, *parts: str | None) -> str:
        offline = self.napoleon.client is not None and not self.client.connected
        return " · ".join(filter(None, ("Reconnecting…" if offline else None, *parts)))

    def action_back(self) -> None:
        if len(self.app.screen_stack) > 2:
            self.app.pop_screen()
        else:
            self.app.exit()
