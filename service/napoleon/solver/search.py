"""Best-first search that can be paused, so that several take turns."""

from array import array
from heapq import heappop, heappush
from typing import NamedTuple

from napoleon.rules import Position

from .costs import Costs
from .heap import heap_is_trapped
from .scoring import Scorer
from .space import SEPARATOR, Space

_TAKE_BACK_STEPS = 30
"""How many moves it counts as to take a card off a foundation."""
_HEAP_CHOICES = 200_000
"""Beyond this the heap test is too slow to run on every position."""
_HEAP_TEST_POSITIONS = 10
"""How many positions of a turn it counts as to rule one out by that test."""
_INDEX_BITS = 24
_INDEX_MASK = (1 << _INDEX_BITS) - 1


class Ordering(NamedTuple):
    """What orders a search, beside the costs of the piles."""

    repeat: int = 6
    """The cost of each position visited with the same signature, to discourage moving cards to and fro."""
    step: int = 1
    """The cost of each move made so far."""
    buried: int = 3
    """The cost of each card above one that a foundation needs next."""
    band: int = 1
    """How many amounts of spent cells, heap or stock share a queue."""
    greed: int = 0
    """How many turns of each round go to the best position of all, whatever its queue."""


class Search:
    """Visits every position of a space once, the promising ones first, until one is won.

    Using up a cell, the heap or the stock looks like progress and is often a trap, so positions wait in one
    queue for each amount spent, and the queues take turns.
    """

    def __init__(self, position: Position, space: Space, costs: Costs, ordering: Ordering) -> None:
        self.space = space
        self.line: list[str] | None = None
        self._position = position
        self._scorer = Scorer(space, costs)
        self._ordering = ordering
        piles = list(position.piles)
        space.collect(piles)
        self._keys = [space.key(piles)]
        self._seen = set(self._keys)
        self._parents = array("i", [-1])
        self._depths = array("i", [0])
        self._signatures: dict[int, int] = {}
        # An entry is a priority and an index in one integer: a third of the memory of a tuple.
        self._queues = {0: [_INDEX_MASK]}
        if not self._scorer.rate(piles)[0]:
            self.line = self._line_to(0)

    @property
    def size(self) -> int:
        return len(self._keys)

    @property
    def exhausted(self) -> bool:
        return self.line is None and not self._queues

    def advance(self, positions: int) -> None:
        """Goes on for about this many positions, taking the best of each queue in turn."""
        queues = self._queues
        while positions > 0 and queues:
            for name in [*queues, *[None] * self._ordering.greed]:
                if self.line is not None or not queues:
                    return
                if name is None:
                    name = min(queues, key=lambda name: queues[name][0])
                queue = queues[name]
                positions -= self._expand(_INDEX_MASK - (heappop(queue) & _INDEX_MASK))
                if not queue:
                    del queues[name]

    def _expand(self, index: int) -> int:
        space, scorer, keys, seen = self.space, self._scorer, self._keys, self._seen
        ordering, signatures = self._ordering, self._signatures
        piles = keys[index].split(SEPARATOR)
        if space.heap >= 0 and not space.greedy and heap_is_trapped(piles, space, _HEAP_CHOICES):
            return _HEAP_TEST_POSITIONS
        needs = space.needs(piles)
        depth = self._depths[index] + 1
        signature = scorer.rate(piles)[1]
        signatures[signature] = signatures.get(signature, 0) + 1
        moves = space.moves(piles)
        for move in moves:
            child = space.after(piles, move, needs)
            key = space.key(child)
            if key in seen:
                continue
            number = len(keys)
            seen.add(key)
            keys.append(key)
            self._parents.append(index)
            self._depths.append(depth + _TAKE_BACK_STEPS * (space.home.start <= move[0] < space.home.stop))
            cost, signature = scorer.rate(child)
            if not cost:
                self.line = self._line_to(number)
                break
            cost += ordering.repeat * signatures.get(signature, 0) + ordering.step * self._depths[number]
            if ordering.buried:
                cost += ordering.buried * sum(space.burial(child))
            queue = self._queues.setdefault(space.spent(child) // ordering.band, [])
            heappush(queue, cost << _INDEX_BITS | _INDEX_MASK - number)
        return len(moves) + 1

    def _line_to(self, index: int) -> list[str]:
        """Keys hold the rows in sorted order, so the moves are found again on the real piles."""
        path = []
        while index > 0:
            path.append(self._keys[index])
            index = self._parents[index]
        space, piles = self.space, list(self._position.piles)
        line: list[str] = []
        space.collect(piles, line)
        for key in reversed(path):
            needs = space.needs(piles)
            move = next(m for m in space.moves(piles) if space.key(space.after(piles, m, needs)) == key)
            piles = space.after(piles, move, needs, line)
        return line
