"""Moves that no stream holds, as the events that a client can show: a record, or a line of the solver's.

They give the deal away, so a caller must know that it is no secret.
"""

from collections.abc import Iterable, Iterator

from napoleon.protocol.coach import Replay
from napoleon.protocol.games import Event as WireEvent
from napoleon.rules import Variant
from napoleon.rules import game as rules

from .model import CASUAL, Event, GameState, Step, deal_for, evolve
from .views import wire_events
from .visibility import OPEN


def unstored_game(variant: Variant, number: int, events: Iterable[rules.Event] = ()) -> list[Step]:
    """The steps of a game that belongs to nobody, from its deal on."""
    return list(_steps(None, [deal_for("", False, variant, number, CASUAL), *events]))


def replay(variant: Variant, number: int, events: Iterable[rules.Event], player: str | None = None) -> Replay:
    steps = unstored_game(variant, number, events)
    return Replay(variant.id, str(number), player, steps[-1][2].game.status, tuple(wire_events(steps, OPEN)))


def continuation(state: GameState, moves: Iterable[str]) -> tuple[WireEvent, ...]:
    """The events that these moves would cause."""
    return tuple(wire_events(_steps(state, map(rules.Moved, moves)), OPEN))


def _steps(state: GameState | None, events: Iterable[Event]) -> Iterator[Step]:
    for event in events:
        before, state = state, evolve("", state, event, 0)
        yield before, event, state
