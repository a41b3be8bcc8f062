"""A policy acts on a change, as by finishing a race when its last game ends. A rebuild runs no policy."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from .aggregate import S
from .consumer import Consumer


@dataclass(eq=False, kw_only=True)
class Policy(Consumer[S]):
    act: Callable[[S], Awaitable[None]]
    """It runs after the projections of the same change, and may issue commands."""

    async def handle(self, state: S) -> None:
        await self.act(state)
