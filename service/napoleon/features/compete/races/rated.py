"""Who has won a match, and what that does to the two ratings."""

from collections.abc import Collection, Mapping

from napoleon.features.compete.ratings.model import Change, change
from napoleon.features.identity.players.model import Player
from napoleon.features.play.games.model import GameState

from .model import Race


def match_result(state: GameState, player: Player) -> tuple[int, ...]:
    """The least is first. Whoever resigns first loses, however far ahead, unless the other never came."""
    if not (state.game.moves or player.house):
        return (2,)
    best = -state.best.home, state.best.ms
    return (1, -state.at, *best) if state.game.outcome == "resigned" else (0, *best)


def changes_of(race: Race, players: Mapping[str, Player], states: Collection[GameState]) -> dict[str, Change]:
    """By player. Empty until both games have ended, if nobody moved, and while either does not count."""
    counted = [s for s in states if s.game.outcome and players[s.dealt.player].counts(s.id)]
    if not race.terms.match or len(counted) < 2 or not any(state.game.moves for state in counted):
        return {}
    skills = race.terms.match.skills

    def change_for(own: GameState, other: GameState) -> Change:
        ours, theirs = (match_result(state, players[state.dealt.player]) for state in (own, other))
        score = 0.5 if ours == theirs else float(ours < theirs)
        return change(skills[own.dealt.player], skills[other.dealt.player], score)

    return {
        own.dealt.player: change_for(own, other)
        for own, other in (counted, counted[::-1])
        if not players[own.dealt.player].house
    }
