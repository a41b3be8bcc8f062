"""Search over the rules: pure, bounded in time and memory, and honest about what it has not proven.

>>> from napoleon.rules import VARIANTS, deal
>>> solve(deal(VARIANTS["master"], 589)).verdict
'winnable'
"""

from .analysis import Analysis, analyse
from .solving import Solution, Verdict, find_winnable, solve
from .stuck import is_stuck

__all__ = ["Analysis", "Solution", "Verdict", "analyse", "find_winnable", "is_stuck", "solve"]
