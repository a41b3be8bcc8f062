"""Serves the browser client from memory: one page for every path, and its files under `/static/`."""

import gzip
import hashlib
import mimetypes
from pathlib import Path

from aiohttp import web

from napoleon.protocol.errors import Refusal

_PAGE_PATHS = (
    "/",
    "/daily",
    "/profile",
    "/daily/{rest:.*}",
    "/play/{rest:.+}",
    "/game/{id}",
    "/race/{id}",
    "/player/{id}",
)
# Some systems' own tables have these wrong, and browsers then refuse the file.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".webmanifest": "application/manifest+json"}


class _File:
    def __init__(self, path: Path) -> None:
        self._body = path.read_bytes()
        self._compressed = gzip.compress(self._body, mtime=0)
        self._tag = hashlib.sha256(self._body).hexdigest()[:16]
        self._type = _TYPES.get(path.suffix) or mimetypes.guess_type(path)[0] or "application/octet-stream"

    async def serve(self, request: web.Request) -> web.Response:
        # Browsers ask each time, so that an upgrade never leaves one with a mix of old and new modules.
        headers = {"ETag": f'W/"{self._tag}"', "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if self._tag in request.headers.get("If-None-Match", ""):
            return web.Response(status=304, headers=headers)
        body = self._body
        if "gzip" in request.headers.get("Accept-Encoding", "") and len(self._compressed) < len(body):
            body, headers["Content-Encoding"] = self._compressed, "gzip"
        charset = "utf-8" if self._type.startswith("text/") else None
        return web.Response(body=body, headers=headers, content_type=self._type, charset=charset)


def add_pages(app: web.Application, folder: Path) -> None:
    files = {path.relative_to(folder).as_posix(): _File(path) for path in folder.rglob("*") if path.is_file()}

    async def serve(request: web.Request) -> web.Response:
        file = files.get(request.match_info.get("file", "index.html"))
        if file is None:
            raise Refusal("not_found", "there is no such file")
        return await file.serve(request)

    app.add_routes([web.get(path, serve) for path in (*_PAGE_PATHS, "/static/{file:.+}")])
