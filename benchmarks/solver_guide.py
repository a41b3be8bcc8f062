"""The figures behind each game's difficulty and strategy. Prints the tables of docs/solver.md.

python -m benchmarks.solver_guide [--games 100] [--two-deck-games 40] [VARIANT ...]
"""

import argparse
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate
from statistics import median

from napoleon.rules import Position, Variant, deal, parse_variant, play
from napoleon.rules.legal import DRAW
from napoleon.rules.tables import tables
from napoleon.rules.variants import Kind
from napoleon.solver import analyse, solve

from .solver import RULE_SETS
from .solver_positions import FIRST_DEAL, hasty_game

SECONDS = 1
KINDS = ("First card home", "Other cards home", "Onto a row", "Into a space", "Cell or heap", "Draw")


def kind_of(position: Position, move: str) -> str:
    table = tables(position.variant)
    target = table.steps[move][1]
    if table.is_home[target]:
        return KINDS[0 if position.variant.chooses_direction and position.direction is None else 1]
    if target in table.rows:
        return KINDS[2 if position.piles[target] else 3]
    return KINDS[5 if move == DRAW else 4]


def risk_row(variant: Variant, numbers: range) -> str:
    """Of the hasty moves made in a winnable position, how many of each kind lost the game."""
    made, fatal = Counter[str](), Counter[str]()
    alive = 0
    for number in numbers:
        start, (line, _) = deal(variant, number), hasty_game(variant, number)
        found = analyse(start, line, SECONDS)
        alive += found.final_verdict == "winnable"
        kinds = list(map(kind_of, accumulate(line, play, initial=start), line))
        made.update(kinds[: found.last_winnable or 0])
        if found.better_move and found.last_winnable is not None:
            made[kinds[found.last_winnable]] += 1
            fatal[kinds[found.last_winnable]] += 1
    cells = [f"{fatal[kind]} of {made[kind]:,}" if made[kind] else "" for kind in KINDS]
    return f"| {variant.name} | {len(numbers)} | {alive / len(numbers):.0%} | {' | '.join(cells)} |"


def habit_row(variant: Variant, numbers: range) -> str:
    """Medians over the solver's wins."""
    starts = [deal(variant, number) for number in numbers]
    wins = [
        list(accumulate(line, play, initial=start))
        for start in starts
        if (line := solve(start, SECONDS).line)
    ]

    def first_empty(kind: Kind) -> Callable[[Sequence[Position]], int]:
        piles = variant.indexes(kind)
        return lambda win: next(n for n, at in enumerate(win) if not all(at.piles[pile] for pile in piles))

    def most_in(*kinds: Kind) -> Callable[[Sequence[Position]], int]:
        piles = variant.indexes(*kinds)
        return lambda win: max(sum(len(at.piles[pile]) for pile in piles) for at in win)

    measures = (
        first_empty(Kind.ROW),
        first_empty(Kind.RESERVE) if variant.reserves else None,
        most_in(Kind.CELL, Kind.HEAP, Kind.WASTE),
    )
    cells = [f"{median(map(measure, wins)):.0f}" if measure else "" for measure in measures]
    return f"| {variant.name} | {len(wins)} | {median(map(len, wins)) - 1:.0f} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", type=parse_variant)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--two-deck-games", type=int, default=40)
    options = parser.parse_args()

    habits = ("Wins", "Moves", "First empty row", "First empty reserve", "Most cards parked")
    for headings, row in ((("Games", "Still winnable", *KINDS), risk_row), (habits, habit_row)):
        print(f"| Rule set | {' | '.join(headings)} |\n" + "|---" * (1 + len(headings)) + "|")
        for variant in options.variants or RULE_SETS:
            games = options.games if variant.decks == 1 else options.two_deck_games
            print(row(variant, range(FIRST_DEAL, FIRST_DEAL + games)), flush=True)
        print()


if __name__ == "__main__":
    main()
