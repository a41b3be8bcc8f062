"""Past events, made again by folding: a stream holds moves, and clients are sent what the moves did."""

from collections.abc import AsyncIterator

from napoleon.store.streams import Streams

from .state import GameState, Step, fold_entries, stream_of
from .views import Sight, WireEvent, wire_events


async def steps_to(
    streams: Streams, state: GameState, start: GameState | None = None
) -> AsyncIterator[list[Step]]:
    """The steps that led to `state`, from `start` or from nothing, some at a time."""
    async for page in streams.pages(stream_of(state.id), start.game.seq + 1 if start else 1):
        if steps := fold_entries(state.id, start, [entry for entry in page if entry.seq <= state.game.seq]):
            start = steps[-1][2]
            yield steps


async def events_after(
    streams: Streams,
    state: GameState,
    start: GameState | None,
    after: int,
    after_at: int | None,
    sight: Sight,
) -> list[WireEvent] | None:
    """The events from `after` up to `state`, or None if the client's history is not this game's.

    `start` is any state of the game at or before `after`, which saves folding from the deal.
    """
    if after >= state.game.seq:
        return [] if after == state.game.seq and after_at in (None, state.at) else None
    times = {start.game.seq: start.at} if start else {}
    events = []
    async for steps in steps_to(streams, state, start):
        times |= {then.game.seq: then.at for _, _, then in steps if then.game.seq in (after, state.game.seq)}
        events += wire_events((step for step in steps if step[2].game.seq > after), sight)
    ours = times.get(state.game.seq) == state.at and (not after or after_at in (None, times.get(after)))
    return events if ours else None
