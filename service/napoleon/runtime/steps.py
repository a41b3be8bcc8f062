"""Notices when the system's time is stepped, by comparing it with a clock that cannot be set."""

import logging
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from .clock import SECOND, Clock

log = logging.getLogger(__name__)

CHECK_SECONDS = 0.25
"""How often to read an idle node's clock. A step back is seen only if it passes the previous reading."""
_LEAST_STEP_FORWARD = 2 * SECOND
_REMEMBERED_STEPS = 64


class _Period(NamedTuple):
    """The times that the clock showed between two steps."""

    first: int
    last: int
    offset: int


class WatchedClock:
    """Gives the same times as `clock`, and keeps account of its steps."""

    __slots__ = ("_clock", "_earlier", "_first", "_last", "_last_steady", "_steady", "offset")

    def __init__(self, clock: Clock, steady: Callable[[], float] = time.monotonic) -> None:
        self.offset = 0
        """The sum of all steps so far, in milliseconds. Steps back are negative."""
        self._clock, self._steady = clock, steady
        self._first = self._last = clock()
        self._last_steady = steady()
        self._earlier: deque[_Period] = deque(maxlen=_REMEMBERED_STEPS)

    def __call__(self) -> int:
        now = self._clock()
        # Most readings on a busy node fall in one millisecond.
        if now != self._last:
            steady = self._steady()
            step = now - self._last - int((steady - self._last_steady) * SECOND)
            if now < self._last or step >= _LEAST_STEP_FORWARD:
                self._note_step(now, step)
            self._last, self._last_steady = now, steady
        return now

    async def check(self) -> None:
        self()

    def offset_at(self, at: int) -> int:
        """What `offset` was when the clock last showed `at`. If it never did, the present one."""
        now = self()
        if not self._first <= at <= now:
            for period in reversed(self._earlier):
                if period.first <= at <= period.last:
                    return period.offset
        return self.offset

    def _note_step(self, now: int, step: int) -> None:
        self._earlier.append(_Period(self._first, now - step, self.offset))
        self._first = now
        self.offset += step
        direction = "forward" if step > 0 else "back"
        log.warning("the clock was stepped", extra={"direction": direction, "seconds": abs(step) / SECOND})
