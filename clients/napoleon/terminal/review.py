"""An analysis in words."""

from napoleon.client import Analysis, Detour

from .words import PAR_NOTE, count


def finding(analysis: Analysis) -> str:
    """The one thing to know, in a line. Boards are named by the number of the event that led to them."""
    if analysis.par is not None:
        return f"Won in {count(analysis.moves or 0, 'move')}. Par is {analysis.par}, {PAR_NOTE}."
    if analysis.verdict == "lost":
        return "This deal cannot be won, whatever is played."
    if analysis.losing_move:
        return f"{analysis.losing_move} lost the game; {analysis.better_move} would have kept the win."
    if analysis.final_verdict == "winnable":
        return f"The game could still be won, in {count(len(analysis.line or ()), 'more move')}."
    if analysis.final_verdict == "lost":
        return "The game was lost, but the solver could not tell by which move."
    return "The solver could not tell in time whether the game could still be won."


def shortcut(detour: Detour) -> str:
    instead = f"been {' '.join(detour.instead)}" if detour.instead else "been left out"
    return f"could have {instead}, saving {count(detour.saves, 'move')}"


def report(analysis: Analysis) -> list[str]:
    """Everything, with the events numbered as `napoleon replay` prints them."""
    lines = [finding(analysis)]
    if analysis.taken_back:
        lines.append(f"Moves taken back: {analysis.taken_back}.")
    if analysis.losing_seq:
        lines.append(f"The losing move is event {analysis.losing_seq}.")
    elif analysis.first_lost_seq and analysis.verdict != "lost":
        lines.append(f"It is proven lost from event {analysis.first_lost_seq} on.")
    if analysis.line:
        lines.append(
            f"A win from the board after event {analysis.last_winnable_seq}: {' '.join(analysis.line)}"
        )
    lines += [f"Events {d.first_seq} to {d.last_seq} {shortcut(d)}." for d in analysis.detours]
    return lines
