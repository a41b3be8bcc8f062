"""The time, as a function that is passed in so that tests can move it."""

import time
from collections.abc import Callable

Clock = Callable[[], int]
"""Gives Unix milliseconds."""

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR

TOLERANCE_MS = 30 * SECOND
"""A date further ahead than this comes from a wrong clock."""

# Both count the time that the machine sleeps: the first on Linux, the second on macOS.
_UPTIME = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)
_BOOTED_NS = time.time_ns() - time.clock_gettime_ns(_UPTIME)


def steady_clock() -> int:
    """The system's time when this process began, plus the time that has passed. It cannot be set."""
    return (_BOOTED_NS + time.clock_gettime_ns(_UPTIME)) // 1_000_000


def system_steps() -> int:
    """How far the system's clock has been set ahead since this process began."""
    return time.time_ns() // 1_000_000 - steady_clock()


def recency(at: int, now: int) -> int:
    """What to sort by, for the newest first. A date in the future counts as older than any other."""
    return at if at <= now + TOLERANCE_MS else at - (1 << 60)
