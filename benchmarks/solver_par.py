"""How short the solver's wins are. Prints a table of docs/solver.md.

python -m benchmarks.solver_par [--reference par.jsonl] [--deals 20] [--seconds 5] [VARIANT ...]

The reference has a line `{variant, deal, moves}` for each shortest known win. A rule set that it lacks is
played from deal 1 upward.
"""

import argparse
import json
from pathlib import Path
from statistics import mean

from napoleon.rules import deal, parse_variant
from napoleon.solver import hint, shortest, solve

from .solver import RULE_SETS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", type=parse_variant)
    parser.add_argument("--reference", type=Path)
    parser.add_argument("--deals", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=5)
    options = parser.parse_args()
    reference = list(map(json.loads, options.reference.read_text().splitlines())) if options.reference else []

    print("| Mean moves | Deals | `solve` | `hint` | `shortest` | Reference | `shortest` over reference |")
    print("|---" * 7 + "|")
    for variant in options.variants or RULE_SETS:
        known = {int(case["deal"]): case["moves"] for case in reference if case["variant"] == variant.id}
        lengths = {}
        for number in (list(known) or range(1, 1 + options.deals))[: options.deals]:
            found = [
                len(find(deal(variant, number), options.seconds).line) for find in (solve, hint, shortest)
            ]
            if all(found):
                lengths[number] = found
        means = [mean(column) for column in zip(*lengths.values(), strict=True)]
        cells = [f"{moves:.1f}" for moves in means] + ["", ""]
        if known:
            best = mean(known[number] for number in lengths)
            cells[-2:] = f"{best:.1f}", f"{means[-1] / best - 1:+.1%}"
        print(f"| {variant.name} | {len(lengths)} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
