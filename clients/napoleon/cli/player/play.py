"""`napoleon play`, `daily`, `watch` and `whoami`."""

import os
import re
from typing import Annotated

import typer

from napoleon.rules import NotationError, parse_variant

from ..arguments import (
    AsJson,
    Invite,
    Plain,
    Server,
    Wanted,
    complete_variant,
    read_input,
    read_link,
    variant_and_deal,
)
from .leaderboards import AsCsv, InClub, Page, form_of


def _record_named(words: list[str]) -> bytes | None:
    """A variant's name means the variant, even beside a file of that name."""
    try:
        variant_and_deal(words)
    except NotationError:
        name = " ".join(words)
        if name == "-" or os.path.isfile(name) or os.sep in name or re.search(r"\.[A-Za-z]+$", name):
            return read_input(name)
    return None


def play(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[VARIANT [DEAL] | FILE]",
            help="A file is a record to play on from. Without any, the lobby.",
            autocompletion=complete_variant,
        ),
    ] = None,
    winnable: Annotated[bool, typer.Option("--winnable", help="Get a deal that is proven winnable.")] = False,
    game: Annotated[
        str | None, typer.Option(metavar="ID", help="Go on with this game, by id or link.")
    ] = None,
    after: Annotated[
        int | None,
        typer.Option(
            "--from",
            min=1,
            metavar="EVENT",
            help="Practise from a record's or a game's board after this event.",
        ),
    ] = None,
    server: Server = None,
    invite: Invite = None,
    plain: Plain = False,
) -> None:
    """Play a game."""
    if not game and words and len(words) == 1 and read_link(words[0], None).server:
        game, words = words[0], None
    if game and (words or winnable):
        raise typer.BadParameter("--game resumes a game, so it takes no variant, deal or --winnable")
    if winnable and not words:
        raise typer.BadParameter("--winnable needs a variant")
    link, record = read_link(game or "", server), _record_named(words or [])
    if record is not None or after:
        if winnable or (record is None and not game):
            raise typer.BadParameter("playing on takes a record or --game, and no variant or --winnable")
        from . import coaching, running

        running.run(coaching.practise(link if record is None else record, after, link.server, invite, plain))
        return
    variant, deal = variant_and_deal(words) if words else (None, None)

    from . import playing, running

    if game and "#code=" in game:
        running.run(playing.join_table(link.server, game, invite, plain))
    else:
        running.run(playing.play(link, invite, variant.id if variant else None, deal, winnable, plain))


def daily(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[VARIANT]",
            help="Or `featured`. Without it, today's list.",
            autocompletion=complete_variant,
        ),
    ] = None,
    standings: Annotated[bool, typer.Option("--standings", help="Only show the table.")] = False,
    bots: Annotated[bool, typer.Option("--bots", help="Only show the bots' table.")] = False,
    club: InClub = None,
    page: Page = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
    date: Annotated[
        str | None, typer.Option(metavar="YYYY-MM-DD", help="An earlier day, to resume or to look up.")
    ] = None,
    appeal: Annotated[bool, typer.Option("--appeal", help="Ask for a review of your held attempt.")] = False,
    server: Server = None,
    invite: Invite = None,
    plain: Plain = False,
) -> None:
    """Take today's challenge, or see its standings."""
    form, named = form_of(as_json, as_csv, page), " ".join(words or [])
    if date and (not named or named.lower() == "featured"):
        raise typer.BadParameter("--date needs a variant")
    variant = None if not named else "featured" if named.lower() == "featured" else parse_variant(named).id

    from . import playing, ranking, running

    if appeal:
        if variant in (None, "featured"):
            raise typer.BadParameter("--appeal needs a variant")
        running.run(playing.appeal(server, str(variant), date))
    elif standings or bots or page or club or form:
        running.run(ranking.standings(variant, date, Wanted(server, club, bots, page, form, plain)))
    else:
        running.run(playing.daily(server, invite, variant, date, plain))


def watch(
    game: Annotated[
        str,
        typer.Argument(
            metavar="[GAME]", help="An id or a link. Without it, the live games.", show_default=False
        ),
    ] = "",
    tv: Annotated[
        bool,
        typer.Option("--tv", help="Watch one game after another. GAME may then name a player to follow."),
    ] = False,
    variant: Annotated[
        str | None, typer.Option(help="Keep --tv to this variant.", autocompletion=complete_variant)
    ] = None,
    server: Server = None,
    plain: Plain = False,
) -> None:
    """Watch a game live."""
    if variant and not tv:
        raise typer.BadParameter("--variant needs --tv")

    from . import playing, running

    link = read_link(game, server, channel=tv)
    running.run(playing.watch_tv(link, variant, plain) if tv else playing.watch(link, plain))


def whoami(
    name: Annotated[str | None, typer.Option(help="Take this name.")] = None,
    show_token: Annotated[
        bool, typer.Option("--show-token", help="Print only your token, to use on another device.")
    ] = False,
    token: Annotated[
        str | None, typer.Option(help="Become the player with this token; - reads it from standard input.")
    ] = None,
    new: Annotated[bool, typer.Option("--new", help="Start afresh as a new player.")] = False,
    server: Server = None,
    invite: Invite = None,
) -> None:
    """Show or change who you are on a server."""
    if token is not None:
        token = (typer.get_text_stream("stdin").readline() if token == "-" else token).strip()
        if new or not token:
            raise typer.BadParameter("give either a token or --new")

    from . import identifying, running

    running.run(identifying.whoami(server, invite, "" if new else token, name, show_token))
