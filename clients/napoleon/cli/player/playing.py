"""The work of the commands that play and watch. Loaded late, since the SDK is slow to import."""

from typing import Any

from napoleon.client import Client, Forbidden, NotFound, Race
from napoleon.terminal import lines, tv, words
from napoleon.terminal.identity import sign_in
from napoleon.terminal.puzzle import solve

from ..arguments import Link
from .ranking import club_id
from .running import full_screen, play_game, show, watcher


async def _race(client: Client, race: Race, plain: bool) -> bool:
    return await (show(client, race, "races") if full_screen(plain) else lines.race(client, race))


async def play(
    link: Link, invite: str | None, variant: str | None, deal: int | None, winnable: bool, plain: bool
) -> bool:
    async with sign_in(link.server, invite=invite) as client:
        if link.id:
            game = await client.watch(link.id)
            if not game.seated:
                raise Forbidden(f"that game is {words.name(game.player)}'s; `napoleon watch` shows it")
            return await play_game(client, game, plain)
        if variant:
            return await play_game(client, await client.new(variant, deal, winnable=winnable), plain)
        if full_screen(plain):
            return await show(client)
        await lines.list_variants(client)
        lines.complain("napoleon: name one of these variants to play line by line")
        return False


async def join_table(server: str | None, link: str, invite: str | None, plain: bool) -> bool:
    async with sign_in(server, invite=invite) as client:
        return await play_game(client, await client.join_table(link), plain)


async def daily(
    server: str | None, invite: str | None, variant: str | None, date: str | None, plain: bool
) -> bool:
    async with sign_in(server, invite=invite) as client:
        if variant == "featured":
            variant = (await client.today()).featured
        if variant:
            game = await client.daily(variant, date)
            done = await play_game(client, game, plain)
            if game.over:
                own = await client.standings(variant, game.date, limit=1)
                lines.say(*words.unranked(own.you, own.variant, own.date))
            return done
        if full_screen(plain):
            return await show(client, tab="daily")
        await lines.list_dailies(client)
        return True


async def appeal(server: str | None, variant: str, date: str | None) -> bool:
    async with sign_in(server) as client:
        you = (await client.standings(variant, date, limit=1)).you
        if not (you and you.game and you.held):
            lines.complain("napoleon: you have no held attempt at that daily")
            return False
        await client.appeal(you.game)
        lines.say("You have asked a moderator to review your attempt.")
        return True


async def watch(link: Link, plain: bool) -> bool:
    async with sign_in(link.server, watcher(plain)) as client:
        game = await client.watch(link.id) if link.id else None
        if full_screen(plain):
            return await show(client, game, "watch")
        await (lines.watch(game) if game else lines.list_games(client))
        return True


async def watch_tv(player: Link, variant: str | None, plain: bool) -> bool:
    async with sign_in(player.server, watcher(plain)) as client:
        channel = await client.watch_tv(variant, player.id or None)
        if full_screen(plain):
            return await show(client, channel, "watch")
        await tv.follow(client, channel, tv.narrate)
        return True


async def host_race(
    server: str | None,
    invite: str | None,
    variant: str,
    deal: int | None,
    club: str | None,
    terms: dict[str, Any],
    plain: bool,
) -> bool:
    async with sign_in(server, invite=invite) as client:
        race = await client.new_race(variant, deal, club=await club_id(client, club), **terms)
        return await _race(client, race, plain)


async def match(server: str | None, invite: str | None, variant: str | None, plain: bool) -> bool:
    async with sign_in(server, invite=invite) as client:
        if full_screen(plain):
            from napoleon.terminal.screens.base import Seeking

            return await show(client, Seeking(variant), "races")
        lines.say(words.SEEKING)
        return await lines.race(client, await client.match(variant))


async def puzzle(link: Link, invite: str | None, variant: str | None, plain: bool) -> bool:
    async with sign_in(link.server, invite=invite) as client:
        posed = await (client.puzzle(link.id) if link.id else client.next_puzzle(variant))
        return await (show(client, posed) if full_screen(plain) else solve(client, posed))


async def enter_race(
    link: Link, invite: str | None, only_watch: bool, doubt: str | None, plain: bool
) -> bool:
    """`doubt` says why the argument is no variant either."""
    async with sign_in(link.server, watcher(plain) if only_watch else "player", invite) as client:
        if not link.id:
            if full_screen(plain):
                return await show(client, tab="races")
            await lines.list_races(client)
            return True
        try:
            race = await client.watch_race(link.id)
        except NotFound as error:
            raise NotFound(f"no race has that id, and {doubt}" if doubt else error.message) from None
        if race.state.admits(client.now()) and not only_watch and not race.state.entry(client.player):
            await race.join()
        return await _race(client, race, plain)
