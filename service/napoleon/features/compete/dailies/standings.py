"""One leaderboard of one daily: ended attempts, each at its best point."""

from collections.abc import Awaitable, Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from napoleon.features.compete.holds.holds import Holds
from napoleon.features.compete.holds.model import Screening
from napoleon.features.identity.players.players import Players
from napoleon.features.play.games.model import Best, GameState, begins_or_ends
from napoleon.live.leaderboard import Place
from napoleon.protocol.dailies import Entry
from napoleon.protocol.games import OUTCOMES
from napoleon.protocol.players import PlayerRef
from napoleon.rules import VARIANTS
from napoleon.store.views.index import Index
from napoleon.store.views.ranking import Ranked, Ranking, Ranks
from napoleon.store.views.views import Views

from .model import attempt_id
from .points import points

# A score packs three figures into 51 bits, which a Redis double holds exactly. 2^30 ms is twelve days.
_MS_BITS, _MOVES_BITS, _MOST_CARDS = 30, 14, 127


def score(best: Best) -> int:
    ms = min(best.ms, (1 << _MS_BITS) - 1)
    return (((_MOST_CARDS - best.home) << _MOVES_BITS | best.moves) << _MS_BITS) | ms


def _best(packed: int) -> Best:
    rest, ms = divmod(packed, 1 << _MS_BITS)
    missing, moves = divmod(rest, 1 << _MOVES_BITS)
    return Best(_MOST_CARDS - missing, moves, ms)


def _member(state: GameState) -> str:
    return f"{state.id}:{state.dealt.player}:{state.game.outcome}"


class Leaderboard(NamedTuple):
    variant: str
    date: str
    bots: bool
    club: str | None = None

    @property
    def owner(self) -> str:
        """The name under which its views are stored."""
        return f"daily:{self.variant}:{self.date}:{'bots' if self.bots else 'people'}"


@lru_cache(maxsize=32)
def _attempts(leaderboard: Leaderboard, players: tuple[str, ...]) -> dict[str, str]:
    """Maps each attempt's id to its player. Cached, because a followed leaderboard is read every second."""
    return {attempt_id(leaderboard.variant, leaderboard.date, player): player for player in players}


def begins_or_ends_an_attempt(before: GameState | None, after: GameState) -> bool:
    return after.dealt.mode == "daily" and begins_or_ends(before, after)


async def project(holds: Holds, views: Views, state: GameState) -> None:
    if state.date is None:
        return
    owner = Leaderboard(state.dealt.variant, state.date, state.dealt.bot).owner
    if state.game.outcome:
        verdict = await holds.verdict(state)
        earned = score(state.best) if verdict.counts else None
        await Ranking(views, owner).put(_member(state), earned, verdict.version)
        await Index(views, owner, "playing").remove(state.id)
    else:
        await Index(views, owner, "playing").add({state.id: state.started_at})


async def leading_games(views: Views, leaderboard: Leaderboard, count: int) -> list[str]:
    _, rows = await Ranking(views, leaderboard.owner).page(0, count)
    return [row.member.partition(":")[0] for row in rows]


class Standings:
    """Make one for each use: it reads a name only once."""

    def __init__(
        self, views: Views, players: Players, leaderboard: Leaderboard, par: Callable[[], Awaitable[int]]
    ) -> None:
        self.ranking = Ranking(views, leaderboard.owner)
        self.playing = Index(views, leaderboard.owner, "playing")
        self._ranks: Ranks = self.ranking
        self._leaderboard = leaderboard
        self._par = par
        self._players = players
        self._names: dict[str, PlayerRef] = {}

    async def keep_only(self, players: tuple[str, ...]) -> None:
        """From now on, reads rank these players among themselves."""
        attempts = _attempts(self._leaderboard, players)
        members = [f"{game}:{player}:{end}" for game, player in attempts.items() for end in OUTCOMES]
        self._ranks, self.playing = await self.ranking.among(members), self.playing.among(list(attempts))

    async def page(self, offset: int, limit: int) -> tuple[int, tuple[Entry, ...]]:
        total, rows = await self._ranks.page(offset, limit)
        return total, await self._entries(rows)

    async def place(self, attempt: GameState, screening: Screening | None, reach: int) -> Place:
        """An attempt's own entry, and the entries around it if it is ranked."""
        rows = await self._ranks.around(_member(attempt), reach) if attempt.game.outcome else []
        neighbours = await self._entries(rows)
        own = next((entry for entry in neighbours if entry.game == attempt.id), None)
        if own is None:
            player = await self._players.shown(attempt.dealt.player)
            hold = screening.hold if screening and screening.held else None
            own = Entry(
                player.public(),
                None,
                attempt.id,
                attempt.game.status,
                *attempt.best,
                voided=attempt.id in player.voided,
                held=hold is not None,
                hold_reason=hold.reason if hold else None,
                appealed=bool(screening and screening.appealed),
                excluded=player.excluded,
            )
        return Place(own, neighbours)

    async def _entries(self, rows: Sequence[Ranked]) -> tuple[Entry, ...]:
        members = [row.member.split(":") for row in rows]
        players = self._names
        players |= await self._players.public(player for _, player, _ in members if player not in players)
        variant = VARIANTS[self._leaderboard.variant]
        par = await self._par() if any(status == "won" for _, _, status in members) else 0
        entries = []
        for row, (game, player, status) in zip(rows, members, strict=True):
            best = _best(row.score)
            earned = points(variant, best.home, best.moves, par)
            entries.append(Entry(players[player], row.rank, game, status, *best, points=earned))
        return tuple(entries)
