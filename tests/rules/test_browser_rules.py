"""The browser has the rules too. Node runs them here, on the variants' data as the server sends it."""

import subprocess
from pathlib import Path
from random import Random

import msgspec
import pytest

from napoleon.protocol.service import VariantInfo
from napoleon.rules import VARIANTS, IllegalMove, Position, deal, legal_moves, play
from napoleon.rules.cards import HIDDEN
from napoleon.rules.collect import collectable
from napoleon.rules.describe import describe
from napoleon.rules.position import shift
from napoleon.rules.referee import check
from napoleon.rules.tables import move_name, tables
from napoleon.rules.variants import Kind
from tests.support.conformance import conformance

POSITIONS_EACH = 11_200
"""For each of the nine games: over 100,000 in all."""


def refusal(position, move):
    try:
        check(position, move)
    except IllegalMove as error:
        return str(error)
    return None


def step(position, rng, move=None, undo=False):
    """What the server says of a position and of two attempts at a move, and the move that is made next."""
    legal, names = legal_moves(position), (*position.variant.pile_names, "t99")
    tried = [move_name(rng.choice(names), rng.choice(names), rng.choice((1,) * 9 + (2, 3, 14)))]
    tried += rng.sample(legal, 1) if legal else ()
    unknown = position.tops[-1] == HIDDEN
    status = "won" if position.won else "playing" if legal or unknown else "blocked"
    refusals = [refusal(position, move) for move in tried]
    answers = sorted(legal), collectable(position), refusals, status, position.locked, position.direction
    return {"answers": answers, "tried": tried, "move": move, "undo": undo}


def game(start, steps, final):
    variant = msgspec.convert(describe(start.variant), VariantInfo)
    return {"variant": variant, "start": start.to_names(), "steps": steps, "final": final.to_names()}


def agreed_positions(games):
    lines = b"\n".join(map(msgspec.json.encode, games))
    script = Path(__file__).with_name("browser_rules.js")
    node = subprocess.run(["node", script], input=lines, capture_output=True, timeout=300, check=False)
    assert node.returncode == 0, node.stderr.decode()
    return int(node.stdout)


def later_position(variant, rng, orderly):
    """Random play seldom gets far, so this fills the foundations and carries cards back from them.

    Few are taken for an `orderly` board, which a collect can often finish.
    """
    piles, chosen, base = [[] for _ in variant.pile_names], rng.choice((1, -1)), rng.randrange(13)
    homes = variant.indexes(Kind.FOUNDATION)
    for index, foundation in zip(homes, variant.foundations, strict=True):
        way = {"up": 1, "down": -1, None: chosen}[foundation.builds]
        first = foundation.first_rank if foundation.builds else base
        piles[index] = [foundation.suit * 13 + (first + way * count) % 13 for count in range(13)]
    places = [i for i in variant.indexes(*set(Kind) - {Kind.FOUNDATION}) if rng.random() < 0.8]
    cells = variant.indexes(Kind.CELL)
    for _ in range(rng.randrange(10) if orderly else rng.randrange(variant.cards // 2, variant.cards)):
        home, place = piles[rng.choice(homes)], rng.choice(places)
        for _ in range(rng.choice((1, 1, 3))):
            if len(home) > variant.foundations_dealt and not (place in cells and piles[place]):
                piles[place].insert(
                    0 if rng.random() < (0.1 if orderly else 0.5) else len(piles[place]), home.pop()
                )
    if variant.stock and rng.random() < 0.5:
        piles[-2] = [HIDDEN] * len(piles[-2])
    return Position.of(variant, [bytes(pile) for pile in piles])


def random_game(variant, rng):
    kind = rng.choice(("dealt", "orderly", "muddled"))
    if kind == "dealt":
        start = deal(variant, rng.randrange(1, 10**20))
    else:
        start = later_position(variant, rng, kind == "orderly")
    position, made, steps = start, [], []
    while len(steps) < (2 if kind == "orderly" else 30):
        legal = legal_moves(position)
        if made and (not legal or rng.random() < 0.1):
            steps.append(step(position, rng, made[-1], undo=True))
            source, target, size = tables(variant).steps[made.pop()]
            position = shift(position, target, source, size)
        elif legal:
            made.append(rng.choice(legal))
            steps.append(step(position, rng, made[-1]))
            position = play(position, made[-1])
        else:
            break
    return game(start, [*steps, step(position, rng)], position)


def test_every_recorded_position_agrees():
    rows, games, rng = conformance("playouts"), [], Random(1)
    for row in rows:
        position = start = deal(VARIANTS[row["variant"]], int(row["deal"]))
        steps = []
        for recorded in row["steps"]:
            steps.append(step(position, rng, recorded["play"]))
            position = play(position, recorded["play"])
        games.append(game(start, [*steps, step(position, rng)], position))
    assert agreed_positions(games) == sum(len(row["steps"]) + 1 for row in rows)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_random_positions_agree(variant):
    games, positions, rng = [], 0, Random(variant.id)
    while positions < POSITIONS_EACH:
        games.append(random_game(variant, rng))
        positions += len(games[-1]["steps"])
    assert agreed_positions(games) == positions
    answers = [step["answers"] for game in games for step in game["steps"]]
    assert {status for _, _, _, status, _, _ in answers} >= {"playing", "won"}
    assert sum(len(collect) > 5 for _, collect, *_ in answers) > 100
