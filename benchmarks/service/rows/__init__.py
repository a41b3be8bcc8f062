"""The rows of the benchmark, by the names that `--only` takes."""

from collections.abc import Callable, Coroutine
from typing import Any

from ..harness import Harness
from ..results import Result
from . import (
    archive,
    cpu,
    export,
    fairness,
    holds,
    large_reads,
    memory,
    page_load,
    pairing,
    puzzles,
    races,
    rebuild,
    seasons,
    standings,
    tv,
    whole_game,
)

Row = Callable[[Harness], Coroutine[Any, Any, Result]]

ROWS: dict[str, Row] = {
    "move": cpu.move,
    "paced": cpu.paced,
    "whole": whole_game.whole_game,
    "delivery": cpu.delivery,
    "crowd": cpu.crowd,
    "tv": tv.tv,
    "games": cpu.games,
    "race": races.race,
    "pairing": pairing.pairing,
    "finding": puzzles.finding,
    "choosing": puzzles.choosing,
    "idle": memory.idle,
    "storage": memory.storage,
    "archived": archive.archived,
    "years": archive.years,
    "archiving": archive.archiving,
    "rebuild": rebuild.rebuild,
    "export": export.export,
    "standings": standings.standings,
    "seasons": seasons.seasons,
    "holds": holds.holds,
    "page": page_load.page_load,
    "fairness": fairness.fairness,
    "reads": large_reads.large_reads,
    "churn": memory.churn,
}
