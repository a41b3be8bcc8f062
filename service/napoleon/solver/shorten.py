"""Takes the pointless moves out of a winning line."""

from collections.abc import Sequence
from itertools import accumulate
from time import thread_time
from typing import NamedTuple

from napoleon.rules import IllegalMove, Position, legal_moves, play
from napoleon.rules.position import shift
from napoleon.rules.tables import move_name, tables

_MAX_DROPPED = 12


class _Played(NamedTuple):
    move: str
    card: int
    """The lowest-lying card that moved."""
    after: Position


class Detour(NamedTuple):
    """The moves `line[start:stop]` could have been `instead`, a shorter way to the same board."""

    start: int
    stop: int
    instead: tuple[str, ...]

    @property
    def saves(self) -> int:
        return self.stop - self.start - len(self.instead)


def detours(start: Position, line: Sequence[str], seconds: float = 2) -> tuple[Detour, ...]:
    """The stretches of a game that could have been left out or cut short, in order and not overlapping."""
    deadline = thread_time() + seconds
    steps = tables(start.variant).steps
    played = _replay(start, line)
    positions = [start, *(entry.after for entry in played)]
    # Working backward: the most moves that can be saved from each index on, and the detour that starts there.
    saved = [0] * len(positions)
    chosen: dict[int, Detour] = {}
    later = {positions[-1].piles: len(line)}
    for index in reversed(range(len(line))):
        here = positions[index]
        options = [Detour(index, later[here.piles], ())] if here.piles in later else []
        if thread_time() < deadline:
            for move in legal_moves(here):
                if stop := later.get(shift(here, *steps[move]).piles):
                    options.append(Detour(index, stop, (move,)))
            if found := _without(played, index, here):
                options.append(Detour(index, found[0], tuple(entry.move for entry in found[1])))
        saved[index] = saved[index + 1]
        for option in options:
            if option.saves + saved[option.stop] > saved[index]:
                saved[index], chosen[index] = option.saves + saved[option.stop], option
        later[here.piles] = index

    result: list[Detour] = []
    index = 0
    while index < len(line):
        if detour := chosen.get(index):
            if result and result[-1].stop == index and not (result[-1].instead or detour.instead):
                detour = detour._replace(start=result.pop().start)
            result.append(detour)
        index = detour.stop if detour else index + 1
    return tuple(result)


def shorten(start: Position, line: Sequence[str], deadline: float) -> tuple[str, ...]:
    """A line with the same end, less the moves that it can leave out or merge with a later one in time."""
    while True:
        before = len(line)
        line = _skip_ahead(start, _drop_needless(start, line, deadline))
        if len(line) == before or thread_time() > deadline:
            return tuple(line)


def _skip_ahead(start: Position, line: Sequence[str]) -> list[str]:
    """From each position, makes the move that gets furthest along the line, so none comes twice."""
    steps = tables(start.variant).steps
    positions = list(accumulate(line, play, initial=start))
    last = {position.piles: index for index, position in enumerate(positions)}
    kept, index = [], last[start.piles]
    while index < len(line):
        here = positions[index]
        index, move = max((last.get(shift(here, *steps[m]).piles, -1), m) for m in legal_moves(here))
        kept.append(move)
    return kept


def _replay(start: Position, line: Sequence[str]) -> list[_Played]:
    steps = tables(start.variant).steps
    played, position = [], start
    for move in line:
        before, position = position, play(position, move)
        source, _, size = steps[move]
        played.append(_Played(move, before.piles[source][-size], position))
    return played


def _drop_needless(start: Position, line: Sequence[str], deadline: float) -> list[str]:
    played = _replay(start, line)
    index = 0
    while index < len(played) and thread_time() < deadline:
        if detour := _without(played, index, played[index - 1].after if index else start):
            end, replacement = detour
            played[index:end] = replacement
        else:
            index += 1
    return [move for move, _, _ in played]


def _without(played: list[_Played], first: int, position: Position) -> tuple[int, list[_Played]] | None:
    """Plays on without move `first`, each card to where it went before, skipping moves that now fail.

    If that meets the line again, returns the index at which it does and the moves that lead there.
    """
    variant = position.variant
    steps, names, home = tables(variant).steps, variant.pile_names, variant.foundation_slice
    source, target, _ = steps[played[first].move]
    if (home.start <= target < home.stop and variant.chooses_direction) or names[source] == "stock":
        return None
    replacement = []
    for index in range(first + 1, len(played)):
        move, card, expected = played[index]
        source, target, size = steps[move]
        piles, before = position.piles, played[index - 1].after.piles
        displaced = (n for n, pile in enumerate(piles) if pile != before[n])
        for origin in (source,) if piles[source] == before[source] else (source, *displaced):
            if len(piles[origin]) >= size and piles[origin][-size] == card:
                move = move_name(names[origin], names[target], size)
                try:
                    position = play(position, move)
                except IllegalMove:
                    continue
                replacement.append(_Played(move, card, position))
                break
        if position.piles == expected.piles:
            return index + 1, replacement
        if index - first - len(replacement) > _MAX_DROPPED:
            break
    return None
