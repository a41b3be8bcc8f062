"""Finds the attempts that a host should look at, and gathers the evidence on each."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from datetime import date, timedelta
from itertools import pairwise

from napoleon.features.compete.dailies.dailies import Dailies
from napoleon.features.compete.dailies.points import points
from napoleon.features.compete.dailies.standings import Leaderboard, leading_games
from napoleon.features.compete.holds.line import Made
from napoleon.features.compete.holds.trace import Trace
from napoleon.features.compete.seasons.period import Period, parse_period
from napoleon.features.compete.seasons.seasons import Seasons
from napoleon.features.identity.host.reports import Reports
from napoleon.features.identity.players.players import Players
from napoleon.features.identity.profiles.history import Histories
from napoleon.features.identity.profiles.summaries import StoredSummary
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.model import GameState
from napoleon.protocol import audit as wire
from napoleon.protocol.limits import MAX_PAGE
from napoleon.rules import VARIANTS
from napoleon.runtime.calendar import Calendar
from napoleon.runtime.errors import Refusal

from .signals import signals

LEADERS, MOST_LISTED = 10, 100


def _marked(line: list[Made], shared: Container[int]) -> tuple[wire.ComparedMove, ...]:
    return tuple(wire.ComparedMove(made.move, place in shared) for place, made in enumerate(line))


class Auditor:
    """Make one for each use: it folds a game and reads a history only once."""

    def __init__(
        self,
        calendar: Calendar,
        players: Players,
        games: Games,
        dailies: Dailies,
        seasons: Seasons,
        histories: Histories,
        reports: Reports,
    ) -> None:
        self._calendar = calendar
        self._players = players
        self._games = games
        self._dailies = dailies
        self._holds = dailies.holds
        self._seasons = seasons
        self._histories = histories
        self._reports = reports
        self._traces: dict[str, Trace] = {}
        self._attempts: dict[str, list[StoredSummary]] = {}

    async def audit(self, text: str) -> wire.Audit:
        """Of a day or a season."""
        if re.fullmatch(r"today|\d+-\d+-\d+", text.strip()):
            day = self._calendar.parse(text.strip())
            period, leaders = Period(str(day), day, day), await self._days_leaders(day)
        else:
            period = parse_period(text, self._calendar.today())
            leaders = await self._seasons_leaders(period)
        days = [period.last - timedelta(days=n) for n in range((period.last - period.first).days + 1)]
        held = [game for day in days for game in await self._holds.of_day(day, MOST_LISTED)][:MOST_LISTED]
        reported = {
            attempt: None
            for report in await self._reports.open(0, MAX_PAGE)
            for attempt in await self._attempts_in(period, report.filed.player)
            if report.filed.game in (None, attempt)
        }
        attempts = await self._listed(
            {"held": held, "reported": [*reported][:MOST_LISTED], "leader": leaders}
        )
        return wire.Audit(len(attempts), attempts)

    async def queue(self, offset: int, limit: int) -> wire.Audit:
        total, held = await self._holds.queue(offset, min(limit, MOST_LISTED))
        return wire.Audit(total, await self._listed({"held": held}))

    async def evidence(self, game_id: str, viewer: str) -> wire.Evidence:
        state = await self._games.get(game_id)
        if state.date is None:
            raise Refusal("not_found", "this game is not an attempt at a daily")
        # The day's leaders are compared too, as they are in the list that leads here.
        await self._trace_all(await self._leaders_of(state.dealt.variant, state.date))
        trace = self._traces[state.id] = await self._holds.trace(state)
        attempt = await self._audited(trace, ())
        nearest = self._traces.get(attempt.signals.nearest_line or "")
        own, other = trace.lines[0], nearest.lines[0] if nearest else []

        async def may_see(trace: Trace) -> bool:
            return (await self._games.fair_play.visibility(trace.state, viewer)).board

        # One's own line is no secret, but which of its moves a rival has made too is.
        shown = await may_see(trace)
        both = shown and nearest is not None and await may_see(nearest)
        shared = dict(pair for run in trace.runs(own, other) for pair in run.shared.items()) if both else {}
        rival = await self._players.shown(nearest.state.dealt.player) if nearest else None
        return wire.Evidence(
            attempt,
            thinking=tuple(after - before for before, after in pairwise([0, *trace.commands])),
            line=_marked(own, shared) if shown else None,
            nearest_line=_marked(other, set(shared.values())) if both else None,
            nearest_player=rival.public() if rival else None,
        )

    async def _leaders_of(self, variant: str, day: str) -> list[str]:
        return await leading_games(self._dailies.standings, Leaderboard(variant, day, bots=False), LEADERS)

    async def _days_leaders(self, day: date) -> list[str]:
        return [game for variant in VARIANTS for game in await self._leaders_of(variant, str(day))]

    async def _seasons_leaders(self, period: Period) -> list[str]:
        """For each leading player, the attempts that earned their points: the best of each day."""
        _, rows = await self._seasons.scores(period).ranking(None, bots=False).page(0, LEADERS)
        games: list[str] = []
        for row in rows:
            best: dict[str | None, tuple[int, str]] = {}
            for state in await self._games.find_all(await self._attempts_in(period, row.member)):
                if state.game.outcome and (await self._holds.verdict(state)).counts:
                    earned = points(state.variant, state.best.home, state.best.moves, await self._par(state))
                    best[state.date] = max(best.get(state.date, (0, "")), (earned, state.id))
            games += [game for _, game in best.values()]
        return games

    async def _attempts_of(self, player: str) -> list[StoredSummary]:
        if player not in self._attempts:
            self._attempts[player] = await self._histories(player).attempts()
        return self._attempts[player]

    async def _attempts_in(self, period: Period, player: str) -> list[str]:
        first, last = str(period.first), str(period.last)
        return [game.id for game in await self._attempts_of(player) if first <= str(game.date) <= last]

    async def _par(self, state: GameState) -> int:
        return await self._dailies.par(state.variant, date.fromisoformat(str(state.date)))

    async def _trace_all(self, ids: Iterable[str]) -> None:
        for state in await self._games.find_all(set(ids) - self._traces.keys()):
            self._traces[state.id] = await self._holds.trace(state)

    async def _listed(self, games: Mapping[wire.Ground, list[str]]) -> tuple[wire.Audited, ...]:
        grounds: dict[str, dict[wire.Ground, None]] = defaultdict(dict)
        for ground, ids in games.items():
            for game in ids:
                grounds[game][ground] = None
        await self._trace_all(grounds)
        readable = [game for game in grounds if game in self._traces]
        return tuple([await self._audited(self._traces[game], tuple(grounds[game])) for game in readable])

    async def _audited(self, trace: Trace, grounds: tuple[wire.Ground, ...]) -> wire.Audited:
        state, dealt = trace.state, trace.state.dealt
        player, screening = await self._players.shown(dealt.player), await self._holds.find(state)
        hold = screening.hold if screening else None
        await self._trace_all(
            filter(None, [*await self._holds.alike(trace), hold.original if hold else None])
        )
        daily = dealt.variant, state.date
        rivals = [t for t in self._traces.values() if (t.state.dealt.variant, t.state.date) == daily]
        if not state.game.outcome:
            rivals = []  # Or a moderator could try each move of their own, and see which the leader made.
        return wire.Audited(
            game=state.id,
            player=player.public(),
            held=bool(screening and screening.held),
            signals=signals(
                trace, *trace.nearest(rivals), await self._par(state), await self._attempts_of(player.id)
            ),
            grounds=grounds,
            variant=dealt.variant,
            date=str(state.date),
            status=state.game.status,
            home=state.best.home,
            ms=state.best.ms,
            reason=hold.reason if hold else None,
            appealed=bool(screening and screening.appealed),
            voided=state.id in player.voided,
            excluded=player.excluded,
        )
