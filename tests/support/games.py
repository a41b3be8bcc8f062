"""Boards and lines that several tests need."""

from datetime import date
from functools import cache

from napoleon.features.compete.dailies.model import drawn_for
from napoleon.rules import VARIANTS, deal
from napoleon.solver import solve

KLEINE = "der-kleine-napoleon"
OPENING = ("t7-f2", "t2-f3", "r2-f3")
"""Three cards home in deal 12196 of Der kleine Napoleon."""


@cache
def winning_line(variant=KLEINE, number=1):
    solution = solve(deal(VARIANTS[variant], number), 60)
    assert solution.verdict == "winnable"
    return solution.line


async def plant_daily(node, variant=KLEINE, number=12196, day=None, line=()):
    """Stores a day's deal before the server draws one, so that a test knows the cards."""
    calendar = node.service.calendar
    day = date.fromisoformat(str(day)) if day else calendar.today()
    drawn = drawn_for(calendar, day, number, tuple(line))
    assert (await node.service.dailies.repository.execute(f"{variant}:{day}", drawn)).steps


def fold_board(events):
    """What a client without rules makes of the events."""
    board = {}
    for event in events:
        if event["kind"] == "dealt":
            board["piles"] = {name: list(cards) for name, cards in event["piles"].items()}
        elif event["kind"] in ("moved", "undone"):
            source, target = event["move"].split("x")[0].split("-")
            if event["kind"] == "undone":
                source, target = target, source
            del board["piles"][source][-len(event["cards"]) :]
            board["piles"][target] += ["??"] if target == "stock" else event["cards"]
        board |= {name: event[name] for name in ("locked", "direction", "home", "moves") if name in event}
    return board
