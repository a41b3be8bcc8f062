"""`napoleon admin audit`."""

from typing import TYPE_CHECKING, Annotated

import typer

from ..arguments import AsJson
from .running import complain, say, with_service

if TYPE_CHECKING:
    from napoleon.hosting.wiring import Service
    from napoleon.protocol.audit import Audited


def _describe(attempt: "Audited") -> list[str]:
    from napoleon.terminal.words import clock

    own = attempt.signals
    marks = [f"held ({attempt.reason})" if ground == "held" else ground for ground in attempt.grounds]
    marks += [mark for mark in ("appealed", "voided", "excluded") if getattr(attempt, mark)]
    # The name comes last, so that it cannot pass for a mark.
    lines = [
        f"{attempt.game}  {attempt.date}  {attempt.variant}  {', '.join(marks)}  {attempt.player.name}",
        f"  {attempt.home} home in {clock(attempt.ms)}; moves {own.moves}, par {own.par}, undos {own.undos}",
    ]
    if own.commands:
        lines.append(f"  {own.ms_per_command:,} ms a command; the first move at {own.ms_to_first_move:,} ms")
    if own.nearest_line:
        verb = "repeats" if own.same_line_as else "is nearest to"
        lines.append(f"  {verb} {own.nearest_line}; moves in common: {own.shared_moves}")
    if own.past_ms_per_move is not None and own.ms_per_move is not None:
        pace = f"{own.ms_per_move:,} ms a move, against {own.past_ms_per_move:,} before"
        lines.append(f"  {pace}; had won {own.past_wins} of {own.past_attempts}")
    return lines


@with_service
async def audit(
    service: "Service",
    period: Annotated[
        str, typer.Argument(metavar="DATE|SEASON", help="Such as today, 2026-12-24, 2026-W52 or 2026-12.")
    ],
    as_json: AsJson = False,
) -> None:
    """List the held, the reported and the leading attempts, each with its signals."""
    import msgspec

    attempts = (await service.auditor().audit(period)).attempts
    if as_json:
        print(msgspec.json.encode(attempts).decode())
        return
    say(*(line for attempt in attempts for line in _describe(attempt)))
    complain("Signals are a reason to look, and prove nothing." if attempts else "There are no attempts.")
