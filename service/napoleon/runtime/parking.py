"""Work that has failed on this node, and that another node or a later try may manage."""

import time
from collections.abc import Hashable

_RETRY_SECONDS = 300


class Parked:
    """What this node skips for a while, so that it neither spins on it nor floods the log."""

    def __init__(self, seconds: float = _RETRY_SECONDS) -> None:
        self._seconds = seconds
        self._items: set[Hashable] = set()
        self._retry_at = 0.0

    def add(self, item: Hashable) -> None:
        if not self._items:
            self._retry_at = time.monotonic() + self._seconds
        self._items.add(item)

    def __bool__(self) -> bool:
        return bool(self._items) and time.monotonic() <= self._retry_at + self._seconds

    def __contains__(self, item: Hashable) -> bool:
        if self._items and time.monotonic() > self._retry_at:
            self._items.clear()
        return item in self._items
