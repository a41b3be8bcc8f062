"""The aiohttp application of one node, from start to stop."""

import logging
import math
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.typedefs import Handler

from napoleon.protocol.errors import HTTP_STATUS
from napoleon.runtime.errors import Refusal
from napoleon.runtime.turns import PAYER

from .core import Core
from .http import json_response
from .metrics import metrics
from .node import NODE, Node
from .readers import Reader
from .site import add_site
from .site.dispatch import RUNNER
from .site.shell import FRAMEABLE

log = logging.getLogger(__name__)

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'self'"
)
_HEADERS = {
    "Content-Security-Policy": f"{_POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_BACKLOG = 2048
_UNCOUNTED = {"/v1/ws", "/v1/info", "/v1/variants"}
"""Play needs these before it has a token. They read nothing, so a refusal would save little."""


async def _respond(request: web.Request, handler: Handler) -> web.StreamResponse:
    node = request.app[NODE]
    try:
        if request.path.startswith("/v1/") and request.path not in _UNCOUNTED:
            await node.limits.spend_request(request)
            PAYER.set(
                Reader(node.limits, node.limits.address_of(request), lambda: node.limits.player_of(request))
            )
        return web.Response(status=204) if request.method == "OPTIONS" else await handler(request)
    except Refusal as refusal:
        response = json_response(refusal.fields(), HTTP_STATUS[refusal.code])
        if "retry_after" in refusal.details:
            response.headers["Retry-After"] = str(math.ceil(refusal.details["retry_after"]))
        return response
    except web.HTTPException as error:
        code = "not_found" if error.status == 404 else "bad_request"
        return json_response({"code": code, "message": error.reason.lower()}, error.status)
    except Exception:
        log.exception("route failed", extra={"path": request.path})
        return json_response(
            {"code": "internal", "message": "the server failed; the host's log says why"}, 500
        )


def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    """Only a route that streams its response has to call this itself."""
    response.headers.update(_HEADERS)
    if FRAMEABLE in response:
        response.headers["Content-Security-Policy"] = _POLICY
    response.headers.setdefault("Cache-Control", "no-store")
    origin = request.headers.get("Origin")
    if origin and request.app[NODE].lists_origin(origin):
        response.headers["Access-Control-Allow-Origin"] = origin
        response.headers["Access-Control-Allow-Headers"] = "Authorization"
        response.headers.add("Vary", "Origin")


@web.middleware
async def _errors_and_headers(request: web.Request, handler: Handler) -> web.StreamResponse:
    response = await _respond(request, handler)
    if not response.prepared:
        add_headers(request, response)
    return response


def build_app(node: Node) -> web.Application:
    app = web.Application(middlewares=[_errors_and_headers], client_max_size=1024)
    app[NODE] = node
    app.add_routes(
        [web.get("/v1/ws", node.serve_socket), web.get("/metrics", metrics), *node.service.api.routes]
    )
    if node.settings.web_dir:
        service = node.service
        add_site(
            app, node.settings.web_dir, node.settings.public_url, service.previews, service.store.transient
        )
    return app


@asynccontextmanager
async def serving(service: Core, listeners: Sequence[socket.socket]) -> AsyncIterator[Node]:
    """Serves on sockets that are bound already."""
    node = Node(service)
    app = build_app(node)
    runner = app[RUNNER] = web.AppRunner(
        app,
        access_log=None,
        shutdown_timeout=0.5,
        keepalive_timeout=node.settings.silence_seconds,
    )
    await runner.setup()
    try:
        service.start_background_work()
        for listener in listeners:
            await web.SockSite(runner, listener, backlog=_BACKLOG).start()
        yield node
    finally:
        # Before the runner stops reading, so that each peer's answering close frame is heard.
        await node.close_sockets()
        await runner.cleanup()
