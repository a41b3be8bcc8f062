"""The client's files, served from memory under `/static/VERSION/`, where VERSION is a hash of them all."""

import gzip
import hashlib
import json
import mimetypes
from pathlib import Path

from aiohttp import web

from .versions import SharedVersions

WORKER = "service-worker.js"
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

    def __init__(self, folder: Path, versions: SharedVersions) -> None:
        paths = sorted(path for path in (*folder.iterdir(), *folder.glob("built/*")) if path.is_file())
        self.bodies = {path.name: path.read_bytes() for path in paths}
        parts = [*map(str.encode, self.bodies), *self.bodies.values()]
        self.version = hashlib.sha256(b"\0".join(parts)).hexdigest()[:10]
        worker = self.bodies.pop(WORKER)
        constants = f'const VERSION = "{self.version}", FILES = {json.dumps(list(self.bodies))};\n'
        self._unversioned = self.bodies | {
            WORKER: constants.encode() + worker,
            "version": self.version.encode(),
        }
        self._versions = versions
        self._files: dict[str, _File] = {}

    async def share(self) -> None:
        """Call it before telling a browser of this version, whose next request may go to another node."""
        await self._versions.share(self.version, self.bodies)

    async def respond(self, request: web.Request, path: str) -> web.Response | None:
        """`path` is `VERSION/NAME`, or just `NAME` for this node's version."""
        version, _, name = path.rpartition("/")
        if version not in ("", self.version):
            body = await self._versions.find(version, name)
            return None if body is None else _File(name, body).respond(request, _IMMUTABLE)
        if name not in self._unversioned:
            return None
        if name == WORKER:
            await self.share()
        if name not in self._files:
            self._files[name] = _File(name, self._unversioned[name])
        return self._files[name].respond(request, _IMMUTABLE if version else "no-cache")
