"""Which searches to run for each game."""

from napoleon.rules import Position
from napoleon.rules.variants import Direction

from .scoring import Weights
from .search import Search
from .space import Space


def directions(position: Position) -> tuple[Direction | None, ...]:
    """A win builds one way throughout, so each way still open is a game of its own."""
    if position.variant.chooses_direction and position.direction is None:
        return "up", "down"
    return (position.direction,)


def searches(position: Position, direction: Direction | None) -> list[Search]:
    variant = position.variant
    weights = Weights(blocker=0, cover=0) if variant.id == "busy-cards" else Weights()
    return [
        Search(position, Space(variant, direction, "everything", hasty=True), weights),
        Search(position, Space(variant, direction, "safe"), weights),
    ]
