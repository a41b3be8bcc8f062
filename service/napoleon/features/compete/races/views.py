"""A race as it is shown: its entrants with their ranks, and the running score of its rematches."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping

from napoleon.features.compete.ratings.model import Change
from napoleon.features.identity.players.model import Player
from napoleon.features.play.games.model import GameState
from napoleon.protocol import races as wire
from napoleon.protocol.dailies import BestPoint, Entry
from napoleon.runtime.clock import SECOND

from .model import Race, Round, game_id
from .rated import changes_of, match_result


def named_in(race: Race) -> set[str]:
    """The players that `render` needs."""
    return set(race.entrants).union(*(earlier.ranks for earlier in race.terms.earlier))


def _ranks(results: Mapping[str, tuple[int, ...]]) -> dict[str, int]:
    """The least result is first, and equal ones share a rank."""
    ordered = sorted(results.values())
    return {player: 1 + bisect_left(ordered, result) for player, result in results.items()}


def ranks_of(states: Iterable[GameState]) -> dict[str, int]:
    """Each player's rank: by the most cards home, and then the least time."""
    return _ranks({state.dealt.player: (-state.best.home, state.best.ms) for state in states})


def _score(rounds: Iterable[Round], players: Mapping[str, Player]) -> tuple[wire.Score, ...]:
    points, wins, races = Counter[str](), Counter[str](), Counter[str]()
    for played in rounds:
        # A round's ranks are stored for every game, since a ruling may come or go afterwards.
        ranks = {
            player: rank
            for player, rank in played.ranks.items()
            if not players[player].rulings or players[player].counts(game_id(played.race, player))
        }
        ordered = sorted(ranks.values())
        for player, rank in ranks.items():
            points[player] += len(ordered) - bisect_right(ordered, rank)
            wins[player] += rank == ordered[0]
            races[player] += 1
    places = _ranks({player: (-points[player], -wins[player]) for player in races})
    return tuple(
        wire.Score(players[player].public(), places[player], points[player], wins[player], races[player])
        for player in sorted(places, key=places.__getitem__)
    )


def _ratings(race: Race, changes: Mapping[str, Change]) -> dict[str, wire.Stake]:
    return {
        player: wire.Stake(
            skill.value, skill.provisional, changes[player].value if player in changes else None
        )
        for player, skill in (race.terms.match.skills.items() if race.terms.match else ())
    }


def render(race: Race, players: Mapping[str, Player], states: Iterable[GameState]) -> wire.Race:
    def is_shown(player: str) -> bool:
        """An excluded player can race, and needs a line to do so. It has no rank, and goes at the finish."""
        return players[player].ranked if race.status == "finished" else not players[player].banned

    entrants = list(filter(is_shown, race.entrants))
    games = {state.dealt.player: state for state in states if is_shown(state.dealt.player)}
    counted = {player: state for player, state in games.items() if players[player].counts(state.id)}
    ranks = ranks_of(counted.values())
    if race.terms.match:
        ranks = _ranks({player: match_result(state, players[player]) for player, state in counted.items()})

    def entry(player: str) -> Entry:
        state = games.get(player)
        if state is None:
            return Entry(players[player].public())
        game, (home, moves, ms) = state.game, state.best
        rank, best = ranks.get(player), BestPoint(home, moves)
        if not game.outcome:
            home, moves = game.position.home, game.moves
        return Entry(
            players[player].public(), rank, state.id, game.status, home, moves, ms, voided=not rank, best=best
        )

    terms, finished = race.terms, race.status == "finished"
    starts_at = race.starts_at or terms.starts_at
    rounds = (*terms.earlier, Round(race.id, ranks)) if terms.earlier and finished else terms.earlier
    score = _score(rounds, players)
    return wire.Race(
        id=race.id,
        variant=terms.variant,
        status=race.status,
        host=race.host,
        deal=terms.deal if finished else None,
        chosen_deal=terms.chosen_deal,
        exhibition=terms.exhibition,
        seconds=terms.seconds,
        created_at=race.created_at,
        starts_at=starts_at,
        closes_at=starts_at and starts_at + terms.seconds * SECOND,
        abandoned=race.abandoned,
        rematch=race.rematch,
        entrants=tuple(map(entry, entrants)),
        private=terms.private,
        club=terms.club,
        capacity=terms.capacity,
        bots=terms.bots,
        scheduled=terms.starts_at is not None,
        joins_until=race.joins_until,
        latecomers=tuple(filter(is_shown, race.latecomers)),
        total=len(entrants),
        playing=sum(not state.game.outcome for state in games.values()),
        round=terms.round,
        score=score,
        scored=len(score),
        rated=terms.match is not None,
        ratings=_ratings(race, changes_of(race, players, games.values())),
    )


def by_rank(race: wire.Race) -> list[Entry]:
    """Those without a rank come last. Equals stay in the order of joining."""
    return sorted(race.entrants, key=lambda entry: entry.rank or race.total + 1)
