"""How many positions the solver decides after a hasty player's moves. Prints a table of docs/solver.md.

python -m benchmarks.solver_positions [--positions 60] [--seconds 2] [VARIANT ...]
"""

import argparse
import random
import sys
from collections import Counter
from statistics import median

from napoleon.rules import Position, Variant, deal, legal_moves, parse_variant, play
from napoleon.rules.legal import DRAW
from napoleon.rules.tables import tables
from napoleon.solver import Solution, solve

from .solver import RULE_SETS

FIRST_DEAL = 7001


def hasty_move(position: Position, rng: random.Random, seen: set[Position]) -> str | None:
    """Goes home if it can, else builds on a row, else draws or parks a card. It never looks ahead."""
    table = tables(position.variant)

    def preference(move: str) -> float:
        _, target, _ = table.steps[move]
        if table.is_home[target]:
            return 3 + rng.random()
        if target in table.rows:
            return (1 if position.piles[target] else 0.7) + rng.random()
        return (0.6 if move == DRAW else 0.2) + rng.random()

    moves = [
        move
        for move in legal_moves(position)
        if not table.is_home[table.steps[move][0]] and play(position, move) not in seen
    ]
    return max(moves, key=preference, default=None)


def hasty_game(variant: Variant, number: int) -> tuple[list[str], Position]:
    """15 to 60 hasty moves (to 110 with a stock), short of a blocked board; and where they lead."""
    rng, position = random.Random(number), deal(variant, number)
    line, seen = [], {position}
    for _ in range(rng.randint(15, 110 if variant.stock else 60)):
        move = hasty_move(position, rng, seen)
        if move is None or not legal_moves(after := play(position, move)):
            break
        line.append(move)
        seen.add(position := after)
    return line, position


def row(name: str, solutions: list[Solution]) -> str:
    counts = Counter(solution.verdict for solution in solutions)
    return (
        f"| {name} | {len(solutions)} | {counts['winnable']} | {counts['lost']} | {counts['unknown']} "
        f"| {1 - counts['unknown'] / len(solutions):.1%} "
        f"| {median(s.seconds for s in solutions) * 1000:.0f} ms |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", type=parse_variant)
    parser.add_argument("--positions", type=int, default=60)
    parser.add_argument("--seconds", type=float, default=2)
    parser.add_argument("--first-deal", type=int, default=FIRST_DEAL)
    options = parser.parse_args()

    print("| Rule set | Positions | Winnable | Lost | Unknown | Decided | Median time |\n" + "|---" * 7 + "|")
    everything = []
    for variant in options.variants or RULE_SETS:
        numbers = range(options.first_deal, options.first_deal + options.positions)
        solutions = [solve(hasty_game(variant, number)[1], options.seconds) for number in numbers]
        everything += solutions
        print(row(variant.name, solutions), flush=True)
        if unknown := [n for n, s in zip(numbers, solutions, strict=True) if s.verdict == "unknown"]:
            print("Unknown:", *unknown, file=sys.stderr)
    print(row("All", everything))


if __name__ == "__main__":
    main()
