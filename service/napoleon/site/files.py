"""The client's files, served from memory under `/static/VERSION/`, where VERSION is a hash of them all."""

import gzip
import hashlib
import mimetypes
import posixpath
import re
from pathlib import Path

from aiohttp import web

# Some systems' own tables have these wrong, and browsers then refuse the file.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".webmanifest": "application/manifest+json"}
_IMPORT = re.compile(r'^(?:import|(?:import|export) [^;"]*from) "(\.[^"]+)";', re.MULTILINE)
# Indentation, and comments that begin a line. In a template of HTML they mean nothing either.
_UNNEEDED = re.compile(rb"^ *(?://.*|/\*(?s:.*?)\*/)?", re.MULTILINE)
_IMMUTABLE = "public, max-age=31536000, immutable"


class _File:
    def __init__(self, path: Path) -> None:
        self.body = path.read_bytes()
        if path.suffix in (".js", ".css") and path.parent.name != "vendor":
            # Line breaks stay, so that a stack trace gives the source's line numbers.
            self.body = _UNNEEDED.sub(lambda found: b"\n" * found[0].count(b"\n"), self.body)
        self.tag = hashlib.sha256(self.body).hexdigest()[:16]
        self._compressed = gzip.compress(self.body, mtime=0)
        self._type = _TYPES.get(path.suffix) or mimetypes.guess_type(path)[0] or "application/octet-stream"

    def respond(self, request: web.Request, caching: str) -> web.Response:
        headers = {"ETag": f'W/"{self.tag}"', "Cache-Control": caching, "Vary": "Accept-Encoding"}
        if self.tag in request.headers.get("If-None-Match", ""):
            return web.Response(status=304, headers=headers)
        body = self.body
        if "gzip" in request.headers.get("Accept-Encoding", "") and len(self._compressed) < len(body):
            body, headers["Content-Encoding"] = self._compressed, "gzip"
        charset = "utf-8" if self._type.startswith("text/") else None
        return web.Response(body=body, headers=headers, content_type=self._type, charset=charset)


class Files:
    def __init__(self, folder: Path) -> None:
        paths = sorted(path for path in folder.rglob("*") if path.is_file())
        self._files = {path.relative_to(folder).as_posix(): _File(path) for path in paths}
        self.names = list(self._files)
        listing = "".join(f"{name} {file.tag}\n" for name, file in self._files.items())
        self.version = hashlib.sha256(listing.encode()).hexdigest()[:10]

    def text(self, name: str) -> str:
        return self._files[name].body.decode()

    def modules(self, *entries: str) -> list[str]:
        """These modules and all that they import, directly or not. An `import()` is not followed."""
        found = list(entries)
        for name in found:
            for target in _IMPORT.findall(self.text(name)):
                imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), target))
                if imported not in found:
                    found.append(imported)
        return found

    def respond(self, request: web.Request, path: str) -> web.Response | None:
        """`path` is `VERSION/NAME`, or just `NAME`."""
        version, _, name = ("", "", path) if path in self._files else path.partition("/")
        file = self._files.get(name)
        # In a rolling upgrade a page may ask for another node's version. It gets ours, uncached.
        return file and file.respond(request, _IMMUTABLE if version == self.version else "no-cache")
