"""Whether a player can get any further."""

from heapq import heappop, heappush
from time import thread_time

from napoleon.rules import Position

from .solving import MAX_POSITIONS
from .space import SEPARATOR, Space


def is_stuck(position: Position, seconds: float = 2) -> bool:
    """True only when proven: no sequence of moves turns the stock or gets more cards home than now."""
    space = Space(position, position.direction, "nothing")
    if position.won or (space.stock >= 0 and position.piles[space.stock]):
        return False
    deadline = thread_time() + seconds
    start = space.key(list(position.piles))
    seen = {start}
    queue = [(0, start)]
    while queue:
        if thread_time() > deadline or len(seen) > MAX_POSITIONS:
            return False
        piles = heappop(queue)[1].split(SEPARATOR)
        for move in space.moves(piles):
            child = space.after(piles, move, ())
            key = space.key(child)
            if key not in seen:
                gain = sum(map(len, child[space.home])) - position.home
                if gain > 0:
                    return False
                seen.add(key)
                heappush(queue, (min(space.burial(child), default=0) - 2 * gain, key))
    return True
