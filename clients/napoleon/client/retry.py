"""How long to wait before trying again, and when to stop."""

import asyncio
import random
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

from napoleon.protocol.messages import Problem

from .errors import Unavailable, error_from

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


async def wait_or_raise(problem: Problem, delays: Iterator[float]) -> None:
    """Waits until a refused request may be sent again. Raises if the refusal is final."""
    if problem.code not in ("rate_limited", "unavailable"):
        raise error_from(problem)
    asked = problem.retry_after if problem.code == "rate_limited" else None
    await asyncio.sleep(with_jitter(asked) if asked else next(delays))


@asynccontextmanager
async def within(patience: float | None) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(patience):
            yield
    except TimeoutError:
        raise Unavailable(f"the server has not served this request in {patience:g} seconds") from None
