"""A node's time. It runs steadily, and follows a step of the system's clock only once that has lasted.

So a step that is undone in time is never seen by a game, a deadline or a list.
"""

import logging
from typing import NamedTuple

from .clock import MINUTE, SECOND, Clock, steady_clock, system_steps

log = logging.getLogger(__name__)

CHECK_SECONDS = 0.25
HOLD_MS = 30 * MINUTE
"""How long a step must last. NTP may take 17 minutes to notice a wrong clock."""
_LEAST_STEP_MS = SECOND // 2
_NOISE_MS = 10


class _Period(NamedTuple):
    """The times that the node gave between two steps that it followed."""

    first: int
    last: int
    offset: int


class WatchedClock:
    def __init__(self, steady: Clock = steady_clock, steps: Clock = system_steps) -> None:
        """`steps` gives how far the system's clock is ahead of `steady`."""
        self.offset = 0
        """The sum of the steps followed so far, in milliseconds. Steps back are negative."""
        self._steady, self._steps = steady, steps
        self._ahead = 0
        """What is added to the steady clock: `offset`, plus the drift between the two clocks."""
        self._held = self._held_since = 0
        self._first = steady()
        self._earlier: list[_Period] = []

    def __call__(self) -> int:
        return self._steady() + self._ahead

    async def check(self) -> None:
        """Call it every `CHECK_SECONDS`."""
        # It is read twice, since a process that is paused during one reading sees a step that is not there.
        step = min(self._steps() - self._ahead, self._steps() - self._ahead, key=abs)
        if abs(step) < _LEAST_STEP_MS:
            if self._held:
                log.info("the clock's step was undone")
            self._held = 0
            if abs(step) > _NOISE_MS:
                self._ahead += 1 if step > 0 else -1
        elif not self._held or abs(step - self._held) >= _LEAST_STEP_MS:
            self._held, self._held_since = step, self._steady()
            log.warning(
                f"the clock was stepped; this node follows in {HOLD_MS // MINUTE} minutes, or at a restart",
                extra={"seconds": step / SECOND},
            )
        elif self._steady() - self._held_since >= HOLD_MS:
            self._follow(step)

    def offset_at(self, at: int) -> int:
        """What `offset` was when the node's time was last `at`. If it never was, the present one."""
        if not self._first <= at <= self():
            for period in reversed(self._earlier):
                if period.first <= at <= period.last:
                    return period.offset
        return self.offset

    def _follow(self, step: int) -> None:
        self._earlier.append(_Period(self._first, self(), self.offset))
        self.offset += step
        self._ahead += step
        self._first, self._held = self(), 0
        log.warning("this node now follows the clock's step", extra={"seconds": step / SECOND})
