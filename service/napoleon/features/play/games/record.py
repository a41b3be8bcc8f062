"""A stored game as a record."""

from collections.abc import Mapping

from napoleon.eventlog.log import Revision
from napoleon.rules import game as rules
from napoleon.rules.records import write_record
from napoleon.runtime.calendar import Calendar

from .backlog import GameStream
from .model import GameState


async def record_of(
    stream: GameStream, state: GameState, names: Mapping[str, str], calendar: Calendar
) -> str:
    """The game up to `state`. `names` has those of all its players, by id."""
    owner, events, makers = state.dealt.player, [], []
    async for steps in stream.history(Revision(state.game.seq, state.at)):
        for _, event, after in steps:
            if isinstance(event, rules.Event):
                events.append(event)
                makers.append(names[after.seating.actor if after.seating else owner])
    headers = {"Player": names[owner], "Date": str(calendar.day_at(state.started_at))}
    if state.dealt.practice:
        headers["Practice"] = "yes"
    if state.seating:
        headers["Shared"] = "yes"
    return write_record(state.variant, state.game.deal, events, headers, makers if state.seating else ())
