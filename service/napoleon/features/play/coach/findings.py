"""What the solver has found about a game, as the protocol's analysis."""

from typing import NamedTuple

from msgspec.structs import replace

from napoleon import solver
from napoleon.features.play.games.model import GameState
from napoleon.features.play.games.replays import continuation
from napoleon.protocol.games import Analysis, Detour
from napoleon.rules import Position
from napoleon.rules.game import Game, Undone, fold
from napoleon.solver.improve import shorter

_PAR_SECONDS, _DETOUR_SECONDS = 2, 1


class Appraisal(NamedTuple):
    """How short a win could have been."""

    par: int
    detours: tuple[solver.Detour, ...]


def appraise(start: Position, win: tuple[str, ...], par: int | None = None) -> Appraisal:
    """Searches for a par unless the deal has one. The search begins from the win, so it always finds one."""
    found = solver.detours(start, win, _DETOUR_SECONDS)
    if par is None:
        cut = list(win)
        for detour in reversed(found):
            cut[detour.start : detour.stop] = detour.instead
        par = len(shorter(start, cut, _PAR_SECONDS))
    return Appraisal(par, found)


def standing_moves(game: Game) -> tuple[str, ...]:
    return tuple(made.move for made in game.line)


def analysis_of_win(game: Game, appraisal: Appraisal) -> Analysis:
    line, (par, detours) = game.line, appraisal
    return Analysis(
        "winnable",
        "winnable",
        last_winnable_seq=line[-1].seq,
        line=(),
        moves=game.moves,
        taken_back=game.moves - len(line),
        par=par,
        detours=tuple(Detour(line[d.start].seq, line[d.stop - 1].seq, d.instead, d.saves) for d in detours),
    )


def analysis_of(state: GameState, found: solver.Review) -> Analysis:
    game, line = state.game, state.game.line
    seqs = [1, *(made.seq for made in line)]
    losing = line[found.first_lost - 1] if found.better_move and found.first_lost else None
    analysis = Analysis(
        verdict=found.verdict,
        final_verdict=found.final_verdict,
        losing_seq=losing.seq if losing else None,
        losing_move=losing.move if losing else None,
        better_move=found.better_move,
        first_lost_seq=None if found.first_lost is None else seqs[found.first_lost],
        moves=game.moves,
        taken_back=game.moves - len(line),
    )
    if (kept := found.last_winnable) is None:
        return analysis
    then = replace(fold(game, [Undone()] * (len(line) - kept)), seq=seqs[kept], moves=kept)
    events = continuation(replace(state, game=then, seating=None), found.line or ())
    return replace(analysis, last_winnable_seq=seqs[kept], line=found.line, line_events=events)
