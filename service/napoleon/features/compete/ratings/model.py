"""A rating is the first rating plus one change for each result.

A change is worked out from the two ratings as they were before the contest, which are stored with it. Changes
are whole numbers, so they give the same sum in any order, and any one can be taken out and put back.
"""

from msgspec import Struct
from openskill.models import PlackettLuce

FIRST_VALUE, FIRST_DEVIATION = 1200, 350
PROVISIONAL_GAMES = 5
"""A rating is provisional until it rests on this many results."""
_PRECISION_SCALE = 10**9
# With this `beta`, a lead of 400 gives odds of ten to one. With a `gamma` of 1, doubt shrinks as in Glicko.
_MODEL = PlackettLuce(beta=123, tau=12, gamma=lambda *_: 1.0)


class Skill(Struct, frozen=True, array_like=True):
    """Stored data: add fields only at the end, with defaults."""

    value: int = FIRST_VALUE
    deviation: int = FIRST_DEVIATION
    games: int = 0

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


class Change(Struct, frozen=True):
    value: int
    precision: int
    """Of one over the deviation squared, because that is what evidence adds to."""


def _precision(deviation: float) -> int:
    return round(_PRECISION_SCALE / deviation**2)


def change(own: Skill, other: Skill, score: float) -> Change:
    """What a result does to `own`. `score` is 1 for a win, 0.5 for a draw and 0 for a loss."""
    teams = [[_MODEL.rating(skill.value, skill.deviation)] for skill in (own, other)]
    (after,), _ = _MODEL.rate(teams, scores=[score, 1 - score])
    return Change(round(after.mu - own.value), _precision(after.sigma) - _precision(own.deviation))


def summed(total: Change, games: int) -> Skill:
    """The rating of one whose `games` changes add up to `total`."""
    precision = _precision(FIRST_DEVIATION) + max(0, total.precision)
    return Skill(FIRST_VALUE + total.value, round((_PRECISION_SCALE / precision) ** 0.5), games)
