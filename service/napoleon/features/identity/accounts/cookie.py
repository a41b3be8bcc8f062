"""A copy of a browser's token, which outlives the erasing of script storage.

The cookie signs nobody in. One route gives the token back, and only to the site's own pages.
"""

import re
from urllib.parse import urlsplit

from aiohttp import web

from napoleon.features.identity.players.players import Players
from napoleon.protocol.accounts import Cookie
from napoleon.runtime.errors import Refusal
from napoleon.server.http import bearer_token, json_response, query_flag
from napoleon.server.settings import Settings

_LIFE_SECONDS = 400 * 24 * 3600
"""The most that browsers allow. Each visit begins it again."""
_TOKEN = re.compile(r"[a-z2-7]{16}\.[A-Za-z0-9_-]{1,100}")
_EMBED = re.compile(r"/embed/(tv|game|race|daily)\b")


async def exchange(request: web.Request, settings: Settings, players: Players) -> web.Response:
    origin = _own_origin(request, settings)
    # A host's cookies go to all its ports, so two servers on one machine need two names.
    name = "napoleon" + "".join(f"-{port}" for port in re.findall(r":([0-9]{1,5})\Z", origin))
    if query_flag(request, "clear"):
        token = ""
    elif await players.viewing(request):
        token = (bearer_token(request) or "").strip()
    else:
        # A token that no longer works is given back too, so that the page can say so.
        token = request.cookies.get(name, "")
        return json_response(Cookie(token if _TOKEN.fullmatch(token) else None))
    response = json_response(Cookie(token or None))
    # With no `Path`, a browser sends it only to this route's folder, whatever prefix a proxy has added.
    attributes = f"Max-Age={_LIFE_SECONDS if token else 0}; HttpOnly; SameSite=Strict"
    secure = "; Secure" if origin.startswith("https:") else ""
    response.headers["Set-Cookie"] = f"{name}={token}; {attributes}{secure}"
    return response


def _own_origin(request: web.Request, settings: Settings) -> str:
    """`SameSite` alone would let in a page on another port or subdomain."""
    origin, site = request.headers.get("Origin", ""), request.headers.get("Sec-Fetch-Site")
    try:
        embed = _EMBED.search(urlsplit(request.headers.get("Referer", "")).path)
        # Browsers send `Sec-Fetch-Site` only over HTTPS and to localhost.
        same = origin == settings.public_origin or urlsplit(origin).netloc.lower() == request.host.lower()
        own = not embed and (site == "same-origin" if site else same)
    except ValueError:
        own = False
    if not own:
        raise Refusal("forbidden", "only this site's own pages may use its cookie")
    return origin
