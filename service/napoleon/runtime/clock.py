"""The time, as a function that is passed in so that tests can move it."""

import time
from collections.abc import Callable

Clock = Callable[[], int]
"""Gives Unix milliseconds."""

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def system_clock() -> int:
    return time.time_ns() // 1_000_000
