"""The routes of races."""

from aiohttp import web

from napoleon.features.identity.players.players import Players
from napoleon.protocol import races as wire
from napoleon.runtime.errors import Refusal
from napoleon.server.core import Core
from napoleon.server.http import query_flag, query_page
from napoleon.server.site.shell import site_url
from napoleon.server.spreadsheet import wants_csv

from .exports import calendar_file, list_csv, ranks_csv, score_csv
from .model import Race
from .races import Races


def add_routes(core: Core, players: Players, races: Races) -> None:
    async def require_member(request: web.Request, club: str | None) -> None:
        if club is not None:
            await races.clubs.for_member(club, await players.viewer_id(request))

    async def named(request: web.Request) -> Race:
        await races.finishing.caught_up()
        race = await races.get(request.match_info["id"])
        await require_member(request, race.terms.club)
        return await races.as_shown(race)

    @core.api.route("/v1/races")
    async def listed(request: web.Request) -> wire.Races | web.Response:
        status, club = request.query.get("status", "open"), request.query.get("club")
        if status not in wire.LISTS:
            raise Refusal("bad_request", "`status` is open, running or finished")
        as_csv, page = wants_csv(request), query_page(request)
        await require_member(request, club)
        found = await races.listing.page(status, *page, club)
        return list_csv(found) if as_csv else wire.Races(tuple(found))

    @core.api.route("/v1/me/races")
    async def own(request: web.Request) -> wire.Races:
        (offset, limit), viewer = query_page(request), await players.viewing(request)
        if viewer is None:
            raise Refusal("unauthorized", "this needs a player's token")
        await races.finishing.caught_up()
        entered = await races.entries.unfinished(viewer.id, within_reach=True)
        clubs = {None, *(club.id for club in await races.clubs.of(viewer.id))} if entered else set()
        page = [race for race in entered if race.terms.club in clubs and viewer.id in race.entrants]
        return wire.Races(tuple(await races.listing.show_all(page[offset : offset + limit])))

    @core.api.route("/v1/races/{id}")
    async def race(request: web.Request) -> wire.Race | web.Response:
        as_csv, write = wants_csv(request), score_csv if query_flag(request, "score") else ranks_csv
        shown = await races.show(await named(request))
        return write(shown) if as_csv else shown

    @core.api.route("/v1/races/{id}/calendar")
    async def calendar(request: web.Request) -> web.Response:
        return calendar_file(await named(request), site_url(request, core.settings.public_url))
