"""A race as everyone sees it."""

from collections.abc import Iterable, Mapping

from napoleon.games.model import GameState
from napoleon.players.model import Player
from napoleon.protocol import races as wire
from napoleon.protocol.dailies import BestPoint, Entry

from .model import Race


def render(race: Race, players: Mapping[str, Player], states: Iterable[GameState]) -> wire.Race:
    games = {state.dealt.player: state for state in states}
    results = {
        player: (-state.best.home, state.best.ms)
        for player, state in games.items()
        if state.id not in players[player].voided
    }

    def entry(player: str) -> Entry:
        state = games.get(player)
        if state is None:
            return Entry(players[player].public())
        game, (home, moves, ms) = state.game, state.best
        if not game.outcome:
            home, moves = game.position.home, game.moves
        rank = 1 + sum(other < results[player] for other in results.values()) if player in results else None
        voided, best = player not in results, BestPoint(state.best.home, state.best.moves)
        return Entry(
            players[player].public(), rank, state.id, game.status, home, moves, ms, voided=voided, best=best
        )

    terms = race.terms
    return wire.Race(
        id=race.id,
        variant=terms.variant,
        status=race.status,
        host=race.host,
        deal=terms.deal if race.status == "finished" else None,
        chosen_deal=terms.chosen_deal,
        exhibition=terms.exhibition,
        seconds=terms.seconds,
        created_at=race.created_at,
        starts_at=race.starts_at,
        closes_at=race.closes_at,
        abandoned=race.abandoned,
        rematch=race.rematch,
        entrants=tuple(map(entry, race.entrants)),
    )
