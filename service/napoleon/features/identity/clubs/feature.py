"""The requests and routes of clubs."""

from aiohttp import web

from napoleon.features.identity.players.players import Players
from napoleon.protocol import clubs as wire
from napoleon.protocol.messages import Ok
from napoleon.runtime.ids import derived_id, random_id
from napoleon.runtime.tasks import gather
from napoleon.server.calls import Call
from napoleon.server.core import Core

from . import model
from .clubs import Clubs


def install_clubs(core: Core, players: Players) -> Clubs:
    clubs = Clubs(core, players)
    _requests(core, players, clubs)
    _routes(core, players, clubs)
    return clubs


def _requests(core: Core, players: Players, clubs: Clubs) -> None:
    api = core.api

    async def reply(club: model.Club) -> wire.ClubReply:
        return wire.ClubReply(await clubs.show(club))

    async def manage(call: Call, request: wire.ClubRequest, change: model.Change) -> model.Club:
        player = await players.calling(call)
        return (await clubs.repository.execute(request.club, model.Manage(player.id, change))).state

    @api.request(wire.ClubNew)
    async def new(call: Call, request: wire.ClubNew) -> wire.ClubReply:
        player = await players.calling(call)
        club_id = derived_id("club.new", player.id, request.key) if request.key else random_id()
        club = await clubs.repository.find(club_id)
        if club is None:
            core.limits.spend(call.caller.address, "clubs", player.id)
            club = await clubs.found(club_id, player.id, request.name)
        return await reply(model.require_member(club, player.id))

    @api.request(wire.ClubJoin)
    async def join(call: Call, request: wire.ClubJoin) -> wire.ClubReply:
        return await reply(await clubs.join(request.club, (await players.calling(call)).id, request.code))

    @api.request(wire.ClubLeave)
    async def leave(call: Call, request: wire.ClubLeave) -> Ok:
        player = await players.calling(call)
        if request.player is not None and request.player != player.id:
            return await reply(await manage(call, request, model.Removed(request.player, random_id())))
        await clubs.repository.execute(request.club, model.Leave(player.id))
        return Ok()

    @api.request(wire.ClubRename)
    async def rename(call: Call, request: wire.ClubRename) -> wire.ClubReply:
        return await reply(
            await manage(call, request, model.Renamed(await players.allowed_name(request.name)))
        )

    @api.request(wire.ClubRelink)
    async def relink(call: Call, request: wire.ClubRelink) -> wire.ClubReply:
        return await reply(await manage(call, request, model.CodeChanged(random_id())))

    @api.request(wire.ClubTransfer)
    async def transfer(call: Call, request: wire.ClubTransfer) -> wire.ClubReply:
        owner = await players.calling(call)
        return await reply(await clubs.transfer(request.club, request.player, owner.id))

    @api.request(wire.ClubClose)
    async def close(call: Call, request: wire.ClubClose) -> Ok:
        await manage(call, request, model.Closed())
        return Ok()


def _routes(core: Core, players: Players, clubs: Clubs) -> None:
    @core.api.route("/v1/clubs")
    async def own_clubs(request: web.Request) -> wire.Clubs:
        viewer = await players.viewing(request)
        own = await clubs.of(viewer.id) if viewer else []
        return wire.Clubs(tuple(await gather(map(clubs.summary, own))))

    @core.api.route("/v1/clubs/{id}")
    async def club(request: web.Request) -> wire.Club:
        viewer = await players.viewer_id(request)
        return await clubs.show(await clubs.for_member(request.match_info["id"], viewer))
