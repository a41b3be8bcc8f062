"""Working behind a reverse proxy: one that keeps the site's path, and one that is set up wrongly."""

import asyncio
import logging
from collections.abc import Set

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from .dispatch import dispatch, was_dispatched

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_WARNINGS = 60
_NO_UPGRADE = (
    "a proxy blocks websockets: a handshake arrived without its Upgrade and Connection headers. "
    "Have the proxy pass both on, over HTTP/1.1"
)
_WRONG_ORIGIN = (
    "a websocket was refused because its page has another origin. "
    "If that page is this site behind a proxy, set --public-url"
)


def strip_prefix(base: str, first_segments: Set[str]) -> Middleware:
    """Serves `BASE/PATH` as `/PATH`.

    Only if PATH begins as one of the site's own does. So `/play/VARIANT` is left alone when the base is
    `/play` and the proxy has stripped it already, and `/metrics` gets no second address.
    """

    @web.middleware
    async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
        path = request.rel_url.raw_path
        if not was_dispatched(request) and f"{path}/".startswith(f"{base}/"):
            rest = path.removeprefix(base) or "/"
            if rest == "/" or rest.split("/")[1] in first_segments:
                url = request.rel_url.with_path(rest, encoded=True, keep_query=True)
                return await dispatch(request.app, request.clone(rel_url=url))
        return await handler(request)

    return middleware


def report_blocked_sockets() -> Middleware:
    """Says in the log why handshakes fail, which the visitor's browser cannot find out."""
    quiet_until: dict[str, float] = {}

    @web.middleware
    async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
        response = await handler(request)
        warning = {400: _NO_UPGRADE, 403: _WRONG_ORIGIN}.get(response.status)
        if warning and request.path == "/v1/ws" and "Sec-WebSocket-Key" in request.headers:
            now = asyncio.get_running_loop().time()
            if now >= quiet_until.get(warning, now):
                quiet_until[warning] = now + _SECONDS_BETWEEN_WARNINGS
                log.warning(warning, extra={"origin": request.headers.get("Origin")})
        return response

    return middleware
