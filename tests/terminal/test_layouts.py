import pytest
from hypothesis import given
from hypothesis import strategies as st

from napoleon.client import Board, Replay
from napoleon.rules import VARIANTS
from napoleon.terminal.canvas import Marks, face
from napoleon.terminal.folding import fold
from napoleon.terminal.keys import Grip, pile_keys
from napoleon.terminal.layouts import draw
from napoleon.terminal.screens.play import PlayScreen
from napoleon.terminal.words import safe

RANKS = "A23456789TJQK"
HEARTS_DOWN = [rank + "H" for rank in reversed(RANKS)]


def opening(variant):
    replay = Replay.from_record(f"Variant: {variant}\nDeal: 1")
    return replay.variant, replay.events[0].board


def cards_drawn(canvas, pile):
    """What a reader sees of a pile, bottom to top."""
    lines, seen = canvas.text().plain.splitlines(), {}
    for (x, y), spot in sorted(canvas.spots.items()):
        if spot.pile == pile and spot.size:
            seen[spot.size] = seen.get(spot.size, "") + lines[y][x]
    return [seen[depth].strip() for depth in sorted(seen, reverse=True)]


def unfold(texts):
    cards = []
    for text in texts:
        if text[0] in "↑↓":
            for _ in range(int(text[1:])):
                cards.append(
                    RANKS[(RANKS.index(cards[-1][0]) + (1 if text[0] == "↑" else -1)) % 13] + cards[-1][1]
                )
        else:
            cards += [None] * int(text) if text[0] == "+" else [text]
    return cards


@pytest.mark.parametrize("name", VARIANTS)
def test_every_card_and_key_of_a_deal_is_on_the_board(name):
    variant, board = opening(name)
    canvas = draw(variant, board, Marks(targets=tuple(board)))
    keys = pile_keys(variant)
    assert (canvas.width, canvas.height) == (80, 19)
    assert len(set(keys.values())) == len(board)
    assert not set(keys.values()) & {"f", "q", "s", *(binding.key for binding in PlayScreen.BINDINGS)}
    for pile in board:
        assert f"▸{keys[pile]}·{pile}" in canvas.text().plain
        if pile != "stock":
            assert cards_drawn(canvas, pile) == list(map(face, board[pile]))


@pytest.mark.parametrize("name", VARIANTS)
def test_the_longest_rows_lose_no_card(name):
    variant, board = opening(name)
    piles = {pile: [*cards[:-1], *HEARTS_DOWN] if pile[0] == "t" else cards for pile, cards in board.items()}
    canvas = draw(variant, Board.from_view(name, {"piles": piles}), Marks())
    for pile in piles.keys() - {"stock"}:
        assert unfold(cards_drawn(canvas, pile)) == list(map(face, piles[pile]))


@given(st.lists(st.sampled_from([-1, -1, -1, 1, 1, 5]), max_size=56), st.integers(3, 16))
def test_a_folded_pile_fits_and_tells_the_truth(steps, room):
    cards = [RANKS[sum(steps[:n]) % 13] + "H" for n in range(len(steps))]
    slots = fold(cards, room)
    assert len(slots) == min(len(cards), room)
    if cards:
        assert slots[-1].text == cards[-1]
    for slot, below in zip(slots, [*(slot.depth for slot in slots[1:]), 0], strict=False):
        assert slot.text == cards[-slot.depth] if slot.is_card else int(slot.text[1:]) == slot.depth - below
    if slots and slots[0].is_card:
        assert unfold(slot.text for slot in slots) == cards


def test_a_grip_takes_the_longest_run_unless_told():
    legal = ["t1-t2", "t1-t2x2", "t1-t2x3", "t1-t3x2", "t4-t2"]
    assert list(map(str, Grip("t1").moves(legal).values())) == ["t1-t2x3", "t1-t3x2"]
    assert sorted(map(str, Grip("t1", 1).moves(legal).values())) == ["t1-t2", "t1-t3x2"]


def test_escape_codes_are_disarmed_and_scripts_are_kept():
    assert safe("a\x1b[2J\x9b\u202eb\n") == "a\ufffd[2J\ufffd\ufffdb\ufffd"
    assert safe("می\u200cروم 名前") == "می\u200cروم 名前"
