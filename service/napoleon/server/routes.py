"""What a node says about itself: its clock, its health and its schemas."""

from functools import cache

from aiohttp import web

from napoleon.protocol import schemas
from napoleon.protocol.service import Health, Ping, PingReply
from napoleon.runtime.errors import Refusal
from napoleon.store.redis.preflight import check_writable

from .core import Core
from .http import json_response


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

    openapi = cache(lambda: schemas.openapi(settings.base_path or "/"))
    asyncapi = cache(lambda: schemas.asyncapi(settings.public_url))

    @api.route("/v1/openapi.json")
    async def describe_routes(request: web.Request) -> web.Response:
        return json_response(openapi())

    @api.route("/v1/asyncapi.json")
    async def describe_socket(request: web.Request) -> web.Response:
        return json_response(asyncapi())
