"""Hands a request to the application again under another path."""

from aiohttp import web

_DISPATCHED = web.RequestKey("dispatched", bool)


def was_dispatched(request: web.Request) -> bool:
    return _DISPATCHED in request


async def dispatch(app: web.Application, request: web.Request) -> web.StreamResponse:
    """Routes a clone of a request, through every middleware, so that its limits and checks apply."""
    request[_DISPATCHED] = True
    # aiohttp has no public way to route a request twice.
    return await app._handle(request)
