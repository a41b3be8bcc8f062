"""The requests and routes of a player's own account."""

import asyncio
from contextlib import suppress

import segno
from aiohttp import WSCloseCode, web

from napoleon.features.identity.clubs.clubs import Clubs
from napoleon.features.identity.players.model import DELETED_NOTICE, Kept, Player
from napoleon.features.identity.players.names import clean_name
from napoleon.features.identity.players.players import Players
from napoleon.protocol import accounts as wire
from napoleon.protocol.messages import Ok
from napoleon.runtime.errors import Refusal
from napoleon.server.calls import Call
from napoleon.server.core import Core
from napoleon.server.download import send_file
from napoleon.server.session import Session

from .cookie import exchange
from .deletion import Deletion
from .export import Export

_PURGE_WAIT_SECONDS = 2


def install_accounts(core: Core, players: Players, clubs: Clubs, export: Export) -> Deletion:
    deletion = Deletion(core, players, clubs)
    _devices(core, players)
    _forget(core, players, deletion)
    _routes(core, players, export)
    return deletion


def _devices(core: Core, players: Players) -> None:
    def reply(call: Call, player: Player) -> wire.DevicesReply:
        own = call.caller.require_identity().token_hash
        return wire.DevicesReply(
            tuple(wire.Device(d.name, d.added_at, d.token_hash == own) for d in player.devices)
        )

    @core.api.request(wire.PairNew)
    async def pair(call: Call, request: wire.PairNew) -> wire.PairReply:
        code, expires_at = await players.pairing.offer(await players.calling(call))
        site = core.settings.public_url or request.site
        link = f"{site.rstrip('/')}/profile#pair={code}" if site else None
        return wire.PairReply(code, expires_at, link, _qr_rows(link) if link else ())

    @core.api.request(wire.DevicesList, stores=0)
    async def devices(call: Call, request: wire.DevicesList) -> wire.DevicesReply:
        return reply(call, await players.calling(call))

    # It is charged no bytes, since nothing should keep a player from shutting out a lost device.
    @core.api.request(wire.DevicesClear, stores=0)
    async def clear(call: Call, request: wire.DevicesClear) -> wire.DevicesReply:
        identity = call.caller.require_identity()
        await players.calling(call)
        return reply(call, await players.change(identity.id, Kept(identity.token_hash)))


def _qr_rows(link: str) -> tuple[str, ...]:
    # Choosing the best of the eight masks would take most of the time, and readers take any.
    return tuple("".join(map(str, row)) for row in segno.make_qr(link, mask=2).matrix)


def _forget(core: Core, players: Players, deletion: Deletion) -> None:
    @core.api.request(wire.Forget, stores=0)
    async def forget(call: Call, request: wire.Forget) -> None:
        caller = call.caller
        assert isinstance(caller, Session)
        await caller.detached_answered()
        player = await players.calling(call)
        if request.name != player.name and clean_name(request.name) != player.name:
            raise Refusal("bad_request", "to confirm, give your present name exactly")
        # Deletion closes the player's sockets. This one is signed out first, so that it gets its reply.
        identity, caller.identity = caller.identity, None
        try:
            await deletion.order(player.id)
        except Exception:
            caller.identity = identity
            raise
        with suppress(Refusal):  # The order stands, and the outbox sees to the rest.
            await deletion.finish(player.id)
        await asyncio.wait([core.tasks.spawn(core.compaction.run_if_due())], timeout=_PURGE_WAIT_SECONDS)
        call.answer(Ok())
        await caller.close(WSCloseCode.POLICY_VIOLATION, DELETED_NOTICE)


def _routes(core: Core, players: Players, export: Export) -> None:
    @core.api.route("/v1/me/cookie")
    async def cookie(request: web.Request) -> web.Response:
        return await exchange(request, core.settings, players)

    @core.api.route("/v1/me/export")
    async def download(request: web.Request) -> web.StreamResponse:
        player = await players.viewing(request)
        if player is None:
            raise Refusal("unauthorized", "send your token as `Authorization: Bearer TOKEN`")
        core.limits.spend(core.limits.address_of(request), "exports", player.id)
        name = f"napoleon-{player.id}.zip"
        return await send_file(request, name, "application/zip", export.pieces(request, player))
