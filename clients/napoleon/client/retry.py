"""How long to wait before trying again, and when to stop."""

import asyncio
import random
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

from napoleon.protocol.messages import Problem

from .errors import Unavailable

_FIRST_DELAY = 0.05
_LONGEST_DELAY = 5.0

# A generator of its own, so that bots that seed `random` neither retry in step nor lose their sequence.
_jitter = random.Random()


def back_off() -> Iterator[float]:
    """Delays that double up to a ceiling, each shortened by up to half at random."""
    delay = _FIRST_DELAY
    while True:
        yield delay * _jitter.uniform(0.5, 1)
        delay = min(delay * 2, _LONGEST_DELAY)


def with_jitter(seconds: float) -> float:
    """A wait that the server asked for, lengthened at random so that its clients do not return together."""
    return seconds * _jitter.uniform(1, 1.25)


def delay_after(problem: Problem, delays: Iterator[float]) -> float | None:
    """The wait before a refused request is sent again, or None if the refusal is final."""
    if problem.code == "rate_limited" and problem.retry_after:
        return with_jitter(problem.retry_after)
    return next(delays) if problem.code in ("rate_limited", "unavailable") else None


@asynccontextmanager
async def within(patience: float | None) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(patience):
            yield
    except TimeoutError:
        raise Unavailable(f"the server has not served this request in {patience:g} seconds") from None
