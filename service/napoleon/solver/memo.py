"""A cache of facts about piles."""

from collections.abc import Callable
from typing import TypeVar

_Fact = TypeVar("_Fact")
_MAX_PILES = 30_000


class Memo(dict[bytes, _Fact]):
    """Bounded like `lru_cache`, but a hit is a plain look-up, which the inner loops depend on."""

    def __init__(self, compute: Callable[[bytes], _Fact]) -> None:
        self._compute = compute

    def __missing__(self, pile: bytes) -> _Fact:
        if len(self) >= _MAX_PILES:
            self.clear()
        value = self[pile] = self._compute(pile)
        return value
