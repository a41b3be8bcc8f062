"""Positions for the solver's tests, and a plain search on the literal rules to judge it by."""

from dataclasses import replace
from heapq import heappop, heappush

from napoleon.rules import VARIANTS, Position, legal_moves, play
from napoleon.rules.variants import Kind
from napoleon.solver.plans import complete_search, directions

RULE_SETS = [name for name in VARIANTS if name not in ("der-freie-napoleon", "free-napoleon")]


def board(variant, **piles):
    return Position.from_names(VARIANTS[variant], {name: cards.split() for name, cards in piles.items()})


def narrowed(name):
    """The same rules with fewer rows, so that a dozen cards make a real puzzle."""
    variant = VARIANTS[name]
    if name == "busy-cards":
        return replace(variant, row_sizes=(0,) * 4, cells=2, locks=variant.locks[:2])
    return replace(variant, row_sizes=(0,) * (2 if variant.heap or variant.runs else 3))


def endgame(variant, rng, cards):
    """Full foundations, less this many cards scattered at random."""
    base, sign = rng.randrange(13), rng.choice((1, -1))
    piles = [bytearray() for _ in variant.pile_names]
    foundations = piles[variant.foundation_slice]
    for pile, (suit, builds) in zip(foundations, variant.foundations, strict=True):
        first, step = {None: (base, sign), "up": (0, 1), "down": (12, -1)}[builds]
        pile.extend(suit * 13 + (first + step * n) % 13 for n in range(13))
    sources = rng.sample(foundations, 4)
    loose = [rng.choice([pile for pile in sources if len(pile) > 1]).pop() for _ in range(cards)]
    rng.shuffle(loose)
    for cell in variant.indexes(Kind.CELL):
        if rng.random() < 0.7:
            piles[cell].append(loose.pop())
    places = variant.indexes(Kind.ROW, Kind.RESERVE, Kind.HEAP, Kind.STOCK, Kind.WASTE)
    # Cards that start on the heap cannot be stacked there in every order, which keeps the brute force small.
    places += variant.indexes(Kind.HEAP) * 5
    for turn, card in enumerate(loose):
        piles[places[turn] if turn < len(places) else rng.choice(places)].append(card)
    return Position.of(variant, [bytes(pile) for pile in piles])


def prover_says(position, effort=10**9):
    """The verdict of the search that proves losses. In `solve`, a scout's win hides what this misses."""
    searches = [complete_search(position, direction) for direction in directions(position)]
    for search in searches:
        search.advance(effort)
        if search.line is not None:
            return "winnable"
    return "lost" if all(search.exhausted for search in searches) else "unknown"


def reaches(start, goal, limit=1500):
    """Whether any sequence of legal moves reaches the goal; None if there are too many positions to tell."""
    seen, queue = {start}, [(0, 0, start)]
    while queue:
        position = heappop(queue)[2]
        if goal(position):
            return True
        if len(seen) > limit:
            return None
        for move in legal_moves(position):
            if (child := play(position, move)) not in seen:
                seen.add(child)
                heappush(queue, (-child.home, len(seen), child))
    return False
