"""The one HTML page, filled in for each address with its link preview and the scripts to preload."""

import json
from collections.abc import Awaitable, Callable
from html import escape
from string import Template
from typing import NamedTuple
from urllib.parse import quote, urlsplit

import regex
from aiohttp import web

from .files import Files

# What a sentence or a chat program's markup leaves at the end of a link.
_STRAY = regex.compile(r"(?r)[\p{P}\p{S}\p{Cf}\s]+\Z")

FRAMEABLE = web.ResponseKey("frameable", bool)
"""Marks a page that other sites may frame."""
_EMBED = "embed"


class Preview(NamedTuple):
    title: str
    description: str
    picture: str


class Previews(NamedTuple):
    """What chat programs are to show for links. A feature provides it."""

    of_page: Callable[[web.Request, str, list[str]], Awaitable[Preview]]
    not_found: Preview
    picture: Callable[[str], Awaitable[web.Response | None]]


class Shell:
    def __init__(self, files: Files, public_url: str | None, previews: Previews) -> None:
        self.base = urlsplit(public_url or "").path
        self._scripts: dict[str, list[str]] = json.loads(files.bodies["pages.json"])
        self.pages = list(self._scripts)
        self._public_url = public_url
        self._previews = previews
        self._files = files
        self._template = Template(files.bodies["index.html"].decode())

    async def respond(self, request: web.Request) -> web.Response:
        segments = _STRAY.sub("", request.path).split("/")[1:]
        page = segments[0] if segments else "lobby"
        if page not in self.pages:
            return self.not_found(request)
        if (path := "/" + "/".join(segments)) != request.path:
            query = request.rel_url.raw_query_string
            address = self._root(request) + quote(path) + (query and f"?{query}")
            return web.Response(status=302, headers={"Location": address})
        await self._files.share()
        preview = await self._previews.of_page(request, page, segments[1:])
        if page != _EMBED:
            return self._render(request, preview, self._scripts[page], 200, self.pages)
        # Told of no other page, the client cannot turn into one inside a frame, and does not sign in.
        response = self._render(request, preview, self._scripts[page], 200, [_EMBED])
        response[FRAMEABLE] = True
        return response

    def not_found(self, request: web.Request) -> web.Response:
        return self._render(request, self._previews.not_found, [], 404, self.pages)

    def _root(self, request: web.Request) -> str:
        """Relative unless the public URL is known, so that a proxy which strips a path needs no flag."""
        if self._public_url:
            return self.base
        return "/".join([".."] * (request.rel_url.raw_path.count("/") - 1)) or "."

    def _render(
        self, request: web.Request, preview: Preview, scripts: list[str], status: int, pages: list[str]
    ) -> web.Response:
        root = self._root(request)
        static = f"{root}/static/{self._files.version}"
        text = self._template.substitute(
            root=root,
            static=static,
            pages=" ".join(pages),
            title=escape(preview.title),
            description=escape(preview.description),
            picture=escape(f"{site_url(request, self._public_url)}/previews/{preview.picture}.png"),
            preloads="\n    ".join(
                f'<link rel="modulepreload" href="{static}/{name}" />' for name in scripts
            ),
        )
        return web.Response(
            body=text.encode(errors="replace"),
            status=status,
            content_type="text/html",
            charset="utf-8",
            headers={"Cache-Control": "no-cache"},
        )


def site_url(request: web.Request, public_url: str | None) -> str:
    """For chat programs and calendars, which take only a full address."""
    scheme = "https" if request.headers.get("X-Forwarded-Proto") == "https" else request.scheme
    return public_url or f"{scheme}://{request.host}"
