"""What the long jobs share: their error, their progress, and working through streams in batches."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from itertools import islice
from typing import TypeVar

from napoleon.runtime.tasks import gather

T = TypeVar("T")
R = TypeVar("R")

Advance = Callable[[int], None]
Progress = Callable[[str, int], Advance]
"""Begins a stage, given its label and size."""

_BATCH = 64


class AdminError(Exception):
    """A reason that is fit to show to the host, with any particulars."""

    def __init__(self, message: str, particulars: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.particulars = list(particulars)


def unseen(label: str, total: int) -> Advance:
    return lambda done: None


def kind_of(stream: str) -> str:
    return stream.partition(":")[0]


async def in_batches(
    items: Iterable[T], work: Callable[[T], Awaitable[R]], advance: Advance
) -> AsyncIterator[tuple[T, R]]:
    """Each item with its result, in order. A batch shares round trips, yet leaves Redis time for players."""
    remaining = iter(items)
    while batch := list(islice(remaining, _BATCH)):
        for pair in zip(batch, await gather(map(work, batch)), strict=True):
            yield pair
        advance(len(batch))
