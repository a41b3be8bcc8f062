import random
from statistics import correlation

from napoleon.features.compete.ratings.model import Change, Skill, change, summed


def _places(values):
    order = sorted(range(len(values)), key=values.__getitem__)
    return sorted(range(len(values)), key=order.__getitem__)


def test_thirty_races_each_put_500_players_in_order():
    """Strengths are spread by 200 points, results follow Elo's odds, and a random fifth wait together."""
    chance = random.Random(1)
    players = range(500)
    strengths = [chance.gauss(0, 200) for _ in players]
    totals, skills = [Change(0, 0) for _ in players], [Skill() for _ in players]
    for games in range(1, 31):
        arrivals = chance.sample(players, len(players))
        for start in range(0, len(players), 100):
            waiting = sorted(arrivals[start : start + 100], key=lambda player: skills[player].value)
            for one, other in zip(waiting[::2], waiting[1::2], strict=True):
                won = chance.random() < 1 / (1 + 10 ** ((strengths[other] - strengths[one]) / 400))
                changes = change(skills[one], skills[other], won), change(skills[other], skills[one], not won)
                for player, made in zip((one, other), changes, strict=True):
                    total = totals[player]
                    totals[player] = Change(total.value + made.value, total.precision + made.precision)
                    skills[player] = summed(totals[player], games)
    assert correlation(_places(strengths), _places([skill.value for skill in skills])) >= 0.9


def test_an_upset_counts_for_more_and_a_newcomer_moves_further():
    settled, strong = Skill(1200, 70, 50), Skill(1600, 70, 50)
    assert change(settled, strong, 1).value > change(settled, settled, 1).value > 0
    assert change(settled, settled, 0.5).value == 0 < change(settled, strong, 0.5).value
    assert change(Skill(), settled, 0).value < change(settled, Skill(), 0).value < 0
