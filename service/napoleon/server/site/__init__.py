"""Serves the browser client: its files, the page that loads them, and link previews."""

from pathlib import Path

from aiohttp import web

from napoleon.store.redis.transient import Transient

from .files import WORKER, Files
from .proxies import report_blocked_sockets, strip_prefix
from .shell import Previews, Shell
from .versions import SharedVersions

_OTHER_PATHS = frozenset({"v1", "healthz", "readyz", "static", "previews", "manifest.webmanifest", WORKER})


def add_site(
    app: web.Application, folder: Path, public_url: str | None, previews: Previews, transient: Transient
) -> None:
    """Call it after every other route has been added, since it takes all paths outside `/v1/`."""
    files = Files(folder, SharedVersions(transient))
    shell = Shell(files, public_url, previews)

    async def static(request: web.Request) -> web.Response:
        return await files.respond(request, request.match_info["name"]) or shell.not_found(request)

    async def picture(request: web.Request) -> web.Response:
        return await previews.picture(request.match_info["name"]) or shell.not_found(request)

    app.add_routes(
        [
            web.get("/static/{name:.+}", static),
            web.get(r"/{name:manifest\.webmanifest|service-worker\.js}", static),
            web.get("/previews/{name:.+}.png", picture),
            web.get(r"/{path:(?!v1/)[\s\S]*}", shell.respond),
        ]
    )
    app.middlewares.insert(0, report_blocked_sockets())
    if shell.base:
        app.middlewares.insert(0, strip_prefix(shell.base, _OTHER_PATHS.union(shell.pages)))
