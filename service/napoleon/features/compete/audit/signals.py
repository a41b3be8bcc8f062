"""The figures of one attempt."""

from collections.abc import Sequence
from statistics import median

from napoleon.features.compete.holds.trace import Overlap, Trace
from napoleon.features.identity.profiles.summaries import StoredSummary
from napoleon.protocol.audit import Signals


def signals(
    trace: Trace, nearest: str | None, overlap: Overlap, par: int, attempts: Sequence[StoredSummary]
) -> Signals:
    """`attempts` are all those of its player."""
    state, commands = trace.state, trace.commands_to_best
    past = [game for game in attempts if game.ended and str(game.date) < str(state.date)]
    # An attempt that expired lasted until its day closed, which says nothing of its player's pace.
    paces = [(g.at - g.started_at) / g.moves for g in past if g.moves and g.status != "expired"]
    return Signals(
        commands=commands,
        ms_per_command=state.best.ms // commands if commands else None,
        ms_to_first_move=trace.commands[0] if trace.commands else None,
        undos=trace.undos,
        moves=state.best.moves,
        par=par or None,
        nearest_line=nearest,
        shared_moves=overlap.moves,
        same_line_as=nearest if overlap.repeats else None,
        ms_per_move=trace.commands[-1] // state.game.moves if state.game.moves else None,
        past_attempts=len(past),
        past_wins=sum(game.status == "won" for game in past),
        past_ms_per_move=round(median(paces)) if paces else None,
    )
