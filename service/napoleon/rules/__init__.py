"""The rules of the nine games: pure, immutable, and free of I/O.

>>> position = deal(VARIANTS["der-kleine-napoleon"], 12196)
>>> "t7-f2" in legal_moves(position)
True
>>> play(position, "t7-f2").home
5
"""

from .deals import deal
from .errors import GameOver, IllegalMove, NotationError, RulesError
from .legal import legal_moves
from .notation import parse_deal, parse_move, parse_variant
from .position import Position
from .referee import play
from .variants import VARIANTS, Variant

__all__ = [
    "VARIANTS",
    "GameOver",
    "IllegalMove",
    "NotationError",
    "Position",
    "RulesError",
    "Variant",
    "deal",
    "legal_moves",
    "parse_deal",
    "parse_move",
    "parse_variant",
    "play",
]
