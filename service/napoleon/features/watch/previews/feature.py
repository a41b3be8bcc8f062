"""A preview is made from a public route's answer to an anonymous request, read into a type without cards."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import TypeVar
from urllib.parse import quote

import msgspec
from aiohttp import web

from napoleon.protocol.players import PlayerRef
from napoleon.protocol.races import Race
from napoleon.rules import VARIANTS
from napoleon.server.core import Core
from napoleon.server.site.dispatch import dispatch
from napoleon.server.site.shell import Preview, Previews

from . import pictures

_T = TypeVar("_T")
_READ_SECONDS = 0.5
"""The page must load even while the database does not answer."""


SITE = Preview(
    "Napoleon",
    "Napoleon's Square and eight Napoleon solitaires, with daily deals and live races.",
    "site/napoleons-square",
)
_FIXED = {
    "learn": Preview(
        "Learn to play", "The Napoleon solitaires in two minutes, a move at a time.", SITE.picture
    ),
    "privacy": Preview(
        "Your data", "What this server stores about its players, and who can see it.", SITE.picture
    ),
    "tv": Preview("Napoleon TV", "Solitaire as it is being played, one game after another.", SITE.picture),
    "season": Preview("The season's table", "Every daily earns points.", "daily/napoleons-square"),
    # The same for every club, since even its name is for members only.
    "club": Preview("A club on Napoleon", "Dailies, seasons and races among friends.", SITE.picture),
}


async def _read(request: web.Request, route: str, name: str, kind: type[_T]) -> _T:
    """Raises `LookupError` if the route does not answer with one, or not in time."""
    headers = request.headers.copy()
    for header in ("Authorization", "Cookie", "Accept-Encoding"):
        headers.popall(header, None)
    anonymous = request.clone(method="GET", rel_url=f"/v1/{route}/{quote(name, safe='')}", headers=headers)
    with suppress(TimeoutError):
        response = await asyncio.wait_for(asyncio.shield(dispatch(request.app, anonymous)), _READ_SECONDS)
        if isinstance(response, web.Response) and response.status == 200 and isinstance(response.body, bytes):
            return msgspec.json.decode(response.body, type=kind)
    raise LookupError(name)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


class _Game(msgspec.Struct):
    """The part of a view that a preview may use."""

    variant: str
    player: PlayerRef
    status: str
    home: int
    moves: int
    voided: bool


async def _game(request: web.Request, path: list[str]) -> Preview:
    game = await _read(request, "games", path[0], _Game)
    variant = VARIANTS[game.variant]
    verb = {"playing": "is playing", "blocked": "is playing", "won": "won"}.get(game.status, "played")
    return Preview(
        f"{game.player.name} {'played' if game.voided else verb} {variant.name}",
        f"{game.home} of {variant.cards} cards home in {_count(game.moves, 'move')}.",
        f"game/{variant.id}",
    )


async def _table(request: web.Request, path: list[str]) -> Preview:
    game = await _read(request, "games", path[0], _Game)
    title = f"Play {VARIANTS[game.variant].name} with {game.player.name}"
    return Preview(title, "One board for up to eight people, with no sign-up.", f"game/{game.variant}")


async def _challenge(request: web.Request, path: list[str]) -> Preview:
    game = await _read(request, "games", path[0], _Game)
    title = f"Can you beat {game.player.name} at {VARIANTS[game.variant].name}?"
    return Preview(title, "The same deal, with their progress running beside yours.", f"race/{game.variant}")


async def _race(request: web.Request, path: list[str]) -> Preview:
    race = await _read(request, "races", path[0], Race)
    variant, players = VARIANTS[race.variant], _count(race.total, "player")
    winners = [entrant.player.name for entrant in race.entrants if entrant.rank == 1]
    if race.status == "open" and race.starts_at:
        start = datetime.fromtimestamp(race.starts_at // 1000, UTC)
        text = f"Starts on {start.day} {start:%B at %H:%M} UTC, with {players} so far."
    elif race.status == "open":
        text = f"Join {players}: everyone gets the same deal at the same moment."
    elif race.status != "finished":
        text = f"Under way, with {players}."
    else:
        text = f"{winners[0]} came first of {players}." if len(winners) == 1 else "This race is over."
    return Preview(f"{variant.name} race", text, f"race/{variant.id}")


async def _daily(request: web.Request, path: list[str]) -> Preview:
    text = "One deal for everyone, and one attempt. It can be won."
    if not path:
        return Preview("Today's daily deals", text, "daily/napoleons-square")
    variant = VARIANTS[path[0]]
    day = None if path[1:] in ([], ["today"]) else date.fromisoformat(path[1])
    when = f", {day.day} {day:%B %Y}" if day else ""
    return Preview(f"{variant.name} daily{when}", text, f"daily/{variant.id}")


async def _play(request: web.Request, path: list[str]) -> Preview:
    variant = VARIANTS[path[0]]
    return Preview(f"Play {variant.name}", "A game of patience, with no sign-up.", f"game/{variant.id}")


_PREVIEWS: dict[str, Callable[[web.Request, list[str]], Awaitable[Preview]]] = {
    "game": _game,
    "table": _table,
    "challenge": _challenge,
    "race": _race,
    "daily": _daily,
    "play": _play,
}


async def preview_of(request: web.Request, page: str, path: list[str]) -> Preview:
    """`path` is the segments after the page's name. If they name nothing, the page itself will say so."""
    try:
        return _FIXED.get(page) or await _PREVIEWS[page](request, path)
    except (LookupError, ValueError):
        return SITE


def install_previews(core: Core) -> None:
    core.previews = Previews(preview_of, SITE._replace(title="Not found · Napoleon"), pictures.respond)
