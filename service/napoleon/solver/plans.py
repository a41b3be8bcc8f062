"""Which searches to run for each game."""

import random
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from napoleon.rules import Position, Variant
from napoleon.rules.variants import Direction

from .beam import Beam
from .costs import Costs, OpenCosts, SquareCosts
from .search import Pace, Search
from .space import Collect, Space

_VARIETY = 0.6
_GROWTH = 1.05


class Plan(NamedTuple):
    costs: Costs
    pace: Pace
    shortcuts: tuple[Collect, ...]
    """What the scouts send home without thinking, taken in turn."""
    allowance: int
    """How many positions the first scout may hold before the next one starts afresh."""


def plan_for(variant: Variant) -> Plan:
    if variant.stock:
        return Plan(SquareCosts(), Pace(repeat=85, step=0, buried=0, greed=30), ("everything", "safe"), 6_000)
    if variant.decks > 1:
        # With foundations running both ways, no card of a suit is sure to go home before another.
        costs = OpenCosts(loose=20, blocker=0, cover=0)
        return Plan(costs, Pace(band=2, greed=4), ("everything", "everything", "safe"), 12_000)
    return Plan(OpenCosts(), Pace(band=4 if variant.heap else 1, greed=2), ("everything",), 10_000)


def directions(position: Position) -> tuple[Direction | None, ...]:
    """A win builds one way throughout, so each way still open is a game of its own."""
    if position.variant.chooses_direction and position.direction is None:
        return "up", "down"
    return (position.direction,)


def prover(position: Position, direction: Direction | None) -> Search:
    """The search that misses nothing."""
    plan = plan_for(position.variant)
    return Search(position, Space(position, direction, "safe"), plan.costs, plan.pace)


def beam(position: Position, direction: Direction | None) -> Beam:
    """The search for a short win."""
    variant = position.variant
    space = Space(position, direction, "everything", hasty=variant.decks > 1)
    if variant.stock:
        return Beam(position, space, SquareCosts(), (0,))
    if variant.decks > 1:
        return Beam(position, space, OpenCosts(loose=20, blocker=0, cover=0), (3,))
    costs = OpenCosts(card=4, row=12, loose=0, blocker=10, cover=10, reserve=4, cell=4, heap_disorder=1.5)
    return Beam(position, space, costs, (2, 1))


def scouts(position: Position, direction: Direction | None) -> Iterator[tuple[Search, int]]:
    """Searches that take shortcuts, each with its allowance of positions.

    A search that has gone astray seldom recovers, so each is soon replaced by one with other tastes. They are
    drawn from a fixed seed: the same position gets the same line. A space once exhausted is not tried again.
    """
    plan = plan_for(position.variant)
    costs, shortcuts = plan.costs, plan.shortcuts
    tastes = random.Random(0)
    for attempt in count():
        if not shortcuts:
            return
        collect = shortcuts[attempt % len(shortcuts)]
        search = Search(position, Space(position, direction, collect, hasty=True), costs, plan.pace)
        yield search, round(plan.allowance * _GROWTH**attempt)
        if search.exhausted:
            shortcuts = tuple(other for other in shortcuts if other != collect)
        costs = type(costs)(*(cost * tastes.lognormvariate(0, _VARIETY) for cost in plan.costs))
