"""The views from which the next puzzle is chosen: all puzzles by rating, and those that a player has had."""

from collections.abc import AsyncIterator

from napoleon.features.compete.ratings.ledger import Ledger
from napoleon.runtime.ids import derived_id
from napoleon.store.views.index import Index
from napoleon.store.views.ranking import Ranking
from napoleon.store.views.views import Views

from .model import Puzzle
from .tries import Try

_FIRST_REACH, _LONGEST_REACH = 16, 256
_ABOVE_ANY_CHANGE = 100_000
_AS_NEAR = 50
"""Ratings this close suit a player equally, so that equal players are not all given the same puzzle."""


def by_rating(views: Views, variant: str | None) -> Ranking:
    return Ranking(views, f"puzzles:{variant or 'all'}")


async def project_puzzle(views: Views, puzzle: Puzzle) -> None:
    for variant in (puzzle.made.variant, None):
        await by_rating(views, variant).put(puzzle.id, puzzle.skill.value, len(puzzle.tried_by))


def ledger(views: Views) -> Ledger:
    return Ledger(views, "puzzle-ratings")


def had(views: Views, player_id: str) -> Index:
    """Every puzzle that a player has been given or has answered."""
    return Index(views, f"tries:{player_id}", "had")


def unanswered(views: Views, player_id: str, *, kept: bool) -> Ranking:
    """The oldest first."""
    return Ranking(views, f"tries:{player_id}", "kept" if kept else "open")


async def project_try(views: Views, state: Try) -> None:
    player, puzzle = state.given.player, state.given.puzzle
    await had(views, player).add({puzzle: state.at})
    waiting = unanswered(views, player, kept=state.given.kept)
    await (waiting.put(puzzle, None, version=1) if state.answered else waiting.put(puzzle, state.at))
    if state.rated:
        # Answers that are sent together are judged from one rating, so a newcomer's long step could be taken
        # many times over. They share an entry instead, which the worst of them keeps.
        own, entry = state.rated.own_change(), str(state.rated.own.games)
        version = _ABOVE_ANY_CHANGE - own.value
        await ledger(views).put(player, entry, own, at=state.at, version=version, leaderboard="all")


async def nearest_new(pool: Ranking, seen: Index, player_id: str, value: int) -> AsyncIterator[str]:
    """The puzzles that a player has not had, from their own rating outward.

    The cost is set by how many near that rating they have had, and not by the size of the pool.
    """
    low = high = await pool.count_below(value)
    reach = _FIRST_REACH
    while True:
        _, rows = await pool.page(high, reach)
        if low:
            rows += (await pool.page(max(0, low - reach), min(low, reach)))[1]
        if not rows:
            return
        old = set(await seen.among([row.member for row in rows]).highest(0, len(rows)))
        new = [row for row in rows if row.member not in old]
        new.sort(key=lambda row: (abs(row.score - value) // _AS_NEAR, derived_id(player_id, row.member)))
        for row in new:
            yield row.member
        low, high, reach = max(0, low - reach), high + reach, min(2 * reach, _LONGEST_REACH)
