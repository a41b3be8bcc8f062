from itertools import pairwise

import pytest

from napoleon.features.compete.matches.house import HOUSE_BOTS, turns
from napoleon.rules import VARIANTS
from napoleon.rules.game import Undo, decide, fold, new_game
from tests.support.games import KLEINE, winning_line


@pytest.mark.parametrize("variant", [KLEINE, "napoleons-square"])
def test_each_level_wins_by_legal_moves_and_sooner_than_the_one_below(variant):
    times = []
    for bot in HOUSE_BOTS.values():
        game = new_game(VARIANTS[variant], 1)
        played = list(turns(bot, game.position, winning_line(variant), "seed"))
        assert played == list(turns(bot, game.position, winning_line(variant), "seed"))
        for turn in played:
            game = fold(game, decide(game, turn.action, draws_are_final=True))
        assert game.outcome == "won" and any(turn.action == Undo() for turn in played)
        times.append(sum(turn.after_ms for turn in played))
    assert all(slower > faster for slower, faster in pairwise(times))
