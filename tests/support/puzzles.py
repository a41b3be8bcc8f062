"""A puzzle whose lines the tests know."""

from napoleon.features.play.puzzles.model import Made
from napoleon.runtime.ids import derived_id
from tests.support.games import KLEINE

DEAL = "6"
LEAD_IN = (
    *("t3-f4", "t1-f4", "t4-t3", "t1-t8", "t7-t1", "t4-t7", "t4-c1", "t4-f1"),
    *("t5-f1", "t8-t5", "t8-t5", "t8-f4", "t4-t6", "t7-t4", "t7-t6"),
)
SOLUTION = ("t6-t4", "t6-t4", "t6-t4", "t6-f2")
TRAP = ("t4-t6", "r2-t8", "r2-t4", "r2-f4")


async def plant_puzzle(node, rating=1200, variant=KLEINE, source=None, daily=False):
    """Stores it under an id that follows from its rating, so that no solver has to be started."""
    puzzles = node.service.puzzles
    puzzle_id = puzzles.maker.daily_id() if daily else derived_id(variant, str(rating))
    made = Made(variant, DEAL, LEAD_IN, (SOLUTION,), (TRAP,), rating, source)
    assert (await puzzles.repository.execute(puzzle_id, made)).steps
    return puzzle_id
