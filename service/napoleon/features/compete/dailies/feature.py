"""The requests and routes of the dailies."""

from contextlib import suppress
from datetime import date
from functools import partial

from aiohttp import web

from napoleon.eventlog.errors import UnreadableStream
from napoleon.eventlog.upkeep import Reservation
from napoleon.features.identity.clubs.audience import dismiss_strangers
from napoleon.features.identity.clubs.clubs import Clubs
from napoleon.features.identity.players.players import Players
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.model import GAME, GameState
from napoleon.features.play.games.parsing import variant_named
from napoleon.features.play.games.visibility import ContestFacts
from napoleon.live.leaderboard import LeaderboardTopic, Reading
from napoleon.protocol import dailies as wire
from napoleon.protocol.coach import Replay
from napoleon.protocol.errors import Code
from napoleon.protocol.messages import Ok
from napoleon.rules import Variant
from napoleon.server.calls import Call
from napoleon.server.core import Core
from napoleon.server.http import query_flag, query_page
from napoleon.server.spreadsheet import Cell, long_csv, wants_csv

from .dailies import Dailies
from .model import DAY, attempt_id
from .pages import DailyPages
from .points import FEATURED
from .standings import Leaderboard

_PREPARE_SECONDS = 60
_COLUMNS = "rank", "name", "points", "home", "moves", "par", "ms", "status", "player", "game"


def _variant_or_featured(name: str, code: Code = "bad_request") -> Variant | None:
    return None if name == FEATURED else variant_named(name, code)


def _its_day(state: GameState) -> str:
    return DAY.stream(f"{state.dealt.variant}:{state.date}")


_DAYS_IN_USE = Reservation[GameState](
    user=GAME,
    uses=lambda state: [_its_day(state)] if state.date else [],
    conflict=lambda state: (_its_day(state), "this daily has been played here on another deal"),
)


def install_dailies(core: Core, players: Players, clubs: Clubs, games: Games) -> Dailies:
    dailies = Dailies(core, players, games)
    pages = DailyPages(core, players, clubs, games, dailies)
    if core.settings.prepare_dailies:
        core.every(_PREPARE_SECONDS, dailies.prepare)
    games.fair_play.contests["daily"] = partial(_contest_facts, dailies)
    core.upkeep.checks[GAME.kind].append(partial(_check_deal, dailies))
    core.upkeep.reservations[DAY.kind] = _DAYS_IN_USE
    _requests(core, players, games, dailies, pages)
    _routes(core, players, pages)
    return dailies


async def _contest_facts(dailies: Dailies, state: GameState, viewer: str | None) -> ContestFacts:
    viewers_game = viewer and attempt_id(state.dealt.variant, str(state.date), viewer)
    return ContestFacts(closed=await dailies.closing.is_over(state), viewers_game=viewers_game)


async def _check_deal(dailies: Dailies, state: GameState) -> None:
    with suppress(UnreadableStream):
        drawn = await dailies.find(state.variant, date.fromisoformat(state.date)) if state.date else None
        if drawn and drawn.deal != state.dealt.deal:
            raise ValueError("its deal is not that of its day")


def _requests(core: Core, players: Players, games: Games, dailies: Dailies, pages: DailyPages) -> None:
    @core.api.request(wire.Daily)
    async def daily(call: Call, request: wire.Daily) -> Ok:
        player, variant = await players.calling(call), variant_named(request.variant)
        return await games.watch(call.caller, await dailies.attempt(call, player, variant, request.date))

    @core.api.request(wire.DailyAppeal)
    async def appeal(call: Call, request: wire.DailyAppeal) -> Ok:
        await dailies.holds.appeal((await players.calling(call)).id, request.game)
        return Ok()

    class DailyTopic(LeaderboardTopic[wire.Standings]):
        push_type = wire.DailyPush

        async def reading(self) -> Reading[wire.Standings]:
            page, standings = await pages.page(self.id), await pages.narrowed(self.id)
            members = await dismiss_strangers(self, pages.clubs, self.id.club)
            version = page.total, page.standings, members
            return Reading(page, partial(pages.place, self.id, standings), version)

    @core.api.request(wire.DailyWatch)
    async def watch(call: Call, request: wire.DailyWatch) -> wire.DailyReply:
        viewer, variant = call.caller.player, _variant_or_featured(request.variant)
        leaderboard = await pages.named(viewer, variant, request.date, bool(request.bots), request.club)
        topic = core.hub.topic(DailyTopic, leaderboard, core.tasks)
        return wire.DailyReply(await topic.first_page(call.caller))

    core.unwatch(wire.DailyUnwatch, DailyTopic)


def _routes(core: Core, players: Players, pages: DailyPages) -> None:
    @core.api.route("/v1/daily")
    async def today(request: web.Request) -> wire.Today:
        return await pages.today(await players.viewing(request))

    @core.api.route("/v1/daily/{variant}")
    async def days(request: web.Request) -> wire.Days:
        variant = _variant_or_featured(request.match_info["variant"], "not_found")
        return await pages.past(variant, await players.viewing(request), *query_page(request))

    @core.api.route("/v1/daily/{variant}/{date}/replay")
    async def winning_line(request: web.Request) -> Replay:
        variant = variant_named(request.match_info["variant"], "not_found")
        return await pages.winning_line(variant, core.calendar.parse(request.match_info["date"]))

    @core.api.route("/v1/daily/{variant}/{date}")
    async def standings(request: web.Request) -> wire.Standings | web.Response:
        bots, path = query_flag(request, "bots"), request.match_info
        variant, viewer = _variant_or_featured(path["variant"], "not_found"), await players.viewer_id(request)
        leaderboard = await pages.named(viewer, variant, path["date"], bots, request.query.get("club"))
        if wants_csv(request):
            return await as_csv(request, leaderboard)
        shared = await pages.page(leaderboard, *query_page(request))
        if viewer is None:
            return shared
        return (await pages.place(leaderboard, await pages.narrowed(leaderboard), viewer)).on(shared)

    async def as_csv(request: web.Request, leaderboard: Leaderboard) -> web.Response:
        par, standings = (await pages.page(leaderboard, 0, 1)).par, await pages.narrowed(leaderboard)

        async def rows(offset: int, limit: int) -> list[tuple[Cell, ...]]:
            _, entries = await standings.page(offset, limit)
            return [
                (e.rank, e.player.name, e.points, e.home, e.moves, par, e.ms, e.status, e.player.id, e.game)
                for e in entries
            ]

        name = f"daily-{leaderboard.date}-{leaderboard.variant}"
        return await long_csv(request, core.turns, name, _COLUMNS, rows)
