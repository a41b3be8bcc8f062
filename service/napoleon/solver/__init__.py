"""Search over the rules: pure, and bounded in time and memory. What it has not proven is `unknown`.

>>> from napoleon.rules import VARIANTS, deal
>>> solve(deal(VARIANTS["master"], 589)).verdict
'winnable'
"""

from napoleon.rules.guides import Guide, guide

from .analysis import Analysis, Review, analyse, review
from .assumptions import UnsupportedVariant
from .improve import hint, shortest
from .reasons import explain
from .shorten import Detour, detours
from .solving import Solution, Verdict, find_winnable, solve
from .stuck import is_stuck

__all__ = [
    "Analysis",
    "Detour",
    "Guide",
    "Review",
    "Solution",
    "UnsupportedVariant",
    "Verdict",
    "analyse",
    "detours",
    "explain",
    "find_winnable",
    "guide",
    "hint",
    "is_stuck",
    "review",
    "shortest",
    "solve",
]
