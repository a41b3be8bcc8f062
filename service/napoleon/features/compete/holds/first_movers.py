"""A view of who first made each move of a daily, so that finding a line's like reads no other attempt.

It only suggests games to compare. Whether one repeats another is decided from their streams.
"""

from collections import Counter

from napoleon.features.play.games.model import GameState
from napoleon.runtime.clock import Clock
from napoleon.store.redis.keys import view_key
from napoleon.store.redis.scripts import Script
from napoleon.store.views.views import Views

from .line import Line
from .trace import REPEATED_MOVES, Trace

_PUT = Script(__file__, "first_movers_put")
_ENTERED_MOVES, _POSITION_EVERY = 60, 3
"""Some positions are entered too, since a detour renames every move that depends on it."""
_KEPT_MS = 24 * 3600 * 1000
"""How long the view outlasts its day's closing."""
_SUGGESTED = 3


def _standing(state: GameState) -> int:
    """How many moves stand. After its deal, an open attempt has no events but moves and undos."""
    undos = state.game.seq - 1 - bool(state.game.outcome) - state.game.moves
    return state.game.moves - undos


def _key(state: GameState) -> str:
    return view_key(f"daily:{state.dealt.variant}:{state.date}", "first-movers")


def can_be_repeated(before: GameState | None, after: GameState) -> bool:
    """An attempt is entered as soon as it is long enough, since its copy may end before it does."""
    if before is None or after.dealt.mode != "daily" or _standing(after) < REPEATED_MOVES:
        return False
    return after.game.outcome is not None or _standing(before) < REPEATED_MOVES


async def project(clock: Clock, views: Views, state: GameState) -> None:
    kept_ms = (state.dealt.closes_at or 0) + _KEPT_MS - clock()
    if state.date and kept_ms > 0 and _standing(state) >= REPEATED_MOVES:
        line = Line(state.variant, state.opening.piles)
        names = [line.play(made.move).name for made in state.game.line[:_ENTERED_MOVES]]
        names += [made.position for made in line.made[::_POSITION_EVERY]]
        await views.write(_PUT, [_key(state)], state.id, kept_ms, *filter(None, names))


async def suggested(views: Views, trace: Trace) -> set[str]:
    """The games that first made most of an attempt's moves, and the one that first made its latest."""
    names = [
        name for line in trace.lines for made in line if made.name for name in (made.name, made.position)
    ]
    found = await views.read("HMGET", _key(trace.state), *names) if names else []
    games = [game.decode() for game in found if game and game.decode() != trace.state.id]
    return {game for game, _ in Counter(games).most_common(_SUGGESTED)} | set(games[-1:])
