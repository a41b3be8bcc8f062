"""Past events, made again by folding: a stream holds moves, and clients are sent what the moves did."""

from collections.abc import Sequence

from napoleon.eventlog.stream import Stream
from napoleon.protocol.games import Event as WireEvent

from .model import Command, Event, GameState, Step
from .views import wire_events
from .visibility import Visibility

GameStream = Stream[GameState, Event, Command]


class _Meanwhile:
    """Collects the steps made while a backlog is read, so that the player need not wait for the reader."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.broken = False

    def advanced(self, steps: Sequence[Step], origin: object) -> None:
        self.steps += steps

    def replaced(self) -> None:
        self.broken = True

    def signalled(self, signal: object) -> None:
        pass


async def state_after(stream: GameStream, seq: int) -> GameState | None:
    """The state as it was after event `seq`, or None if there is no such event."""
    end = stream.revision
    if 0 < seq <= end.seq:
        async for steps in stream.history(end, since=seq):
            for _, _, state in steps:
                if state.game.seq == seq:
                    return state
    return None


async def events_after(
    stream: GameStream, after: int, after_at: int | None, visibility: Visibility
) -> list[WireEvent] | None:
    """The events from `after` up to the stream's state on return. None if the client's history differs."""
    end = stream.revision
    if after >= end.seq:
        return [] if after == end.seq and after_at in (None, end.at) else None
    times: dict[int, int] = {}
    events = []
    stream.listen(meanwhile := _Meanwhile())
    try:
        async for steps in stream.history(end, since=after):
            times |= {then.game.seq: then.at for _, _, then in steps if then.game.seq in (after, end.seq)}
            events += wire_events((step for step in steps if step[2].game.seq > after), visibility)
    finally:
        stream.stop_listening(meanwhile)
    diverged = after and after_at not in (None, times.get(after))
    if diverged or meanwhile.broken or times.get(end.seq) != end.at:
        return None
    events += wire_events(meanwhile.steps, visibility)
    if (state := stream.state) and state.seating:
        for event in events:
            event.by = event.by or state.dealt.player  # From before the game was shared.
    return events
