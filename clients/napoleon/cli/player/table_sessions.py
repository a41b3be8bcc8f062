"""What the commands that print tables do. Loaded late, because the SDK takes time to import."""

import json
import re
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from napoleon.client import BadRequest, Client, Club, NotFound, Season, Standings
from napoleon.protocol.limits import DEFAULT_PAGE, MAX_PAGE
from napoleon.terminal import club_lines, lines
from napoleon.terminal.identity import Role, sign_in

from ..arguments import Form, Link, read_link
from .running import full_screen, run, show

__all__ = ["run"]

Table = TypeVar("Table", Standings, Season)


def _role(form: Form, plain: bool) -> Role:
    return "visitor" if full_screen(plain) and not form else "onlooker"


def _print_json(value: object) -> None:
    print(json.dumps(msgspec.to_builtins(value)))


async def _print_whole(
    client: Client, table: Table, read: Callable[..., Awaitable[Table]], form: Form
) -> None:
    if form == "csv":
        sys.stdout.buffer.write(await client.csv(table))
        return
    pages = [await read(offset=offset, limit=MAX_PAGE) for offset in range(0, table.total, MAX_PAGE)]
    # An entry that moves between two requests is kept once.
    entries = {entry.player.id: entry for page in pages for entry in page.standings}
    _print_json(replace(table, standings=tuple(entries.values())))


async def club_id(client: Client, named: str | None) -> str | None:
    """Of one of the user's clubs, by its name or its id."""
    if named is None:
        return None
    wanted = " ".join(named.split()).casefold()
    own = await client.clubs()
    match [club.id for club in own if wanted in (club.id, club.name.casefold())]:
        case [only]:
            return only
        case []:
            raise NotFound(f"you are in no club called {named!r}; `napoleon club` lists yours")
        case ids:
            raise BadRequest(f"several of your clubs have that name; use an id: {', '.join(ids)}")


def _club_link(text: str | None, server: str | None) -> tuple[str | None, str | None]:
    """The server, and the club's id if the text is a link. A name is left as it is."""
    link = read_link(text, None) if text else None
    return link if link and link.server else (server, text)


async def standings(
    server: str | None,
    variant: str | None,
    date: str | None,
    club: str | None,
    bots: bool,
    page: int | None,
    form: Form,
    plain: bool,
) -> bool:
    """Without a variant, today's deal of the day."""
    server, club = _club_link(club, server)
    async with sign_in(server, _role(form, plain)) as client:
        if variant is None or variant == "featured":
            variant = (await client.today()).featured
        read = partial(client.standings, variant, bots=bots, club=await club_id(client, club))
        table = await read(date, offset=((page or 1) - 1) * DEFAULT_PAGE)
        if form:
            await _print_whole(client, table, partial(read, table.date), form)
        elif full_screen(plain) and not page:
            return await show(client, table, "daily")
        else:
            lines.standings(table, page or 1)
        return True


async def season(
    server: str | None,
    season: str,
    variant: str | None,
    club: str | None,
    bots: bool,
    page: int | None,
    form: Form,
    plain: bool,
) -> bool:
    server, club = _club_link(club, server)
    async with sign_in(server, _role(form, plain)) as client:
        read = partial(client.season, variant=variant, bots=bots, club=await club_id(client, club))
        table = await read(season, offset=((page or 1) - 1) * DEFAULT_PAGE)
        if form:
            await _print_whole(client, table, partial(read, table.season), form)
        elif full_screen(plain) and not page:
            return await show(client, table, "daily")
        else:
            club_lines.season(table, page or 1)
        return True


async def race(link: Link, form: Form, score: bool) -> None:
    async with sign_in(link.server, "onlooker") as client:
        state = await client.race(link.id)
        if form == "csv":
            sys.stdout.buffer.write(await client.csv(state, score=score))
        else:
            _print_json(state)


async def race_calendar(link: Link) -> None:
    async with sign_in(link.server, "onlooker") as client:
        sys.stdout.buffer.write(await (await client.watch_race(link.id)).calendar())


async def races(server: str | None, status: str, club: str | None) -> None:
    async with sign_in(server, "onlooker") as client:
        await lines.list_races(client, status, await club_id(client, club))


async def club(
    server: str | None, invite: str | None, text: str, new: bool, leave: bool, as_json: bool, plain: bool
) -> bool:
    server, named = (server, text) if new else _club_link(text, server)
    code = re.search(r"#code=([a-z0-9]+)", text) if named != text and not leave else None
    role = "player" if new or code else _role("json" if as_json else None, plain)
    async with sign_in(server, role, invite) as client:
        on_screen = full_screen(plain) and not as_json
        if not named:
            if on_screen:
                return await show(client, tab="clubs")
            own = await client.clubs()
            _print_json({"clubs": own}) if as_json else club_lines.clubs(own)
            return True
        found = await (client.new_club(named) if new else _find(client, named, code[1] if code else None))
        if leave:
            await found.leave()
            lines.say(f"You have left {found.state.name}.")
        elif on_screen:
            return await show(client, found, "clubs")
        elif as_json:
            _print_json(await found.home())
        else:
            club_lines.club(await found.home(), found.url, await client.season(club=found.id))
        return True


async def _find(client: Client, named: str, code: str | None) -> Club:
    if code and all(club.id != named for club in await client.clubs()):
        return await client.join_club(named, code)
    return await client.club(await club_id(client, named) or named)
