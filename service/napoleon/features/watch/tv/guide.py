"""Reads the games that a channel could show, and keeps the lists of recent wins."""

from collections.abc import Iterable
from typing import NamedTuple

from napoleon.eventlog.errors import ArchiveUnavailable
from napoleon.eventlog.projection import Projection
from napoleon.features.identity.players.players import Players
from napoleon.features.identity.profiles.history import Histories
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.model import GAME, GameState, ends
from napoleon.runtime.clock import TOLERANCE_MS, recency
from napoleon.runtime.tasks import gather
from napoleon.server.core import Core
from napoleon.store.views.index import Index
from napoleon.store.views.views import Views

from .selection import Lineup, ranked

_LIVE = 100
_WINS = 30
_PLAYERS_GAMES = 20
_MOST_REPLAYED_EVENTS = 1200


class Filter(NamedTuple):
    variant: str | None
    player: str | None


def _is_replayable(state: GameState) -> bool:
    if state.dealt.private or state.dealt.practice or state.dealt.offline:
        return False
    return state.game.outcome == "won" and state.game.seq <= _MOST_REPLAYED_EVENTS


def _wins(views: Views, variant: str | None, *, contests: bool) -> Index:
    """Contests' wins are kept apart, or a day of veiled ones would leave most viewers nothing to see."""
    return Index(views, "wins", f"{variant or 'all'}{':contests' * contests}")


class Guide:
    def __init__(self, core: Core, players: Players, games: Games, histories: Histories) -> None:
        self._core = core
        self._players = players
        self._games = games
        self._histories = histories
        self._views = core.add_projection(
            Projection(name="wins", version=1, source=GAME, cares=ends, project=self._project)
        )

    async def _project(self, views: Views, state: GameState) -> None:
        if _is_replayable(state):
            for variant in (None, state.dealt.variant):
                wins = _wins(views, variant, contests=state.dealt.mode != "casual")
                await wins.add({state.id: state.at})
                # Wins that are dated in the future would keep every real one out.
                await wins.remove_above(self._core.clock() + TOLERANCE_MS)
                await wins.keep_highest(_WINS)

    async def lineup(self, wanted: Filter, shown: Iterable[str]) -> Lineup:
        """`shown` are the games now on, which stay in the running even if the lists have dropped them."""
        live, win_ids = await self._lists(wanted)
        states = {state.id: state for state in live}
        others = await gather(map(self._find, {*win_ids, *shown}.difference(states)))
        admitted = await self._admitted([*live, *filter(None, others)], wanted)
        unfinished = [state for state in admitted if not state.game.outcome]
        counts = await gather(self._games.spectators.count(state.id) for state in unfinished)
        ended = {state.id: state for state in admitted if state.game.outcome}
        wins = [ended[id_] for id_ in win_ids if id_ in ended and _is_replayable(ended[id_])]
        now, one_player = self._core.clock(), wanted.player is not None
        return Lineup(
            now,
            one_player,
            ranked(zip(unfinished, counts, strict=True), now, one_player=one_player),
            sorted(wins, key=lambda win: recency(win.at, now), reverse=True),
            ended,
        )

    async def _lists(self, wanted: Filter) -> tuple[list[GameState], list[str]]:
        listing = self._games.listing
        if wanted.player is None:
            # An untouched deal is better than an empty screen.
            live = await listing.listed(0, _LIVE) or await listing.shown_live(await listing.recent(0, _LIVE))
            lists = (_wins(self._views, wanted.variant, contests=contests) for contests in (False, True))
            casual, contests = await gather(wins.highest(0, _WINS) for wins in lists)
            return live, casual + contests
        history = self._histories(wanted.player, public_only=True)
        player = await self._players.shown(wanted.player)
        past = await history.ended_games(player.public(), 0, _PLAYERS_GAMES, self._core.clock())
        own = await history.open_games(0, _LIVE, self._core.clock())
        live = await listing.recent(0, _PLAYERS_GAMES, among=own)
        return live, [game.id for game in past if game.status == "won"]

    async def _find(self, game_id: str) -> GameState | None:
        """An ended game does not change, so it is not read again."""
        repository = self._games.repository
        cached = repository.stream(game_id).state
        try:
            return cached if cached and cached.game.outcome else await repository.find_readable(game_id)
        except ArchiveUnavailable:
            return None  # An old win in an archive that is down must not stop the channel.

    async def _admitted(self, states: list[GameState], wanted: Filter) -> list[GameState]:
        # A player's channel also has the games at which they are a guest.
        if wanted.player and not (await self._players.shown(wanted.player)).listed:
            return []
        states = [state for state in states if wanted.variant in (None, state.dealt.variant)]
        states = await self._games.listing.public(states)
        players = await gather(map(self._players.shown, {state.dealt.player for state in states}))
        voided = {game for player in players for game in player.voided}
        return [state for state in states if state.id not in voided]
