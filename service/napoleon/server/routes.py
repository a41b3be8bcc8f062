"""What a node says about itself: its clock, its version and its health."""

from importlib.metadata import version

from aiohttp import web

from napoleon.protocol.errors import Refusal
from napoleon.protocol.service import Health, Info, Ping, PingReply
from napoleon.store.preflight import check_writable

from .core import Core

_VERSION = version("napoleon-solitaire")


def register(core: Core) -> None:
    api, settings = core.api, core.settings
    api.request_by_callback(Ping, lambda call, _: call.answer(PingReply(core.clock())))

    @api.route("/healthz")
    async def health(request: web.Request) -> Health:
        return Health()

    @api.route("/readyz")
    async def readiness(request: web.Request) -> Health:
        if core.stopping:
            raise Refusal("unavailable", "this node is stopping")
        await check_writable(core.database)
        return Health()

    @api.route("/v1/info")
    async def info(request: web.Request) -> Info:
        return Info(_VERSION, core.clock(), settings.timezone, invite_required=bool(settings.invite))
