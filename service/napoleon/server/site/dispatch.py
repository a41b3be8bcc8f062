"""Hands a request to the application again under another path."""

from aiohttp import web

RUNNER = web.AppKey("runner", web.AppRunner)
"""What serves the application. Its server's handler routes a request."""
_DISPATCHED = web.RequestKey("dispatched", bool)


def was_dispatched(request: web.Request) -> bool:
    return _DISPATCHED in request


async def dispatch(app: web.Application, request: web.Request) -> web.StreamResponse:
    """Routes a clone of a request, through every middleware, so that its limits and checks apply."""
    request[_DISPATCHED] = True
    server = app[RUNNER].server
    assert server
    return await server.request_handler(request)
