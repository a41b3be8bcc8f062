"""What the screens of a daily's and a season's leaderboard share: pages, kept live, of people or of bots."""

from typing import Generic, TypeVar

from napoleon.client import Feed, Season, Standings
from napoleon.protocol.limits import DEFAULT_PAGE

from ..widgets import Grid
from ..words import page_count
from .base import ListPage

T = TypeVar("T", Standings, Season)


class LeaderboardScreen(ListPage, Generic[T]):
    def __init__(self, shown: T, *columns: str) -> None:
        self.grid = Grid(*columns)
        super().__init__(self.grid)
        self.shown: T = shown
        self.bots, self.page = shown.bots, 1

    async def follow_first_page(self) -> Feed[T]:
        raise NotImplementedError

    async def read_page(self, first: T, offset: int) -> T:
        raise NotImplementedError

    def draw(self, shown: T) -> None:
        raise NotImplementedError

    def on_screen_resume(self) -> None:
        self.turn_to(self.page)

    def turn_to(self, page: int) -> None:
        self.page = page
        self.attempt(self._follow, "follow")

    async def _follow(self) -> None:
        async for first in await self.follow_first_page():
            self.page = min(self.page, page_count(first.total))
            # Only the first page is pushed. A new result can shift any other, so that is read again.
            offset = (self.page - 1) * DEFAULT_PAGE
            self.shown = await self.read_page(first, offset) if offset else first
            self.draw(self.shown)

    def show_title(self, *parts: str) -> None:
        self.heading.say(self.titled(*parts, self.shown.club and "your club", "bots" * self.shown.bots))

    def page_note(self) -> str:
        pages = page_count(self.shown.total)
        return f"Page {self.page} of {pages}. " if pages > 1 else ""

    def action_page(self, step: int) -> None:
        if 1 <= self.page + step <= page_count(self.shown.total):
            self.turn_to(self.page + step)

    def action_people_or_bots(self) -> None:
        self.bots = not self.bots
        self.turn_to(1)
