"""How fast the solver decides deals, and how many can be won. Prints the tables of docs/solver.md.

python -m benchmarks.solver [--deals 1000] [--two-deck-deals 200] [--seconds 10] [VARIANT ...]
"""

import argparse
import sys
from collections import Counter
from math import sqrt
from statistics import NormalDist, median

from napoleon.rules import VARIANTS, Variant, deal, parse_variant
from napoleon.solver import Solution, solve

SPEED_DEALS = 200
SAME_RULES = ("der-freie-napoleon", "free-napoleon")
RULE_SETS = [variant for variant in VARIANTS.values() if variant.id not in SAME_RULES]


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval."""
    z = NormalDist().inv_cdf(0.975)
    centre = successes + z * z / 2
    spread = z * sqrt(successes * (trials - successes) / trials + z * z / 4)
    return (centre - spread) / (trials + z * z), (centre + spread) / (trials + z * z)


def speed_row(variant: Variant, solutions: list[Solution]) -> str:
    solutions = solutions[:SPEED_DEALS]
    shares = [
        sum(s.verdict != "unknown" and s.seconds <= limit for s in solutions) / len(solutions)
        for limit in (1, 10)
    ]
    moves = median([len(s.line) for s in solutions if s.line] or [0])
    return (
        f"| {variant.name} | {shares[0]:.1%} | {shares[1]:.1%} "
        f"| {median(s.seconds for s in solutions) * 1000:.0f} ms | {moves:.0f} |"
    )


def winnability_row(variant: Variant, solutions: list[Solution]) -> str:
    counts, deals = Counter(s.verdict for s in solutions), len(solutions)
    won, lost, unknown = counts["winnable"], counts["lost"], counts["unknown"]
    low, high = wilson(won, deals)[0], wilson(won + unknown, deals)[1]
    return f"| {variant.name} | {deals:,} | {won:,} | {lost} | {unknown} | {low:.1%} to {high:.1%} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", type=parse_variant)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--two-deck-deals", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=10)
    options = parser.parse_args()

    results = {}
    for variant in options.variants or RULE_SETS:
        numbers = range(1, 1 + (options.deals if variant.decks == 1 else options.two_deck_deals))
        solutions = results[variant] = [solve(deal(variant, n), options.seconds) for n in numbers]
        slow = [f"{n} ({s.verdict}, {s.seconds:.1f} s)" for n, s in enumerate(solutions, 1) if s.seconds > 1]
        print(f"{variant.name}, deals over 1 s: {', '.join(slow) or 'none'}", file=sys.stderr, flush=True)

    print("| Rule set | Decided in 1 s | In 10 s | Median time | Median moves |\n" + "|---" * 5 + "|")
    print(*(speed_row(*result) for result in results.items()), sep="\n", end="\n\n")
    print("| Rule set | Deals | Winnable | Lost | Unknown | Winnable share, 95% |\n" + "|---" * 6 + "|")
    print(*(winnability_row(*result) for result in results.items()), sep="\n")


if __name__ == "__main__":
    main()
