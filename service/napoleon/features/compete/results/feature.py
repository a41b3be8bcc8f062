"""The projection and the routes of results."""

import re
from functools import partial
from time import monotonic

from aiohttp import web

from napoleon.features.identity.players.players import Players
from napoleon.features.identity.profiles.history import Histories, History
from napoleon.features.identity.profiles.index import Listed
from napoleon.features.play.games.games import Games
from napoleon.protocol.results import MAX_WAIT_SECONDS, Export, Results
from napoleon.runtime.errors import Refusal
from napoleon.server.core import Core
from napoleon.server.http import query_page

from .index import START, Ending, Endings, is_cursor
from .pages import Pages
from .publishing import Publisher

_PLAYERS_CURSOR = re.compile(r"([0-9]{1,13})-([a-z2-7]{16})")
_SECONDS = re.compile(r"[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?")


def _bad_cursor() -> Refusal:
    return Refusal("bad_request", "`after` is the `cursor` of an earlier answer to the same question")


def _cursor(request: web.Request) -> str:
    if not is_cursor(cursor := request.query.get("after") or START):
        raise _bad_cursor()
    return cursor


def _wait(request: web.Request) -> float:
    if not _SECONDS.fullmatch(text := request.query.get("wait", "0")):
        raise Refusal("bad_request", "`wait` is a number of seconds, 0 or more")
    return min(float(text), MAX_WAIT_SECONDS)


async def _of_player(history: History, cursor: str, limit: int) -> Endings:
    match = _PLAYERS_CURSOR.fullmatch(cursor)
    if not match and cursor != START:
        raise _bad_cursor()
    listed = await history.ended_after(Listed(int(match[1]), match[2]) if match else Listed(0, ""), limit + 1)
    endings = [Ending(game, at, f"{at}-{game}") for at, game in listed[:limit]]
    last = endings[-1].cursor if endings else cursor
    return Endings(endings, last, len(listed) > limit, await history.count_ended())


def install_results(core: Core, players: Players, games: Games, histories: Histories) -> None:
    publisher = Publisher(core, players, games, histories)
    index, arrivals, pages = publisher.index, publisher.arrivals, Pages(players, games, core.clock)

    @core.api.route("/v1/results")
    async def results(request: web.Request) -> Results:
        cursor, deadline = _cursor(request), monotonic() + _wait(request)
        source = partial(arrivals.after, limit=query_page(request)[1])
        # It may stay open for long, so it counts as one of its address's connections.
        core.limits.connect(address := core.limits.address_of(request))
        try:
            while True:
                shown, page = await pages.read(request, source, cursor, pages.summary)
                cursor = page.cursor
                if shown or not await arrivals.wait(
                    page, deadline, lambda: request.transport is not None and not core.stopping
                ):
                    return Results(shown, cursor)
        finally:
            core.limits.disconnect(address)

    async def export_of_player(request: web.Request, limit: int) -> Export:
        player, viewer = await players.get(request.query["player"]), await players.viewer_id(request)
        own = viewer == player.id
        cursor = request.query.get("after") or START
        if not (own or player.listed):
            return Export((), cursor, False, 0)
        source = partial(_of_player, histories(player.id, public_only=not own), limit=limit)
        show = partial(pages.exported, viewer=player.id if own else None)
        shown, page = await pages.read(request, source, cursor, show)
        # The page's own cursor might name a shared game whose owner is unlisted.
        return Export(shown, f"{shown[-1].at}-{shown[-1].id}" if shown else cursor, page.more, page.total)

    @core.api.route("/v1/export")
    async def export(request: web.Request) -> Export:
        limit = query_page(request)[1]
        if "player" in request.query:
            return await export_of_player(request, limit)
        source = partial(index.after, limit=limit)
        shown, page = await pages.read(request, source, _cursor(request), pages.exported)
        return Export(shown, page.cursor, page.more, page.total)
