"""What a player must know of the game in cards.js."""

from random import Random

from benchmarks.service.server import Player
from benchmarks.service.websocket import Socket

_PILES = 8


class CardsPlayer(Player):
    """Keeps the height of each pile, so that it need not decode the server's state to find a legal move."""

    def __init__(self, socket: Socket, game: str, number: int) -> None:
        super().__init__(socket, game)
        self.seq = 0
        self._random = Random(number).random
        self._heights = [len(range(pile, 52, _PILES)) for pile in range(_PILES)]

    def choose(self) -> tuple[int, int]:
        source = int(self._random() * _PILES)
        while not self._heights[source]:
            source = (source + 1) % _PILES
        target = (source + 1 + int(self._random() * (_PILES - 1))) % _PILES
        self._heights[source] -= 1
        self._heights[target] += 1
        return source, target
