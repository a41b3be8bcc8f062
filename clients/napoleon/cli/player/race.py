"""`napoleon race` and `napoleon match`."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated

import typer

from napoleon.protocol.limits import DEFAULT_CAPACITY, MAX_CAPACITY, MAX_RACE_SECONDS
from napoleon.rules import NotationError, parse_variant
from napoleon.terminal.times import EXAMPLES, typed_time

from ..arguments import AsJson, Invite, Plain, Server, complete_variant, read_link, variant_and_deal
from .leaderboards import AsCsv, form_of


class Listed(StrEnum):
    OPEN = "open"
    RUNNING = "running"
    FINISHED = "finished"
    MINE = "mine"


def read_start(text: str, now: datetime) -> datetime:
    if start := typed_time(text, now):
        return start
    raise typer.BadParameter(f"a start is {EXAMPLES}")


def race(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[VARIANT [DEAL] | RACE]",
            help="A variant opens a race; an id or a link joins one. Without either, the open races.",
            autocompletion=complete_variant,
        ),
    ] = None,
    seconds: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_RACE_SECONDS, help="A new race's time limit.", show_default="900"),
    ] = None,
    exhibition: Annotated[bool, typer.Option("--exhibition", help="Let spectators see every board.")] = False,
    private: Annotated[bool, typer.Option("--private", help="Keep a new race out of every list.")] = False,
    no_bots: Annotated[bool, typer.Option("--no-bots", help="Let no bot join a new race.")] = False,
    capacity: Annotated[
        int | None,
        typer.Option(
            min=2,
            max=MAX_CAPACITY,
            help="The most entrants.",
            show_default=f"{DEFAULT_CAPACITY}, or {MAX_CAPACITY} for a club",
        ),
    ] = None,
    at: Annotated[
        str | None, typer.Option(metavar="TIME", help='Start by itself at 20:00 or "2030-01-15 20:00".')
    ] = None,
    club: Annotated[
        str | None, typer.Option(metavar="NAME", help="Open a race for this club, or list its races.")
    ] = None,
    listed: Annotated[Listed | None, typer.Option("--list", help="Only print these races.")] = None,
    only_watch: Annotated[bool, typer.Option("--watch", help="Follow the race without joining.")] = False,
    calendar: Annotated[bool, typer.Option("--calendar", help="Print the race's calendar file.")] = False,
    move: Annotated[str | None, typer.Option(metavar="TIME", help="Move a race that you host.")] = None,
    cancel: Annotated[bool, typer.Option("--cancel", help="Call off a race that you host.")] = False,
    score: Annotated[bool, typer.Option("--score", help="With --csv, a rematch's running score.")] = False,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
    server: Server = None,
    invite: Invite = None,
    plain: Plain = False,
) -> None:
    """Open, join or watch a race."""
    from . import playing, ranking, running

    form = form_of(as_json, as_csv)
    if score and not as_csv:
        raise typer.BadParameter("--score goes with --csv; --json has the score already")
    if move is not None or cancel:
        if not words or len(words) > 1 or (move is not None and cancel):
            raise typer.BadParameter("give a race's id or link, and one of --move and --cancel")
        start = None if move is None else read_start(move, datetime.now().astimezone())
        return running.run(ranking.replan_race(read_link(words[0], server), start))
    if form or calendar:
        if not words or len(words) > 1 or (form and calendar):
            raise typer.BadParameter("give a race's id or link, and one of --json, --csv and --calendar")
        link = read_link(words[0], server)
        printing = ranking.race(link, form, score) if form else ranking.race_calendar(link)
        return running.run(printing)
    of_new_race = seconds or exhibition or private or no_bots or capacity or at
    if listed and (words or of_new_race):
        raise typer.BadParameter("--list takes only --club")
    if not (words or of_new_race) and (listed or club):
        return running.run(ranking.races(server, listed or Listed.OPEN, club))
    try:
        variant, deal = variant_and_deal(words or [])
    except NotationError as no_variant:
        if of_new_race or club or len(words or []) > 1:
            raise
        link = read_link(words[0] if words else "", server)
        doubt = str(no_variant) if words == [link.id] else None
        running.run(playing.enter_race(link, invite, only_watch, doubt, plain))
    else:
        if only_watch:
            raise typer.BadParameter("--watch needs a race's id or link, not a variant")
        terms = {
            "seconds": seconds,
            "exhibition": exhibition,
            "private": private,
            "bots": not no_bots,
            "capacity": capacity or (MAX_CAPACITY if club else None),
            "starts_at": None if at is None else read_start(at, datetime.now().astimezone()),
        }
        running.run(playing.host_race(server, invite, variant.id, deal, club, terms, plain))


def match(
    variant: Annotated[
        str | None, typer.Argument(help="Without one, any game.", autocompletion=complete_variant)
    ] = None,
    server: Server = None,
    invite: Invite = None,
    plain: Plain = False,
) -> None:
    """Race someone of your strength now, for a rating."""
    from . import playing, running

    running.run(playing.match(server, invite, None if variant is None else parse_variant(variant).id, plain))
