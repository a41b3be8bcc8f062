"""The HTTP routes under `/v1`, and the health checks."""

from collections.abc import Awaitable, Callable
from functools import wraps
from importlib.metadata import version

from aiohttp import web

from napoleon.games.backlog import steps_to
from napoleon.games.state import Dealt
from napoleon.players.history import History, streaks
from napoleon.players.player import Player
from napoleon.protocol.codec import Message, encode_json
from napoleon.protocol.errors import Refusal
from napoleon.protocol.limits import DEFAULT_PAGE, MAX_PAGE
from napoleon.rules import VARIANTS
from napoleon.rules.describe import describe
from napoleon.rules.records import write_record
from napoleon.store.preflight import check_writable

from .node import NODE
from .parsing import daily_table, variant_named
from .service import Service

routes = web.RouteTableDef()
_Route = Callable[[web.Request, Service], Awaitable[Message]]
_MAX_OFFSET = 10**9
_VERSION = version("napoleon-solitaire")


def json_response(body: Message, status: int = 200) -> web.Response:
    return web.Response(
        body=encode_json(body), status=status, content_type="application/json", charset="utf-8"
    )


def json_route(path: str) -> Callable[[_Route], _Route]:
    def register(route: _Route) -> _Route:
        @wraps(route)
        async def handle(request: web.Request) -> web.Response:
            service = request.app[NODE].service
            if path.startswith(("/v1/games", "/v1/daily", "/v1/races", "/v1/players")):
                await service.outbox.settle()
            return json_response(await route(request, service))

        routes.get(path)(handle)
        return route

    return register


async def _viewer(request: web.Request, service: Service) -> Player | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    # Another scheme may be meant for a proxy in front.
    return await service.players.authenticate(token) if scheme.lower() == "bearer" else None


def _number(request: web.Request, name: str, default: int, least: int) -> int:
    text = request.query.get(name)
    if text is None:
        return default
    if not (text.isascii() and text.isdigit() and len(text) < 19 and int(text) >= least):
        raise Refusal("bad_request", f"`{name}` is a whole number, {least} or more")
    return int(text)


def _page(request: web.Request) -> tuple[int, int]:
    offset, limit = _number(request, "offset", 0, 0), _number(request, "limit", DEFAULT_PAGE, 1)
    return min(offset, _MAX_OFFSET), min(limit, MAX_PAGE)


@routes.get("/v1/ws")
async def websocket(request: web.Request) -> web.StreamResponse:
    return await request.app[NODE].serve_socket(request)


@json_route("/healthz")
async def health(request: web.Request, service: Service) -> Message:
    return {"status": "ok"}


@json_route("/readyz")
async def readiness(request: web.Request, service: Service) -> Message:
    if request.app[NODE].stopping:
        raise Refusal("unavailable", "this node is stopping")
    await check_writable(service.database)
    return {"status": "ok"}


@json_route("/v1/info")
async def info(request: web.Request, service: Service) -> Message:
    settings = service.settings
    return {
        "version": _VERSION,
        "now": service.clock(),
        "timezone": settings.timezone,
        "invite_required": bool(settings.invite),
    }


@json_route("/v1/variants")
async def variants(request: web.Request, service: Service) -> Message:
    return {"variants": [describe(variant) for variant in VARIANTS.values()]}


@json_route("/v1/games")
async def live_games(request: web.Request, service: Service) -> Message:
    return {"games": await service.listing.live(*_page(request))}


@json_route("/v1/games/{id}")
async def game(request: web.Request, service: Service) -> Message:
    viewer = await _viewer(request, service)
    state = await service.games.get(request.match_info["id"])
    return await service.games.view(
        state, await service.fair_play.sight(state, viewer.id if viewer else None)
    )


@routes.get("/v1/games/{id}/record")
async def record(request: web.Request) -> web.Response:
    service = request.app[NODE].service
    await service.outbox.settle()
    state = await service.games.get(request.match_info["id"])
    await service.fair_play.require_closed(state)
    events = [
        e
        async for steps in steps_to(service.store.streams, state)
        for _, e, _ in steps
        if not isinstance(e, Dealt)
    ]
    headers = {
        "Player": (await service.players.shown(state.dealt.player)).name,
        "Date": str(service.calendar.day_at(state.started_at)),
    }
    return web.Response(text=write_record(state.variant, state.game.deal, events, headers))


@json_route("/v1/games/{id}/analysis")
async def analysis(request: web.Request, service: Service) -> Message:
    viewer = await _viewer(request, service)
    state = await service.games.get(request.match_info["id"])
    await service.fair_play.require_closed(state)
    return await service.advice.analysis(
        state, viewer.id if viewer else request.app[NODE].limits.address_of(request)
    )


@json_route("/v1/daily")
async def dailies_today(request: web.Request, service: Service) -> Message:
    return await service.daily_pages.today(await _viewer(request, service))


@json_route("/v1/daily/{variant}")
async def past_dailies(request: web.Request, service: Service) -> Message:
    variant = variant_named(request.match_info["variant"], "not_found")
    return await service.daily_pages.past(variant, await _viewer(request, service), *_page(request))


@json_route("/v1/daily/{variant}/{date}")
async def daily(request: web.Request, service: Service) -> Message:
    bots = request.query.get("bots", "false").lower()
    if bots not in ("true", "false", "1", "0"):
        raise Refusal("bad_request", "`bots` is true or false")
    path, pages = request.match_info, service.daily_pages
    table = daily_table(service.calendar, path["variant"], path["date"], bots in ("true", "1"), "not_found")
    viewer = await _viewer(request, service)
    return await pages.table(table, *_page(request)) | await pages.place(table, viewer)


@json_route("/v1/races")
async def open_races(request: web.Request, service: Service) -> Message:
    return {"races": await service.races.open_races(*_page(request))}


@json_route("/v1/races/{id}")
async def race(request: web.Request, service: Service) -> Message:
    return await service.races.show(await service.races.get(request.match_info["id"]))


@json_route("/v1/players/{id}")
async def player(request: web.Request, service: Service) -> Message:
    page = _page(request)
    public = (await service.players.get(request.match_info["id"])).public()
    history = History(service.database, public["id"])
    unfinished = [
        s for s in await service.games.find_all(await history.open_games(*page)) if not s.game.outcome
    ]
    return {
        **public,
        "streak": streaks(await history.days_won(), service.calendar.today()),
        "statistics": await history.statistics(),
        "resumable": await service.listing.summaries(sorted(unfinished, key=lambda state: -state.at)),
        "history": [summary | {"player": public} for summary in await history.ended_games(*page)],
    }
