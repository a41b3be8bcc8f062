"""An aggregate is a kind of stream: its events, and two pure functions.

`decide` turns a command into events, or refuses it. `evolve` applies one event. State is never stored: it is
the fold of a stream's events through `evolve`.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

import msgspec

from napoleon.runtime.ids import is_id

from .errors import unreadable
from .log import Entry

S = TypeVar("S")
E = TypeVar("E")
C = TypeVar("C")

Step = tuple[S | None, E, S]
"""An event between the states before and after it."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Aggregate(Generic[S, E, C]):
    """Generic in its state, its events and its commands. The state is None until the first event."""

    kind: str
    """Its streams are named `KIND:ID`."""
    events: Any
    """The union of its events' types: tagged, array-like msgspec structs. They are stored data."""
    decide: Callable[[S | None, C, int], Sequence[E]]
    """`decide(state, command, now)`. It may be called several times for one command."""
    evolve: Callable[[str, S | None, E, int], S]
    """`evolve(id, state, event, at)`. It raises `ValueError` for an event that cannot follow."""

    is_id: Callable[[str], bool] = is_id
    timed: bool = False
    """The time between its events is a result. Its own time runs on when the node follows a clock's step."""

    audit: Callable[[Sequence[Step[S, E]]], None] = lambda history: None
    """For `admin check`: raises `ValueError` for a history that folds, but that no command could cause."""
    references: Callable[[S], Iterable[str]] = lambda state: ()
    """For `admin check`: the streams that must exist if this one does."""
    prerequisite: bool = False
    """Others need its first event, so a backup keeps that even if a fast clock dated it too late."""
    resident: bool = False
    """Live play reads it however long it has been quiet, so it is never archived."""
    restore_order: int = 0
    """Lower kinds are restored sooner."""

    @cached_property
    def decode(self) -> Callable[[bytes], E]:
        return msgspec.msgpack.Decoder(self.events).decode

    def stream(self, id_: str) -> str:
        return f"{self.kind}:{id_}"

    def fold(self, id_: str, state: S | None, entries: Iterable[Entry]) -> list[Step[S, E]]:
        """The steps that stored entries make from `state`."""
        steps: list[Step[S, E]] = []
        decode, evolve = self.decode, self.evolve
        for entry in entries:
            try:
                event = decode(entry.event)
                after = evolve(id_, state, event, entry.at)
            except (msgspec.DecodeError, ValueError, LookupError) as error:
                raise unreadable(self.stream(id_), f"event {entry.seq}: {error!r}") from None
            steps.append((state, event, after))
            state = after
        return steps
