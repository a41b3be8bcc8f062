"""Trying a request out, so that a form which is refused leaves no player and no new name behind."""

from .clubs import ClubJoin, ClubNew
from .games import New
from .messages import Feature, Ok, Request
from .players import Rename
from .races import RaceJoin, RaceNew
from .tables import TableJoin


class Check(Request, tag="check"):
    """Is refused if `request` would be for its name, code, deal or time. It changes nothing."""

    request: Rename | ClubNew | ClubJoin | New | RaceNew | RaceJoin | TableJoin


FEATURE = Feature("checks", replies={Check: Ok})
