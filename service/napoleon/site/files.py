"""The client's files, served from memory under `/static/VERSION/`, where VERSION is a hash of them all."""

import gzip
import hashlib
import mimetypes
import posixpath
import re
from pathlib import Path

from aiohttp import web

from .bundles import Bundles

# Some systems' own tables have these wrong, and browsers then refuse the file.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".webmanifest": "application/manifest+json"}
# Indentation, and comments that begin a line, but for a licence's `/*!`.
_UNNEEDED = re.compile(r"^ *(?://.*\n|/\*(?!!)(?s:.*?)\*/\n?)?", re.MULTILINE)
_CSS_IMPORT = re.compile(r'^@import "([^"]+)";', re.MULTILINE)
# What Prettier puts between a style sheet's parts. Each rule still ends a line.
_CSS_SPACING = re.compile(r"(?<=[{;,])\n| (?=\{$)|^([a-z-]+:) ", re.MULTILINE)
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
    """A script or a style sheet is served together with what it imports."""

    def __init__(self, folder: Path) -> None:
        paths = sorted(path for path in folder.rglob("*") if path.is_file())
        self.sources = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        self.bundles = Bundles({name: self._code(name) for name in self.sources if name.endswith(".js")})
        self._files: dict[str, _File] = {}
        # This package is hashed too, since it decides what a bundle holds.
        own = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
        parts = [*map(str.encode, self.sources), *self.sources.values(), *own]
        self.version = hashlib.sha256(b"\0".join(parts)).hexdigest()[:10]

    def respond(self, request: web.Request, path: str) -> web.Response | None:
        """`path` is `VERSION/NAME`, or just `NAME`."""
        version, _, name = ("", "", path) if path in self.sources else path.partition("/")
        if name not in self.sources:
            return None
        if name not in self._files:
            self._files[name] = _File(name, self._body(name))
        # In a rolling upgrade a page may ask for another node's version. It gets ours, uncached.
        return self._files[name].respond(request, _IMMUTABLE if version == self.version else "no-cache")

    def _code(self, name: str) -> str:
        return _UNNEEDED.sub("", self.sources[name].decode())

    def _body(self, name: str) -> bytes:
        if name.endswith(".js"):
            return self.bundles.text(name).encode()
        if name.endswith(".css"):
            folder = posixpath.dirname(name)
            whole = _CSS_IMPORT.sub(lambda found: self._code(f"{folder}/{found[1]}"), self._code(name))
            return _CSS_SPACING.sub(r"\1", whole).encode()
        return self.sources[name]
