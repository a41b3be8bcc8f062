"""A cache of facts about piles."""

from collections.abc import Callable

_MAX_PILES = 30_000


class Memo(dict[bytes, int]):
    """Bounded like `lru_cache`, but a hit is a plain look-up, which the inner loops depend on."""

    def __init__(self, compute: Callable[[bytes], int]) -> None:
        self._compute = compute

    def __missing__(self, pile: bytes) -> int:
        if len(self) >= _MAX_PILES:
            self.clear()
        value = self[pile] = self._compute(pile)
        return value
