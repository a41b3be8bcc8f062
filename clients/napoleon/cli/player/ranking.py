"""The work of the commands that show leaderboards and clubs. Loaded late, since the SDK is slow to import."""

import re
import sys
from collections.abc import Awaitable, Callable
from datetime import datetime
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from napoleon.client import BadRequest, Client, Club, NotFound, Season, Standings
from napoleon.protocol.limits import MAX_PAGE
from napoleon.terminal import club_lines, lines, words
from napoleon.terminal.identity import sign_in

from ..arguments import Form, Link, Wanted, read_link
from .running import full_screen, print_json, show, watcher

T = TypeVar("T", Standings, Season)


async def club_id(client: Client, named: str | None) -> str | None:
    """The id of the user's club that has this name or id."""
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


async def standings(variant: str | None, date: str | None, wanted: Wanted) -> bool:
    """Without a variant, today's deal of the day."""
    server, club = _club_link(wanted.club, wanted.server)
    async with sign_in(server, watcher(wanted.plain or bool(wanted.form))) as client:
        if variant is None or variant == "featured":
            variant = (await client.today()).featured
        read = partial(client.standings, variant, bots=wanted.bots, club=await club_id(client, club))
        page = await read(date, offset=wanted.offset)
        return await _present(client, page, partial(read, page.date), lines.standings, wanted)


async def season(season: str, variant: str | None, wanted: Wanted) -> bool:
    server, club = _club_link(wanted.club, wanted.server)
    async with sign_in(server, watcher(wanted.plain or bool(wanted.form))) as client:
        read = partial(client.season, variant=variant, bots=wanted.bots, club=await club_id(client, club))
        page = await read(season, offset=wanted.offset)
        return await _present(client, page, partial(read, page.season), club_lines.season, wanted)


async def _present(
    client: Client, page: T, read: Callable[..., Awaitable[T]], tell: Callable[[T, int], None], wanted: Wanted
) -> bool:
    """`read` gives any other page of the same leaderboard, and `tell` prints one line by line."""
    if wanted.form == "csv":
        sys.stdout.buffer.write(await client.csv(page))
    elif wanted.form == "json":
        pages = [await read(offset=offset, limit=MAX_PAGE) for offset in range(0, page.total, MAX_PAGE)]
        # An entry that moves between two requests is kept once.
        entries = {entry.player.id: entry for each in pages for entry in each.standings}
        print_json(replace(page, standings=tuple(entries.values())))
    elif full_screen(wanted.plain) and not wanted.page:
        return await show(client, page, "daily")
    else:
        tell(page, wanted.page or 1)
    return True


async def race(link: Link, form: Form, score: bool) -> None:
    async with sign_in(link.server, "onlooker") as client:
        state = await client.race(link.id)
        if form == "csv":
            sys.stdout.buffer.write(await client.csv(state, score=score))
        else:
            print_json(state)


async def race_calendar(link: Link) -> None:
    async with sign_in(link.server, "onlooker") as client:
        sys.stdout.buffer.write(await (await client.watch_race(link.id)).calendar())


async def replan_race(link: Link, start: datetime | None) -> None:
    """Moves it, or without a time calls it off."""
    async with sign_in(link.server, "onlooker") as client:
        race = await client.watch_race(link.id)
        await (race.reschedule(start) if start else race.cancel())
        lines.say(f"race {race.id}: {words.race_time(race.state)}")


async def races(server: str | None, status: str, club: str | None) -> None:
    async with sign_in(server, "onlooker") as client:
        await lines.list_races(client, status, await club_id(client, club))


async def club(
    server: str | None, invite: str | None, text: str, new: bool, leave: bool, as_json: bool, plain: bool
) -> bool:
    server, named = (server, text) if new else _club_link(text, server)
    code = re.search(r"#code=([a-z0-9]+)", text) if named != text and not leave else None
    role = "player" if new or code else watcher(plain or as_json)
    async with sign_in(server, role, invite) as client:
        on_screen = full_screen(plain) and not as_json
        if not named:
            if on_screen:
                return await show(client, tab="clubs")
            own = await client.clubs()
            print_json({"clubs": own}) if as_json else club_lines.clubs(own)
            return True
        found = await (client.new_club(named) if new else _find(client, named, code[1] if code else None))
        if leave:
            await found.leave()
            lines.say(f"You have left {found.state.name}.")
        elif on_screen:
            return await show(client, found, "clubs")
        elif as_json:
            print_json(await found.home())
        else:
            club_lines.club(await found.home(), found.url, await client.season(club=found.id))
        return True


async def _find(client: Client, named: str, code: str | None) -> Club:
    if code and all(club.id != named for club in await client.clubs()):
        return await client.join_club(named, code)
    return await client.club(await club_id(client, named) or named)
