import random
import re
from dataclasses import replace
from functools import reduce
from itertools import accumulate

import pytest

from napoleon.rules import VARIANTS, deal, legal_moves, play
from napoleon.solver import Detour, detours, explain, guide, solve
from tests.support.boards import RULE_SETS, board

AMPLE = 60
ACES = {"f1": "AC", "f2": "AS", "f3": "AH", "f4": "AD"}


@pytest.mark.parametrize(
    ("piles", "line", "reason"),
    [
        ({"t1": "2H 9C", "t2": "TC"}, "t1-t2 t1-f3", "Frees the 2♥ to go home."),
        ({"t1": "2H 8C 9C", "t2": "TC"}, "t1-t2 t1-t2 t1-f3", "Digs toward the 2♥."),
        ({"t1": "9C", "t2": "TC"}, "t1-t2", "Empties row 1."),
        ({"t1": "8C 9C", "t2": "TC"}, "t1-t2 t1-t2", "Helps to empty row 1."),
        ({"r1": "9C", "r2": "5D", "t2": "TC"}, "r1-t2", "Unlocks the cells."),
        ({"t1": "TD 9C", "t2": "TC", "t3": "JD"}, "t1-t2 t3-t1", "Uncovers the 10♦ to take the J♦."),
        ({"t1": "2C"}, "t1-f1", "Brings the 2♣ home and empties row 1."),
        ({"t1": "2C", "t2": "KC"}, "f1-t1 t2-t1", "Makes a place for the K♣."),
        ({"c1": "9C", "t2": "TC"}, "c1-t2", "Empties cell 1."),
    ],
)
def test_a_reason_names_what_the_move_leads_to(piles, line, reason):
    assert explain(board("master", **ACES | piles), line.split()) == reason


def test_the_first_card_home_is_explained_by_its_direction():
    position = board("der-kleine-napoleon", **ACES, t1="KC")
    assert explain(position, ["t1-f1"]) == "Sets the foundations to build down."


@pytest.mark.parametrize("name", RULE_SETS)
def test_every_reason_on_a_winning_line_names_only_cards_in_sight(name):
    start = deal(VARIANTS[name], 2)
    line = solve(start, AMPLE).line
    for index, position in enumerate(accumulate(line[:-1], play, initial=start)):
        reason, piles = explain(position, line[index:]), position.to_names()
        assert ("hidden stock" in reason) == (len(piles.pop("stock", ())) > 1)
        in_sight = {card for pile in piles.values() for card in pile}
        for rank, suit in re.findall(r"(10|\w)([♣♠♥♦])", reason):
            assert rank.replace("10", "T") + "CSHD"["♣♠♥♦".index(suit)] in in_sight
        if emptied := re.search(r"mpties row (\d+)", reason):
            assert not play(position, line[index]).to_names()[f"t{emptied[1]}"]


def test_a_move_there_and_back_and_a_move_in_two_steps_are_detours():
    position = board("master", **ACES, t1="TC 9C", t2="8C", t3="5D 2H")
    line = ["t1-t2", "t2-t1", "t1-t2", "t2-t1", "t3-c1", "c1-f3"]
    assert detours(position, line, AMPLE) == (Detour(0, 4, ()), Detour(4, 6, ("t3-f3",)))
    assert detours(position, [], AMPLE) == ()


@pytest.mark.parametrize("name", RULE_SETS)
def test_leaving_out_all_detours_reaches_the_same_board(name):
    rng, start = random.Random(name), deal(VARIANTS[name], 2)
    line = list(solve(start, AMPLE).line[:-25])
    position = reduce(play, line, start)
    for _ in range(40):
        line.append(rng.choice(legal_moves(position)))
        position = play(position, line[-1])
    found = detours(start, line, AMPLE)
    assert found
    for detour in reversed(found):
        assert detour.saves > 0
        line[detour.start : detour.stop] = detour.instead
    assert reduce(play, line, start) == position


def test_every_game_has_a_guide_and_an_unmeasured_one_has_none():
    assert all(len(guide(variant).strategy) >= 3 for variant in VARIANTS.values())
    assert guide(VARIANTS["free-napoleon"]) == guide(VARIANTS["napoleon"])
    assert guide(replace(VARIANTS["master"], id="another")) is None
