"""The client's files, served from memory under `/static/VERSION/`, where VERSION is a hash of them all."""

import gzip
import hashlib
import mimetypes
from pathlib import Path

from aiohttp import web

# Some systems' own tables have these wrong, and browsers then refuse the file.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".webmanifest": "application/manifest+json"}
_IMMUTABLE = "public, max-age=31536000, immutable"


class _File:
    def __init__(self, name: str, body: bytes) -> None:
        self._body = body
        self._compressed = gzip.compress(body, mtime=0)
        self._tag = hashlib.sha256(body).hexdigest()[:16]
        self._type = (
            _TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0] or "application/octet-stream"
        )

    def respond(self, request: web.Request, caching: str) -> web.Response:
        headers = {"ETag": f'W/"{self._tag}"', "Cache-Control": caching, "Vary": "Accept-Encoding"}
        if self._tag in request.headers.get("If-None-Match", ""):
            return web.Response(status=304, headers=headers)
        body = self._body
        if "gzip" in request.headers.get("Accept-Encoding", "") and len(self._compressed) < len(body):
            body, headers["Content-Encoding"] = self._compressed, "gzip"
        charset = "utf-8" if self._type.startswith("text/") else None
        return web.Response(body=body, headers=headers, content_type=self._type, charset=charset)


class Files:
    """The files at the top of the client's folder, and those that `make web` builds from its sources."""

    def __init__(self, folder: Path) -> None:
        paths = sorted(path for path in (*folder.iterdir(), *folder.glob("built/*")) if path.is_file())
        self.bodies = {path.name: path.read_bytes() for path in paths}
        parts = [*map(str.encode, self.bodies), *self.bodies.values()]
        self.version = hashlib.sha256(b"\0".join(parts)).hexdigest()[:10]
        self._files: dict[str, _File] = {}

    def respond(self, request: web.Request, path: str) -> web.Response | None:
        """`path` is `VERSION/NAME`, or just `NAME`."""
        version, _, name = path.rpartition("/")
        if name not in self.bodies:
            return None
        if name not in self._files:
            self._files[name] = _File(name, self.bodies[name])
        # In a rolling upgrade a page may ask for another node's version. It gets ours, uncached.
        return self._files[name].respond(request, _IMMUTABLE if version == self.version else "no-cache")
