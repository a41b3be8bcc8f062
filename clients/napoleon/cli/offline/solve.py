"""`napoleon solve`."""

import json
import math
import sys
from typing import Annotated

import typer


def _positive(seconds: float) -> float:
    if not 0 < seconds < math.inf:
        raise typer.BadParameter("give a number of seconds above 0")
    return seconds


def solve(
    variant: Annotated[str, typer.Argument(metavar="VARIANT", help="A variant's id or name.")],
    numbers: Annotated[list[str], typer.Argument(metavar="NUMBER...", help="Deal numbers.")],
    seconds: Annotated[float, typer.Option(help="CPU time allowed for each deal.", callback=_positive)] = 10,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a deal.")] = False,
    shortest: Annotated[
        bool, typer.Option("--shortest", help="Spend up to --seconds on a shorter win.")
    ] = False,
) -> None:
    """Find out whether deals can be won, and how."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from napoleon import rules, solver

    game = rules.parse_variant(variant)
    deals = [rules.parse_deal(number) for number in numbers]
    search = solver.shortest if shortest else solver.solve
    console = Console(stderr=True, soft_wrap=True)
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        # Results pass through the bar's console only when both would land on the screen.
        redirect_stdout=sys.stdout.isatty(),
        disable=len(deals) < 2 or not console.is_terminal,
    ) as progress:
        for number in progress.track(deals, description=game.name):
            verdict, line, spent = search(rules.deal(game, number), seconds)
            if as_json:
                fields = {"deal": str(number), "verdict": verdict, "line": line, "seconds": round(spent, 3)}
                text = json.dumps(fields)
            elif verdict == "winnable":
                text = f"Deal {number}: winnable in {len(line)} moves ({spent:.2f} s): {' '.join(line)}"
            elif verdict == "lost":
                text = f"Deal {number}: lost, whatever is played ({spent:.2f} s)"
            else:
                text = f"Deal {number}: unknown after {spent:.2f} s; more --seconds may decide it"
            print(text, flush=True)
