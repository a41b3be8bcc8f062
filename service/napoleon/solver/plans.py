"""Which searches to run for each game."""

import random
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from napoleon.rules import Position, Variant
from napoleon.rules.variants import Direction

from .beam import Beam
from .costs import Costs, OpenCosts, SquareCosts
from .search import Ordering, Search
from .space import Collect, Space

_WEIGHT_SPREAD = 0.6
_LIMIT_GROWTH = 1.05


class Plan(NamedTuple):
    costs: Costs
    ordering: Ordering
    collects: tuple[Collect, ...]
    """What the greedy searches send home at once, taken in turn."""
    limit: int
    """How many positions the first greedy search may hold before the next one starts."""


def plan_for(variant: Variant) -> Plan:
    if variant.stock:
        ordering = Ordering(repeat=85, step=0, buried=0, greed=30)
        return Plan(SquareCosts(), ordering, ("everything", "safe"), 6_000)
    if variant.decks > 1:
        # With foundations running both ways, no card of a suit is sure to go home before another.
        costs = OpenCosts(loose=20, blocker=0, cover=0)
        return Plan(costs, Ordering(band=2, greed=4), ("everything", "everything", "safe"), 12_000)
    return Plan(OpenCosts(), Ordering(band=4 if variant.heap else 1, greed=2), ("everything",), 10_000)


def directions(position: Position) -> tuple[Direction | None, ...]:
    """A win builds one way throughout, so each way still open is a game of its own."""
    if position.variant.chooses_direction and position.direction is None:
        return "up", "down"
    return (position.direction,)


def complete_search(position: Position, direction: Direction | None) -> Search:
    """The search that misses no win, and so can prove a loss."""
    plan = plan_for(position.variant)
    # The heap test leaves so few positions that each height of the heap can have its own queue.
    ordering = plan.ordering._replace(band=1) if position.variant.heap else plan.ordering
    return Search(position, Space(position, direction, "safe"), plan.costs, ordering)


def greedy_searches(position: Position, direction: Direction | None) -> Iterator[tuple[Search, int]]:
    """Random restarts of a search that skips unlikely moves, each with its limit of positions.

    A search that starts badly seldom recovers, so each is soon replaced by one with other weights. They are
    drawn from a fixed seed: the same position gets the same line. A space once exhausted is not tried again.
    """
    plan = plan_for(position.variant)
    costs, collects = plan.costs, plan.collects
    rng = random.Random(0)
    for attempt in count():
        if not collects:
            return
        collect = collects[attempt % len(collects)]
        search = Search(position, Space(position, direction, collect, greedy=True), costs, plan.ordering)
        yield search, round(plan.limit * _LIMIT_GROWTH**attempt)
        if search.exhausted:
            collects = tuple(other for other in collects if other != collect)
        costs = type(costs)(*(cost * rng.lognormvariate(0, _WEIGHT_SPREAD) for cost in plan.costs))


def beam(position: Position, direction: Direction | None) -> Beam:
    """The search for a short win. Its weights estimate moves left, where the others' estimate difficulty."""
    variant = position.variant
    space = Space(position, direction, "everything", greedy=variant.decks > 1)
    if variant.stock:
        return Beam(position, space, OpenCosts(card=2, row=10, loose=5, blocker=12, cover=3, cell=12), (1,))
    if variant.decks > 1:
        return Beam(position, space, plan_for(variant).costs, (3,))
    if variant.heap:
        return Beam(position, space, OpenCosts(card=4, row=12, loose=0, blocker=10, cover=10, cell=4), (2, 1))
    costs = OpenCosts(card=4, row=12, loose=4, blocker=8, cover=8, reserve=4, cell=4)
    return Beam(position, space, costs, (3, 2, 1))
