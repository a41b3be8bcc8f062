"""Beam search for a short win."""

from collections import defaultdict
from functools import partial
from math import ceil
from operator import getitem, itemgetter
from time import thread_time

from napoleon.rules import Position
from napoleon.rules.tables import EMPTY
from napoleon.rules.variants import Kind

from .costs import Costs
from .memo import Memo
from .space import SEPARATOR, Move, Piles, Space

_Path = tuple["_Path", Move] | None
_Candidate = tuple[int, Piles, Move, _Path, Piles | None]
"""A cost, a position, a move from it, the way to that position, and the move's result if already made."""
_Waiting = dict[int, dict[int, list[_Candidate]]]
"""By depth, then by the number of full cells."""


class Beam:
    """Keeps the cheapest few positions at each depth. It may miss a win, so it proves no loss.

    Depth counts spare moves: those beyond the one that takes each card home, which every win makes. Filling a
    cell looks like progress and is often a trap, so each number of full cells has its own share of the width.
    """

    def __init__(self, position: Position, space: Space, costs: Costs, depth_costs: tuple[int, ...]) -> None:
        """`depth_costs` are for each card on top of the next, the second next, ... card of a foundation."""
        self._position = position
        self._space = space
        memos = {kind: Memo(partial(_pile_cost, costs, kind, space)) for kind in Kind}
        self._memos = [memos[kind] for kind in space.variant.pile_kinds.values()]
        self._due = Memo(partial(_due_cards, space, depth_costs))
        self.exhausted = False
        """Whether the last run kept every position that it met, so that a wider one would find no more."""

    def run(self, width: int, longest: int, deadline: float) -> list[str] | None:
        """A win of at most `longest` moves, or None if the beam or the time runs out."""
        space, position = self._space, self._position
        start = list(position.piles)
        space.collect(start)
        waiting: _Waiting = defaultdict(lambda: defaultdict(list))
        # Hashes take less room than keys, and a collision only skips a position.
        seen = {hash(space.key(start))}
        level: list[tuple[Piles, _Path]] = [(start, None)]
        self.exhausted = True
        for depth in range(longest - (position.variant.cards - position.home) + 1):
            if depth:
                groups = waiting.pop(depth, {}).values()
                level = [kept for group in groups for kept in self._select(group, width // len(groups), seen)]
            for piles, path in level:
                if not any(piles[: space.home.start]) and not any(piles[space.home.stop :]):
                    return self._line(path)
                if thread_time() > deadline:
                    self.exhausted = False
                    return None
                self._expand(piles, path, depth, waiting)
            if not waiting:
                break
        return None

    def _select(self, candidates: list[_Candidate], width: int, seen: set[int]) -> list[tuple[Piles, _Path]]:
        space = self._space
        level: list[tuple[Piles, _Path]] = []
        candidates.sort(key=itemgetter(0))
        for _, parent, move, path, made in candidates:
            piles = made or space.carry(parent, move)
            if (key := hash(space.key(piles))) not in seen:
                if len(level) == width:
                    self.exhausted = False
                    break
                seen.add(key)
                level.append((piles, (path, move)))
        return level

    def _expand(self, piles: Piles, path: _Path, depth: int, waiting: _Waiting) -> None:
        """Most moves change two piles and send nothing home, and those are priced without being made."""
        space, memos = self._space, self._memos
        needs = space.needs(piles)
        burial, one_more, one_fewer = self._burial(piles)
        costs = list(map(getitem, memos, piles))
        total = sum(costs) + burial
        runs, stock, unlocks = space.variant.runs, space.stock, bool(space.locks)
        cells = space.cells
        full = sum(bool(piles[cell]) for cell in cells)
        for move in space.moves(piles):
            source, target, size = move
            pile = piles[source]
            left = pile[:-size]
            if source == stock or pile[-size] in needs or (left[-1] in needs if left else unlocks):
                child = space.after(piles, move, needs)
                cost = sum(map(getitem, memos, child)) + self._burial(child)[0]
                group = sum(bool(child[cell]) for cell in cells)
            else:
                child = None
                grown = piles[target] + (pile[-size:] if runs else pile[: -size - 1 : -1])
                cost = total - costs[source] - costs[target] + memos[source][left] + memos[target][grown]
                cost += size * (one_more[target] - one_fewer[source])
                group = full + (target in cells) - (source in cells)
            spare = size + (target < space.rows) if source == stock else 1 if runs else size
            waiting[depth + spare][group].append((cost, piles, move, path, child))

    def _burial(self, piles: Piles) -> tuple[int, list[int], list[int]]:
        """The cost of covering the cards due soon; by pile, what a card more adds and one fewer saves."""
        table = SEPARATOR.join(piles[: self._space.home.start]) + SEPARATOR
        total, one_more, one_fewer = 0, [0] * len(piles), [0] * len(piles)
        for card, cost in self._due[SEPARATOR.join(piles[self._space.home])]:
            if (at := table.find(card)) >= 0:
                cover = table.find(SEPARATOR, at) - at - 1
                if (twin := table.rfind(card)) != at and (
                    other := table.find(SEPARATOR, twin) - twin - 1
                ) < cover:
                    at, cover = twin, other
                pile = table.count(SEPARATOR, 0, at)
                one_more[pile] += cost
                if cover:
                    one_fewer[pile] += cost
                    total += cost * cover
        return total, one_more, one_fewer

    def _line(self, path: _Path) -> list[str]:
        moves = []
        while path:
            path, move = path
            moves.append(move)
        space, piles = self._space, list(self._position.piles)
        line: list[str] = []
        space.collect(piles, line)
        for move in reversed(moves):
            piles = space.after(piles, move, space.needs(piles), line)
        return line


def _due_cards(space: Space, depth_costs: tuple[int, ...], foundations: bytes) -> list[tuple[int, int]]:
    """The cards that the foundations take next, each with the cost of a card on top of it."""
    due = []
    for pile, (_, wants) in zip(foundations.split(SEPARATOR), space.foundations, strict=True):
        card = pile[-1] if pile else EMPTY
        for cost in depth_costs[: 13 - len(pile)]:
            card = wants[card][0]
            due.append((card, cost))
    return due


def _pile_cost(costs: Costs, kind: Kind, space: Space, pile: bytes) -> int:
    return ceil(costs.of(kind, pile, space))
