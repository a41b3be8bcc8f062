"""Scripted people, copiers and programs, judged without a server. No real player's game is among them."""

from itertools import combinations
from random import Random

import pytest

from napoleon.features.compete.holds.trace import Trace
from napoleon.features.play.games.model import CASUAL, deal_for, evolve
from napoleon.rules import VARIANTS, deal
from napoleon.rules import game as rules
from napoleon.rules.notation import split_move
from tests.support.copies import disguised, with_detour
from tests.support.games import KLEINE, winning_line

LINE = winning_line()


class Attempt:
    def __init__(self, name, begins=0, variant=KLEINE, number=1):
        dealt = deal_for(name, False, VARIANTS[variant], number, CASUAL)
        self.state, self.now = evolve(name, None, dealt, begins), begins
        self.steps = []

    def do(self, *commands, ms=2000):
        named = {"undo": rules.Undo(), "collect": rules.Collect()}
        for command in commands:
            self.now += ms
            for event in rules.decide(self.state.game, named.get(command) or rules.Play(command)):
                before, self.state = self.state, evolve(self.state.id, self.state, event, self.now)
                self.steps.append((before, event, self.state))
        return self

    def trace(self):
        trace = Trace(self.state)
        trace.add(self.steps)
        return trace

    def repeats(self, other):
        return self.trace().overlap(other.trace()).repeats


@pytest.mark.parametrize(
    ("commands", "ms", "held"), [(90, 10, True), (90, 249, True), (90, 250, False), (19, 1, False)]
)
def test_a_program_is_told_by_its_pace(commands, ms, held):
    assert Attempt("program").do(*LINE[:commands], ms=ms).trace().too_fast == held


@pytest.mark.parametrize("variant", [KLEINE, "busy-cards", "napoleons-square"])
def test_swaps_and_undos_do_not_hide_a_copy(variant):
    line = winning_line(variant)
    honest, copy = Attempt("honest", variant=variant).do(*line), disguised(line, Random(0), variant)
    copier = Attempt("copier", honest.now, variant).do(*copy[:5], *["undo"] * 2, *copy[3:])
    assert copy != list(line)
    assert copier.repeats(honest) and not honest.repeats(copier)


def test_the_other_empty_row_does_not_hide_a_copy():
    game, rows = rules.new_game(VARIANTS[KLEINE], 1), {f"t{n}": f"t{n}" for n in range(1, 9)}
    copy = []
    for move in LINE:
        source, target, _ = split_move(move)
        empty = [row for row in rows if not game.position.to_names()[row]]
        if target in empty and (others := [row for row in empty if row != target]):
            rows[target], rows[others[0]] = rows[others[0]], rows[target]
        copy.append(f"{rows.get(source, source)}-{rows.get(target, target)}")
        game = rules.evolve(game, rules.Moved(move))
    honest = Attempt("honest").do(*LINE)
    assert copy != list(LINE)
    assert Attempt("copier", honest.now).do(*copy).trace().overlap(honest.trace()).moves == len(LINE)


def test_a_copy_is_forty_moves_even_if_they_are_taken_back():
    honest = Attempt("honest").do(*LINE)
    assert not Attempt("short", honest.now).do(*LINE[:39]).repeats(honest)
    assert Attempt("long", honest.now).do(*LINE[:40]).repeats(honest)
    assert Attempt("sly", honest.now).do(*LINE[:-1], *["undo"] * (len(LINE) - 1)).repeats(honest)


def test_a_detour_or_an_opening_of_ones_own_does_not_hide_a_copy():
    early = Attempt("early").do(*LINE[:20])
    honest = Attempt("honest", early.now).do(*LINE)
    early.now = honest.now
    assert early.do(*LINE[20:]).repeats(honest) and not honest.repeats(early)
    copier = Attempt("copier", honest.now).do(*with_detour(disguised(LINE, Random(1))))
    assert copier.repeats(honest) and not honest.repeats(copier)


def test_a_spectator_who_foresees_the_cards_going_home_cannot_get_the_player_held():
    square = "napoleons-square"
    line = winning_line(square)
    honest = Attempt("honest", variant=square).do(*line[:-50])
    shadow = Attempt("shadow", honest.now, square).do(*line)
    honest.now = shadow.now
    assert shadow.repeats(honest) and not honest.do(*line[-50:]).repeats(shadow)


def test_a_spectator_cannot_get_the_player_held():
    """This one begins first, tries every move ahead of the player, follows the true one, and ends first."""
    honest, shadow = Attempt("honest", 1000), Attempt("shadow")
    for move in LINE[:-10]:
        shadow.now = honest.now + 100
        shadow.do(*[step for guess in shadow.state.game.legal for step in (guess, "undo")], ms=1)
        shadow.now = honest.do(move).now
        shadow.do(move, ms=50)
    shadow.do(*LINE[-10:], ms=1)
    assert not honest.do(*LINE[-10:]).repeats(shadow)


def test_turning_the_stock_over_copies_nobody():
    square = "napoleons-square"
    draws = ["stock-waste"] * len(deal(VARIANTS[square], 1).to_names()["stock"])
    first = Attempt("first", variant=square).do(*draws)
    assert len(draws) > 40 and not Attempt("second", first.now, square).do(*draws).repeats(first)


def honest_attempt(number, rng):
    """One who finds up to 30 moves of the same good opening as the rest, and then goes their own way."""
    attempt, habit = (
        Attempt(str(number), number * 600_000),
        ("fast", "bursts", "collects", "short")[number % 4],
    )
    attempt.now += rng.randint(1000, 4000)
    opening = LINE[: rng.randint(0, 30)]
    for made in range(rng.randint(5, 39) if habit == "short" else rng.randint(45, 70)):
        game = attempt.state.game
        legal = game.legal or ["undo"]
        home = [move for move in legal if "-f" in move]
        move = "undo" if game.last and rng.random() < 0.05 else rng.choice(home or legal)
        if made < len(opening) and opening[made] in legal:
            move = opening[made]
        if habit == "bursts":
            attempt.do(move, ms=12 * rng.randint(500, 2000) if made % 12 == 0 else rng.randint(0, 2))
        else:
            attempt.do(move, ms=rng.randint(150, 450) if habit == "fast" else rng.randint(600, 3000))
        if habit == "collects" and not attempt.state.game.outcome:
            attempt.do("collect", ms=20)
    return attempt.trace()


def test_none_of_a_thousand_honest_attempts_at_one_deal_is_held():
    rng = Random(0)
    traces = [honest_attempt(number, rng) for number in range(1000)]
    assert sum(trace.commands_to_best >= 20 for trace in traces) > 100
    assert not any(trace.too_fast for trace in traces)
    long = [t for t in traces if any(sum(bool(made.name) for made in line) >= 40 for line in t.lines)]
    assert len(long) > 25
    assert not any(later.overlap(earlier).repeats for earlier, later in combinations(long, 2))


def test_a_collect_is_one_command():
    trace = Attempt("collector").do(*LINE[:-6], "collect", ms=250).trace()
    assert trace.state.game.outcome == "won"
    assert trace.commands_to_best == len(LINE) - 5 and not trace.too_fast
