"""A projection turns streams into views, such as a leaderboard. It writes nothing else."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from .aggregate import S
from .consumer import Consumer

V = TypeVar("V")


@dataclass(eq=False, kw_only=True)
class Projection(Consumer[S], Generic[S, V]):
    """Generic in its source's state, and in the handle that storage gives for a set of views."""

    version: int
    """Raise it when `project` would write something else, and the nodes rebuild its views by themselves.

    The old views are used meanwhile. If the new code cannot use them, change the name instead.
    """
    project: Callable[[V, S], Awaitable[None]]
    """A rebuild passes it a new set of views, and everything else passes `views`."""
    in_place: bool = False
    """A rebuild adds to its views instead of replacing them, because readers keep their places in them."""
    awaits: list[Consumer[Any]] = field(default_factory=list)
    """Policies that have it project a change again. A reader of its views waits for those too."""
    views: V = field(init=False)
    """The views that it owns. Storage provides them, and no other projection can reach their keys."""

    async def handle(self, state: S) -> None:
        await self.project(self.views, state)
