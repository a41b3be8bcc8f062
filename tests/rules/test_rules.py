import doctest
import pickle

import pytest

import napoleon.rules
from napoleon.rules import VARIANTS, IllegalMove, NotationError, Position, deal, legal_moves, play
from napoleon.rules.collect import collectable
from napoleon.rules.errors import DrawIsFinal, GameOver
from napoleon.rules.game import Collect, Ended, Game, Play, Resign, Undo, decide, fold, new_game

KLEINE, MASTER, BUSY, SQUARE = "der-kleine-napoleon", "master", "busy-cards", "napoleons-square"


def board(variant, **piles):
    return Position.from_names(VARIANTS[variant], {name: cards.split() for name, cards in piles.items()})


def suit(letter, ranks="A23456789TJQK"):
    return " ".join(rank + letter for rank in ranks)


def perft(position, depth):
    moves = legal_moves(position)
    return len(moves) if depth == 1 else sum(perft(play(position, move), depth - 1) for move in moves)


PERFT = {
    "der-kleine-napoleon": [13, 70, 275],
    "der-freie-napoleon": [13, 70, 275],
    "napoleon": [23, 332, 2441],
    "free-napoleon": [23, 332, 2441],
    "master": [30, 506, 2918],
    "the-little-corporal": [15, 223, 3259],
    "bonaparte": [13, 164, 1997],
    "busy-cards": [132, 14700, 1353003],
    "napoleons-square": [3, 11, 40],
}


@pytest.mark.parametrize("variant", PERFT)
def test_move_counts(variant):
    assert [perft(deal(VARIANTS[variant], 24), depth) for depth in (1, 2, 3)] == PERFT[variant]


@pytest.mark.parametrize(
    ("variant", "number", "first_row"),
    [
        ("der-kleine-napoleon", 31999, "AD 8H 5D 2S TS"),
        ("der-kleine-napoleon", 32000, "4D 3C 6S 5H 4S"),
        ("der-kleine-napoleon", 10**20, "2H 9C KS 9D 2C"),
        ("master", 31999, "JD 8H 7S 2S TS"),
        ("master", 32000, "7S JC 6S 7D JH"),
        ("master", 10**20, "2H 9C KS 9D 2C"),
        ("busy-cards", 31999, "3D 7C 4S 9S JD 4H TS KS"),
        ("busy-cards", 32000, "9H 7S TS JD 3D QD 8C 7H"),
        ("busy-cards", 10**20, "2C QD 7H JD KD 2S 3C 5H"),
        ("napoleons-square", 31999, "3D 3D AS KC"),
        ("napoleons-square", 32000, "KH 4H KC KC"),
        ("napoleons-square", 10**20, "2C AD AC 7C"),
    ],
)
def test_deals_on_both_sides_of_each_shuffle(variant, number, first_row):
    assert deal(VARIANTS[variant], number).to_names()["t1"] == first_row.split()


@pytest.mark.parametrize("number", [0, -1, 10**20 + 1])
def test_deal_numbers_have_a_range(number):
    with pytest.raises(NotationError):
        deal(VARIANTS[KLEINE], number)


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        (board(KLEINE, c1="5H", r1="2C", r2="3C"), "c1-t1", "locked until one reserve is empty"),
        (board("napoleon", c2="5H", r2="3C"), "c2-t1", "locked until reserve 2 is empty"),
        (board(BUSY, c2="5H", t4="3C"), "c2-t1", "locked until rows 3 and 4 are both empty"),
        (board(KLEINE, t1="5H", c1="2C"), "t1-c1", "only one card"),
        (board(KLEINE, t1="5H"), "t1-r1", "no card may be put on the reserve"),
        (board(KLEINE, t1="5H"), "t1-t1", "its own pile"),
        (board(KLEINE, t1="5H"), "t2-t1", "no card in that row"),
        (
            board(KLEINE, t1="5H", t2="KC"),
            "t1-t2",
            "the king of clubs takes the queen of clubs or the ace of clubs",
        ),
        (board(KLEINE, t1="6H 5H"), "t1-t2x2", "one card moves at a time"),
        (board(KLEINE, t1="5H"), "t1-t9", "has no pile t9"),
        (
            board(KLEINE, f1="5C 6C", f3="5H", t1="4H"),
            "t1-f3",
            "build up in this game, so that one needs the 6",
        ),
        (board(KLEINE, f1="5C 6C"), "f1-t1", "never leave the foundations"),
        (board("bonaparte", c1="5H", t1="6H"), "c1-t1", "only to a foundation or an empty row"),
        (board(SQUARE, t1="KH", t2="AH"), "t1-t2", "the ace of hearts takes no card"),
        (board(SQUARE, t1="AS KC"), "t1-t2x2", "a run that descends in one suit"),
        (board(SQUARE, waste="2C"), "stock-waste", "no redeal"),
        (board(SQUARE, stock="AC"), "stock-f1", "only turns its next card"),
    ],
)
def test_a_refusal_gives_the_rule(position, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(position, move)


def test_malformed_is_not_illegal():
    with pytest.raises(NotationError):
        play(deal(VARIANTS[KLEINE], 1), "up the hill")


def test_a_hidden_card_never_moves():
    drawn = play(board(SQUARE, stock="?? ??"), "stock-waste")
    assert legal_moves(drawn) == ["stock-waste"]


def test_collect_never_chooses_the_direction_unless_that_wins():
    foundations = {"f1": "AC", "f2": "AS", "f3": "AH", "f4": "AD"}
    rows = {f"t{n}": suit(letter, "23456789TJQK") for n, letter in enumerate("CSHD", 1)}
    assert len(collectable(board(KLEINE, **foundations, **rows))) == 48
    assert collectable(board(KLEINE, **foundations, **rows | {"t1": suit("C", "23456789TQJK")})) == []


def test_collect_leaves_master_alone_until_it_wins():
    done = {"f2": suit("S"), "f3": suit("H"), "f4": suit("D"), "f1": suit("C", "A23456789T")}
    assert collectable(board(MASTER, **done, t1="QC KC JC")) == []
    assert collectable(board(MASTER, **done, t1="KC JC", c1="QC")) == ["t1-f1", "c1-f1", "t1-f1"]


def test_collect_in_the_square_waits_for_both_foundations():
    assert collectable(board(SQUARE, f1="AC", t1="2C", stock="5H")) == []
    assert collectable(board(SQUARE, f1="AC", t1="2C", waste="AC", stock="5H")) == ["waste-f2", "t1-f1"]


def test_collect_finds_which_twin_goes_first():
    done = {f"f{n}": suit(letter) for n, letter in enumerate("SSHHDD", 3)}
    clubs = {"f1": suit("C", "A23456789TJ"), "f2": suit("C", "A23456789T")}
    game = Game(1, board(SQUARE, **done, **clubs, t1="KC QC", t2="KC JC QC"))
    assert decide(game, Collect())[-1] == Ended("won")


def test_a_blocked_game_can_be_taken_back():
    game = Game(
        1,
        board(
            KLEINE,
            **{
                f"t{n}": f"{rank}{s}"
                for n, (rank, s) in enumerate(zip("3737" * 2, "CCSSHHDD", strict=True), 1)
            },
            r1="TS TC",
            r2="TH",
        ),
    )
    blocked = fold(game, decide(game, Play("r1-c1")))
    assert (game.status, blocked.status) == ("playing", "blocked")
    assert fold(blocked, decide(blocked, Undo())).position == game.position


def test_commands_that_a_game_refuses():
    game = new_game(VARIANTS[SQUARE], 1)
    with pytest.raises(IllegalMove, match="no move to take back"):
        decide(game, Undo())
    drawn = fold(game, decide(game, Play("stock-waste")))
    with pytest.raises(DrawIsFinal):
        decide(drawn, Undo(), draws_are_final=True)
    with pytest.raises(GameOver):
        decide(fold(drawn, decide(drawn, Resign())), Undo())


def test_a_position_survives_the_trip_to_another_process():
    position = deal(VARIANTS[BUSY], 1)
    assert pickle.loads(pickle.dumps(position)) == position


def test_the_examples_in_the_docstring():
    assert doctest.testmod(napoleon.rules) == (0, 3)
