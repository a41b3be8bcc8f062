from collections import Counter

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from napoleon.rules import VARIANTS, IllegalMove, Position, legal_moves
from napoleon.rules.game import Collect, Event, Game, Play, Undo, decide, fold, new_game
from napoleon.rules.legal import can_move
from napoleon.rules.referee import check
from napoleon.rules.tables import tables
from napoleon.rules.variants import Kind

each_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
numbers = st.integers(1, 10**20)
choices = st.randoms(use_true_random=True)


def wander(game, rng, length=80):
    """Yields each game of a random walk, with the events that led to it."""
    for _ in range(length):
        if game.outcome or not (game.legal or game.last):
            return
        if game.last and (not game.legal or rng.random() < 0.15):
            command = Undo()
        else:
            command = Collect() if rng.random() < 0.05 else Play(rng.choice(game.legal))
        events = decide(game, command)
        game = fold(game, events)
        yield game, events


def thinned(game, rng):
    """The deal with some piles emptied, since random play seldom gets that far."""
    variant, piles = game.position.variant, list(game.position.piles)
    for index in variant.indexes(Kind.ROW, Kind.RESERVE):
        if rng.random() < 0.3:
            piles[index] = b""
        elif rng.random() < 0.3:
            piles[index] = bytes(range(top := rng.randrange(3, 52), top - 4, -1))
    return Game(game.deal, Position.of(variant, piles))


@each_variant
@settings(max_examples=15)
@given(numbers, choices)
def test_cards_are_conserved(variant, number, rng):
    for game, _ in wander(new_game(variant, number), rng):
        assert Counter(b"".join(game.position.piles)) == dict.fromkeys(range(52), variant.decks)
        assert game.position == Position.of(variant, game.position.piles)


@each_variant
@settings(max_examples=10)
@given(numbers, choices)
def test_undo_restores_the_position(variant, number, rng):
    for game, _ in wander(thinned(new_game(variant, number), rng), rng, 30):
        for move in game.legal[::3]:
            moved = fold(game, decide(game, Play(move)))
            undone = fold(moved, decide(moved, Undo()))
            assert (undone.position, undone.last) == (game.position, game.last)
            assert (undone.seq, undone.moves) == (game.seq + 2, game.moves + 1)


@each_variant
@settings(max_examples=15)
@given(numbers, choices)
def test_a_fold_of_the_stored_events_equals_the_live_game(variant, number, rng):
    start = new_game(variant, number)
    walk = [(start, ()), *wander(start, rng)]
    stored = msgspec.msgpack.encode([event for _, events in walk for event in events])
    assert fold(start, msgspec.msgpack.decode(stored, type=list[Event])) == walk[-1][0]


@each_variant
@settings(max_examples=6)
@given(numbers, choices)
def test_the_referee_allows_exactly_the_listed_moves(variant, number, rng):
    def allowed(position, move):
        try:
            return check(position, move)
        except IllegalMove:
            return None

    for game, _ in list(wander(thinned(new_game(variant, number), rng), rng, 40))[::8]:
        judged = [move for move in tables(variant).steps if allowed(game.position, move)]
        assert sorted(judged) == sorted(legal_moves(game.position))


@each_variant
@settings(max_examples=15)
@given(numbers, choices)
def test_the_quick_test_for_a_move_agrees_with_the_list(variant, number, rng):
    for start in (new_game(variant, number), thinned(new_game(variant, number), rng)):
        for game, _ in wander(start, rng, 40):
            assert can_move(game.position) == bool(legal_moves(game.position))
