"""Which game a channel shows, and when it moves on."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from math import log2

from msgspec import Struct

from napoleon.features.play.games.live_list import IDLE_MS
from napoleon.features.play.games.model import GameState
from napoleon.protocol.tv import Showing
from napoleon.runtime.clock import MINUTE, SECOND, recency

HOLD_MS = 6 * SECOND
"""How long a finish stays on."""
DWELL_MS = 30 * SECOND
"""How long a game that is being played stays on, whatever else happens."""
STALLED_MS = 3 * MINUTE
_MARGIN = 25
"""The lead in `interest` that a game needs to take another's place."""
_PAUSED_MS = 20 * SECOND
_SHORTEST_REPLAY_MS = 3 * SECOND
_LONGEST_REPLAY_MS = 2 * MINUTE
_STEP_MS = 600

MaySee = Callable[[GameState], Awaitable[bool]]


class Candidate(Struct, frozen=True):
    state: GameState
    active: bool
    """Whether it is being played now, and so is preferred to a replay."""
    score: float


class Lineup(Struct, frozen=True):
    """All that a channel could show at the time `now`, whoever the viewer is."""

    now: int
    one_player: bool
    live: Mapping[str, Candidate]
    """The best first."""
    wins: Sequence[GameState]
    """The latest first."""
    ended: Mapping[str, GameState]
    """Those wins, and the ended games that are still on."""


def interest(state: GameState, spectators: int, now: int) -> float:
    return (
        50 * state.game.position.home / state.variant.cards
        + 50 * max(0, 1 - abs(now - state.at) / (2 * MINUTE))
        + min(15, 3 * log2(1 + spectators))
        + 10 * (not state.dealt.bot)
        + 10 * (state.dealt.mode != "casual")
        - 20 * (state.game.status == "blocked")
        - 40 * state.dealt.practice
    )


def ranked(games: Iterable[tuple[GameState, int]], now: int, *, one_player: bool) -> dict[str, Candidate]:
    """`games` are unfinished, each with its spectators. A player's channel prefers their latest move."""
    candidates = [
        Candidate(state, True, recency(state.at, now))
        if one_player
        else Candidate(
            state,
            now - recency(state.at, now) < STALLED_MS and not state.untouched,
            interest(state, count, now),
        )
        for state, count in games
        if now - state.at < IDLE_MS
    ]
    candidates.sort(key=lambda each: (each.active, each.score, each.state.id), reverse=True)
    return {candidate.state.id: candidate for candidate in candidates}


async def choose(current: Showing, lineup: Lineup, may_see: MaySee) -> Showing:
    """What one viewer sees next. It is `current` itself if nothing changes."""
    now, on_for = lineup.now, lineup.now - (current.since or 0)
    playing, ended = lineup.live.get(current.game or ""), lineup.ended.get(current.game or "")
    if (shown := playing.state if playing else ended) and not await may_see(shown):
        playing = ended = None
    if ended and not current.replay and now < recency(ended.at, now) + HOLD_MS:
        return current
    if (
        playing
        and not lineup.one_player
        and on_for < DWELL_MS
        and not _is_filler(playing.state, current, now)
    ):
        return current

    best_state = await _first((candidate.state for candidate in lineup.live.values()), may_see)
    best = lineup.live[best_state.id] if best_state else None
    if ended and current.step_ms:
        length = ended.game.seq * current.step_ms + HOLD_MS
        if on_for < (_SHORTEST_REPLAY_MS if best and best.active else length):
            return current
    if not (best and best.active) and (win := await _first(_wins_after(current, lineup.wins), may_see)):
        return Showing(win.id, True, now, min(_STEP_MS, _LONGEST_REPLAY_MS // win.game.seq))
    if best is None:
        return Showing() if current.game else current
    if playing and not _displaces(best, playing, lineup):
        return current
    return Showing(best.state.id, since=now)


def _is_filler(state: GameState, showing: Showing, now: int) -> bool:
    """Whether an idle game is shown only because nobody was playing when it was chosen."""
    return state.untouched or (showing.since or 0) - recency(state.at, now) >= STALLED_MS


def _displaces(best: Candidate, playing: Candidate, lineup: Lineup) -> bool:
    if best is playing:
        return False
    if lineup.one_player:
        # A player who takes turns at two games is not followed back and forth.
        moved_at = recency(playing.state.at, lineup.now)
        return best.state.started_at >= moved_at or lineup.now - moved_at >= _PAUSED_MS
    return best.active and (not playing.active or best.score > playing.score + _MARGIN)


def _wins_after(current: Showing, wins: Sequence[GameState]) -> list[GameState]:
    """The wins in the order of their turns. The one that was just shown comes last."""
    turn = next((place + 1 for place, win in enumerate(wins) if win.id == current.game), 0)
    return [*wins[turn:], *wins[:turn]]


async def _first(states: Iterable[GameState], may_see: MaySee) -> GameState | None:
    for state in states:
        if await may_see(state):
            return state
    return None
